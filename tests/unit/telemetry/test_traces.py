"""Which settings turn traces on, and what a bad one costs."""

import pytest

from tests.support.collector import Collector
from warmrun.telemetry import tracing
from warmrun.telemetry.metrics import Registry
from warmrun.telemetry.monitor import monitoring


@pytest.fixture
def collector():
    with Collector() as collector:
        yield collector


async def make_a_span(monkeypatch, **variables):
    for name, value in variables.items():
        monkeypatch.setenv(f"OTEL_{name}", value)
    async with monitoring("test", Registry(), traces=True):
        if tracing.tracer:
            tracing.tracer.start(tracing.GATEWAY, "", {}).end()
    assert tracing.tracer is None


async def test_json_gives_a_warning_and_protobuf(monkeypatch, collector, caplog):
    await make_a_span(
        monkeypatch, EXPORTER_OTLP_ENDPOINT=collector.url, EXPORTER_OTLP_PROTOCOL="http/json"
    )
    assert set(collector.paths) == {"/v1/metrics", "/v1/traces"}
    assert "http/json is not offered" in caplog.text


async def test_the_last_spans_are_sent_at_the_end_over_grpc(monkeypatch, collector):
    await make_a_span(
        monkeypatch,
        EXPORTER_OTLP_TRACES_ENDPOINT=collector.grpc_url,
        EXPORTER_OTLP_TRACES_PROTOCOL="grpc",
    )
    assert [span.name for span in collector.spans] == ["gateway"]


@pytest.mark.parametrize(
    "variables",
    [
        {"EXPORTER_OTLP_METRICS_ENDPOINT": "{}/v1/metrics"},
        {"EXPORTER_OTLP_ENDPOINT": "{}", "TRACES_EXPORTER": "none"},
        {"EXPORTER_OTLP_ENDPOINT": "{}", "BSP_MAX_QUEUE_SIZE": "-1"},
    ],
)
async def test_metrics_are_sent_when_traces_are_off_or_set_badly(monkeypatch, collector, variables):
    await make_a_span(
        monkeypatch, **{name: value.format(collector.url) for name, value in variables.items()}
    )
    assert set(collector.paths) == {"/v1/metrics"}
