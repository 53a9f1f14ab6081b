PROMETHEUS_ENV := $(abspath .tools/prometheus)
PROMETHEUS_PATH := PATH="$$PATH:$(PROMETHEUS_ENV)/bin"

.PHONY: test-monitoring

test-monitoring: $(READY) ## Check the chart's alerts and dashboard with promtool
	@$(PROMETHEUS_PATH) command -v promtool >/dev/null || \
	  micromamba create --quiet --yes --prefix $(PROMETHEUS_ENV) --channel conda-forge prometheus
	$(PROMETHEUS_PATH) $(BIN)/pytest -q tests/monitoring
