.PHONY: test-isolation bubblewrap

test-isolation: $(READY) bubblewrap ## Test isolated sandboxes under bubblewrap, as a user who is not root
	$(BIN)/python tests/isolation/unprivileged.py $(BIN)/python -m pytest -q -p no:cacheprovider tests/isolation

test-go test-typescript test-mcp test-install: bubblewrap

bubblewrap: ## Install bubblewrap. Needs root on Debian, unless it is there already
	@command -v bwrap >/dev/null || \
	  { apt-get -qq update && DEBIAN_FRONTEND=noninteractive apt-get -qq install bubblewrap; }
