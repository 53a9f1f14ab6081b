.PHONY: test-go

GO_ENV := $(CURDIR)/.tools/go

test-go: $(READY) $(GO_ENV)/bin/go ## Check the Go client and sandbox, and run them against a live server
	PATH="$(GO_ENV)/bin:$$PATH" CGO_ENABLED=0 GOTOOLCHAIN=local $(BIN)/pytest -q --timeout 600 tests/go

$(GO_ENV)/bin/go:
	micromamba create --quiet --yes --prefix $(GO_ENV) --channel conda-forge 'go-nocgo>=1.24'
