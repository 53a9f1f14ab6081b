# Every target sets up what it needs, given Python 3.11 or later.
PYTHON ?= python3
UV := $(shell command -v uv || echo .tools/uv/bin/uv)
VENV := .venv
BIN := $(VENV)/bin
READY := $(VENV)/.synced
# The tests start hundreds of Python processes, which must not each compile everything anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test generate lint check release help

run: $(READY) ## Start the local server, deploy an example and call it
	@$(BIN)/python docs/examples/first_call.py

test: $(READY) ## Run the tests that need only Python
	$(BIN)/pytest -q -n 3 --dist worksteal

generate: $(READY) ## Write all that follows from the spec
	$(BIN)/python -m codegen

lint: $(READY) ## Run ruff, mypy and import-linter
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

check: lint ## Lint, and fail if generated files have drifted or the contract has narrowed
	$(BIN)/python -m codegen --check
	$(BIN)/python -c 'import warmrun.transport.rpc.messages'  # fails if a field is not on the wire

release: check ## Record the contract, which `make check` then keeps from narrowing
	$(BIN)/python -m codegen --release

help: ## List the targets
	@grep -h '^[a-z-]*:.*## ' $(MAKEFILE_LIST) | sed 's/:.*## /\t/' | expand -t 20

include $(wildcard make/*.mk)

$(READY): pyproject.toml uv.lock | $(UV)
	UV_PROJECT_ENVIRONMENT=$(VENV) $(UV) sync --quiet --locked --inexact --python $(PYTHON)
	@touch $@

.tools/uv/bin/uv:
	$(PYTHON) -m venv .tools/uv
	.tools/uv/bin/pip install --quiet uv
