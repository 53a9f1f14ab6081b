.PHONY: test-releases

test-releases: $(READY) ## Test history, rollbacks, canaries and the health check for Argo CD
	$(UV) sync --quiet --locked --inexact --group releases --python $(PYTHON)
	$(BIN)/pytest -q -n 2 tests/releases
