.PHONY: chaos chaos-local chaos-cluster chaos-short soak

SEED ?= 1
CHAOS := $(BIN)/pytest -q -s --tb=short --timeout 1800 --seed $(SEED)
# Namespaces of its own: a disk that it may fill, and no process or port but its own in reach.
ISOLATED := unshare --map-root-user --mount --net --pid --mount-proc --kill-child

chaos: chaos-local chaos-cluster ## Check the guarantees under faults, locally and on a throwaway cluster

chaos-local: $(READY) postgres ## The local half, and the proof that the checker can fail. Needs Linux
	$(ISOLATED) $(CHAOS) $(SIZE) $(addprefix tests/chaos/test_,checker.py planted_bugs.py local.py)

chaos-cluster: $(READY) postgres ## The cluster's half
	tests/cluster/run $(CHAOS) $(SIZE) tests/chaos/test_cluster.py

chaos-short: SIZE := --short
chaos-short: chaos ## One round of each, with no long fault

soak: $(READY) ## Check that memory and descriptors stay flat over 1,000,000 calls
	$(CHAOS) tests/chaos/test_soak.py
