TRAEFIK := .tools/traefik/bin/traefik

.PHONY: test-cluster

test-cluster: $(READY) $(TRAEFIK) ## Test on real Pods: in a throwaway cluster, or given IMAGE in that of KUBECONFIG
	RELEASES=1 tests/cluster/run $(BIN)/pytest -q --timeout 600 --maxfail 3 tests/cluster

$(TRAEFIK):
	command -v traefik >/dev/null || \
	  micromamba create --quiet --yes --prefix $(abspath .tools/traefik) --channel conda-forge traefik
