.PHONY: test-durable postgres

test-durable: $(READY) postgres ## Test spawned calls through restarts and faults, on SQLite and PostgreSQL
	$(BIN)/pytest -q tests/durable

test-cluster: postgres

postgres: ## Install the PostgreSQL that tests start. Needs root on Debian, unless it is there already
	@command -v initdb >/dev/null || ls /usr/lib/postgresql/*/bin/initdb >/dev/null 2>&1 || \
	  { apt-get -qq update && DEBIAN_FRONTEND=noninteractive apt-get -qq install postgresql; }
