.PHONY: test-cluster

test-cluster: $(READY) ## Test on real Pods: in a throwaway cluster, or given IMAGE in that of KUBECONFIG
	RELEASES=1 tests/cluster/run $(BIN)/pytest -q --timeout 600 --maxfail 3 tests/cluster
