.PHONY: test-typescript

NODE_ENV_DIR := $(CURDIR)/.tools/node
NODE_PATHS := PATH="$$PATH:$(NODE_ENV_DIR)/bin"

test-typescript: $(READY) ## Check the TypeScript client's types, and run it against a live server
	@$(NODE_PATHS) command -v npm >/dev/null || \
	  micromamba create --quiet --yes --prefix $(NODE_ENV_DIR) --channel conda-forge nodejs=20
	$(NODE_PATHS) $(BIN)/pytest -q --timeout 600 tests/typescript
