.PHONY: test-mcp

NODE_22 := $(CURDIR)/.tools/node22

test-mcp: $(READY) $(NODE_22)/bin/node ## Test MCP with the official client and conformance suite
	PATH="$(NODE_22)/bin:$$PATH" $(BIN)/pytest -q --timeout 600 tests/mcp

$(NODE_22)/bin/node:
	micromamba create --quiet --yes --prefix $(NODE_22) --channel conda-forge nodejs=22
