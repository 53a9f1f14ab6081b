.PHONY: test-install

test-install: $(READY) ## Install the wheel and a git URL elsewhere, and deploy code that needs a package index
	$(BIN)/pytest -q --timeout 600 tests/install
