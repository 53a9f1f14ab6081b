.PHONY: test-manual shell-tools

# KUSTOMIZE is defined in evaluator.mk, which make reads first.
test-manual: $(READY) $(KUSTOMIZE) shell-tools ## Follow the examples of the guides as they are written
	PATH="$(abspath $(dir $(KUSTOMIZE))):$$PATH" $(BIN)/pytest -q -n 2 --dist worksteal tests/manual

shell-tools:
	@{ command -v curl && command -v jq && command -v openssl; } >/dev/null || \
	  { apt-get -qq update && DEBIAN_FRONTEND=noninteractive apt-get -qq install curl jq openssl; }
