.PHONY: contract

contract: $(READY) ## Run Schemathesis against a new local server, or against URL
	KRT_URL=$(URL) $(BIN)/python -m tests.openapi
	$(if $(URL),,$(BIN)/pytest -q tests/openapi/test_planted_bugs.py)
