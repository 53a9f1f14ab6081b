PROMETHEUS := $(abspath .tools/prometheus)
PROMETHEUS_PATH := PATH="$$PATH:$(PROMETHEUS)/usr/bin"

.PHONY: test-monitoring

# Debian's package is only unpacked, since installing it would start a server.
test-monitoring: $(READY) ## Check the chart's alerts and dashboard with promtool
	@$(PROMETHEUS_PATH) command -v promtool >/dev/null || { \
	  mkdir -p $(PROMETHEUS) && cd $(PROMETHEUS) && apt-get -qq update && \
	  { apt-get -qq download promtool 2>/dev/null || apt-get -qq download prometheus; } && \
	  dpkg --extract *.deb . && rm *.deb; }
	$(PROMETHEUS_PATH) $(BIN)/pytest -q tests/monitoring
