.PHONY: test-kustomize test-krm-cluster bench-krm docker-registry

KUSTOMIZE := .tools/kustomize/bin/kustomize

test-kustomize: $(READY) $(KUSTOMIZE) ## Test `krt eval` with the real kustomize, and against it
	KUSTOMIZE=$(abspath $(KUSTOMIZE)) $(BIN)/pytest -q tests/krm/test_kustomize.py

# The tests' registry is at localhost, which only the first node can pull from.
test-krm-cluster bench-krm: export TESTCLUSTER_NODES := 1

test-krm-cluster: $(READY) docker-registry ## Test KRM functions in real Pods, in a throwaway cluster
	tests/cluster/run $(BIN)/pytest -q --timeout 600 tests/krm/cluster

bench-krm: bench-tools $(KUSTOMIZE) docker-registry ## Measure KRM functions beside kustomize and the start of a Pod
	KUSTOMIZE=$(abspath $(KUSTOMIZE)) tests/cluster/run $(BIN)/python -m tests.benchmarks krm $(BENCH)

$(KUSTOMIZE):
	micromamba create --quiet --yes --prefix $(abspath .tools/kustomize) --channel conda-forge kustomize=5.8.1

docker-registry:
	@command -v $@ >/dev/null || { apt-get update -q && apt-get install -qy --no-install-recommends $@; }
