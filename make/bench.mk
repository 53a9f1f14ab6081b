WRK_ENV := $(abspath .tools/wrk)
BENCH_PATH := PATH="$$PATH:$(WRK_ENV)/bin"

.PHONY: bench bench-cluster bench-rolls bench-tools

# For example: make bench BENCH="latency throughput --rounds 5"
bench: bench-tools .tools/litserve/.installed ## Measure `krt dev` beside a bare Starlette echo and functions-framework
	$(BENCH_PATH) $(BIN)/python -m tests.benchmarks local $(BENCH)

# A second node on the same cores would only take time from what is measured.
bench-cluster: export TESTCLUSTER_NODES ?= 1
bench-cluster: bench-tools ## Measure the chart beside that echo and a Job, in a throwaway cluster
	$(BENCH_PATH) tests/cluster/run $(BIN)/python -m tests.benchmarks cluster $(BENCH)

bench-rolls: $(READY) ## Show the longest call during a roll, an upgrade and a drain, with a 40 s import
	IMPORT_SECONDS=40 tests/cluster/run $(BIN)/pytest -q -s --timeout 600 \
	  $(addprefix tests/cluster/test_rolls.py::test_,a_roll an_upgrade a_drain)

bench-tools: $(READY)
	$(UV) sync --quiet --locked --inexact --group bench --python $(PYTHON)
	@$(BENCH_PATH) command -v wrk >/dev/null || \
	  micromamba create --quiet --yes --prefix $(WRK_ENV) --channel conda-forge wrk

# LitServe has an environment of its own, with the packages of the model that it serves.
.tools/litserve/.installed: tests/benchmarks/programs/forest/requirements.txt | $(UV)
	$(UV) venv --quiet --clear --python $(PYTHON) $(@D)
	$(UV) pip install --quiet --python $(@D) 'litserve~=0.2.19' --requirements $<
	@touch $@
