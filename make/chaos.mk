.PHONY: chaos chaos-local chaos-cluster chaos-short soak

SEED ?= 1
CHAOS := $(BIN)/pytest -q -s --tb=short --timeout 1800 --seed $(SEED)
CHAOS_TOTALS := build/chaos-totals.jsonl
# Namespaces of its own: a disk that it may fill, and no process or port but its own in reach.
ISOLATED := unshare --map-root-user --mount --net --pid --mount-proc --kill-child

chaos: ## Check the guarantees over 300,000 calls and 100 faults, locally and on a throwaway cluster
	mkdir -p $(dir $(CHAOS_TOTALS)) && : >$(CHAOS_TOTALS)
	$(MAKE) chaos-local chaos-cluster CHAOS_OPTIONS=--totals=$(CHAOS_TOTALS)
	$(BIN)/python -m tests.chaos.totals $(CHAOS_TOTALS)

chaos-local: $(READY) postgres ## The local half, and the proof that the checker can fail. Needs Linux
	$(ISOLATED) $(CHAOS) $(CHAOS_OPTIONS) $(addprefix tests/chaos/test_,checker.py planted_bugs.py local.py)

chaos-cluster: $(READY) postgres ## The cluster's half
	tests/cluster/run $(CHAOS) $(CHAOS_OPTIONS) tests/chaos/test_cluster.py

chaos-short: CHAOS_OPTIONS := --short
chaos-short: chaos-local chaos-cluster ## One round of each, with no long fault

soak: $(READY) ## Check that memory and descriptors stay flat over 1,000,000 calls
	$(CHAOS) $(CHAOS_OPTIONS) tests/chaos/test_soak.py
