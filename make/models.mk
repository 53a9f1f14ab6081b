.PHONY: test-models

test-models: $(READY) ## Serve a real embedding model, and run numerical libraries under --preload
	$(BIN)/pytest -q tests/models
