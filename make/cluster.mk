TRAEFIK := .tools/traefik/bin/traefik

.PHONY: test-cluster cluster-tools

test-cluster: $(READY) $(TRAEFIK) ## Test on real Pods: in a throwaway cluster, or given IMAGE in that of KUBECONFIG
	RELEASES=1 tests/cluster/run $(BIN)/pytest -q --timeout 600 --maxfail 3 tests/cluster

cluster-tools: $(READY) $(TRAEFIK) postgres docker-registry ## Install what the throwaway cluster and its tests need
	tests/cluster/testcluster install
	$(BIN)/python -m tests.compatibility.releases

$(TRAEFIK):
	command -v traefik >/dev/null || \
	  micromamba create --quiet --yes --prefix $(abspath .tools/traefik) --channel conda-forge traefik
