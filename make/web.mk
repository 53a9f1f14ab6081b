.PHONY: test-web

test-web: $(READY) ## Compare FastAPI, Flask and Django under warmrun and under their usual servers
	$(UV) sync --quiet --locked --inexact --group web --python $(PYTHON)
	$(BIN)/pytest -q tests/web
