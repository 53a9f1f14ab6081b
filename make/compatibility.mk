.PHONY: test-compatibility

test-compatibility: $(READY) ## Test today's code with each release's clients, examples and state folder
	$(BIN)/pytest -q --timeout 600 tests/compatibility
