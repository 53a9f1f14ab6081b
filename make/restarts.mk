.PHONY: test-restarts

test-restarts: $(READY) ## Restart the local server with 100 functions, and 100 large tasks. Needs Linux
	$(BIN)/pytest -q -s --timeout 1200 tests/restarts
