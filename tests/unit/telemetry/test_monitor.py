"""Prometheus, the probes and OTLP, on real sockets."""

import asyncio
import socket
import subprocess
import sys

import grpc
import httpx
import pytest
from opentelemetry.proto.collector.metrics.v1 import metrics_service_pb2 as otlp
from opentelemetry.proto.collector.metrics.v1 import metrics_service_pb2_grpc as otlp_grpc
from starlette.responses import Response
from starlette.routing import Route

from warmrun.telemetry.metrics import Registry
from warmrun.telemetry.monitor import monitoring
from warmrun_api.errors import OwnerUnreachable
from warmrun_api.models import RuntimeMetrics

POOL = {
    "runUid": "uid",
    "namespace": "team",
    "run": "hello-1",
    "function": "hello",
    "revision": "abc",
    "workers": {"total": 3, "running": 2, "busy": 1, "idle": 1, "pending": 0},
    "queueLength": 4,
    "responseTime": {"avg": 2, "p50": 1, "p95": 250, "p99": 500},
    "rps": 10,
    "errorRate": 0.25,
    "crashCount": 1,
    "totalRequests": 8,
    "failures": {"HandlerError": 2},
    "startups": {"ready": 3},
    "duration": {"bounds": [0.1, 1], "counts": [5, 2, 1], "sum": 3.5},
    "minWorkers": 1,
    "maxWorkers": 5,
}


async def pools():
    return RuntimeMetrics(total_services=1, total_workers=3, total_requests=8, services=[POOL])


@pytest.fixture
def port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


async def get(port, path):
    async with httpx.AsyncClient(verify=False, trust_env=False) as client:
        return await client.get(f"http://127.0.0.1:{port}{path}")


async def test_a_port_serves_probes_and_the_metrics_of_pools(port):
    ready = False
    async with monitoring(
        "test", Registry(pools), ports=[port], host="127.0.0.1", ready=lambda: ready
    ):
        assert [(await get(port, path)).status_code for path in ("/healthz", "/readyz")] == [
            200,
            503,
        ]
        ready = True
        assert (await get(port, "/readyz")).status_code == 200
        lines = (await get(port, "/metrics")).text.splitlines()
    labels = 'function="hello",namespace="team",revision="abc",run="hello-1"'
    assert set(lines) >= {
        f"warmrun_pool_queue_length{{{labels}}} 4.0",
        f"warmrun_pool_response_p95_seconds{{{labels}}} 0.25",
        f'warmrun_pool_failures_total{{code="HandlerError",{labels}}} 2.0',
        f"warmrun_pool_duration_seconds_count{{{labels}}} 8.0",
        'warmrun_server_workers{namespace="default"} 3.0',
    }


async def test_the_other_metrics_are_served_while_the_pools_are_away():
    async def away():
        raise OwnerUnreachable("restarting")

    text = await Registry(away).text()
    assert "python_info" in text
    assert "warmrun_pool" not in text


def check_export(request):
    [resource] = request.resource_metrics
    attributes = {each.key: each.value.string_value for each in resource.resource.attributes}
    metrics = {metric.name: metric for metric in resource.scope_metrics[0].metrics}
    [point] = metrics["warmrun_pool_duration_seconds"].histogram.data_points
    assert (point.bucket_counts, point.explicit_bounds, point.sum) == ([5, 2, 1], [0.1, 1], 3.5)
    assert metrics["warmrun_pool_worker_crashes"].sum.data_points[0].as_double == 1
    assert metrics["warmrun_pool_workers"].gauge.data_points[0].as_double == 3
    return attributes["service.name"]


async def test_metrics_are_sent_over_http_by_default(port, monkeypatch):
    received = asyncio.Queue()

    async def collect(request):
        received.put_nowait(otlp.ExportMetricsServiceRequest.FromString(await request.body()))
        return Response()

    routes = [Route("/v1/metrics", collect, methods=["POST"])]
    async with monitoring("collector", Registry(), ports=[port], host="127.0.0.1", routes=routes):
        monkeypatch.setenv("OTEL_EXPORTER_OTLP_ENDPOINT", f"http://127.0.0.1:{port}")
        monkeypatch.setenv("OTEL_METRIC_EXPORT_INTERVAL", "50")
        async with monitoring("runtimed", Registry(pools)):
            assert check_export(await received.get()) == "warmrun-runtimed"


async def test_metrics_are_sent_over_grpc_and_once_more_at_the_end(monkeypatch):
    received = asyncio.Queue()

    class Collector(otlp_grpc.MetricsServiceServicer):
        async def Export(self, request, context):
            received.put_nowait(request)
            return otlp.ExportMetricsServiceResponse()

    collector = grpc.aio.server()
    otlp_grpc.add_MetricsServiceServicer_to_server(Collector(), collector)
    port = collector.add_insecure_port("127.0.0.1:0")
    await collector.start()
    monkeypatch.setenv("OTEL_EXPORTER_OTLP_ENDPOINT", f"http://127.0.0.1:{port}")
    monkeypatch.setenv("OTEL_EXPORTER_OTLP_PROTOCOL", "grpc")
    monkeypatch.setenv("OTEL_SERVICE_NAME", "mine")
    async with monitoring("runtimed", Registry(pools)):
        assert received.empty()
    assert check_export(await received.get()) == "mine"
    await collector.stop(0)


def test_opentelemetry_is_not_imported_unless_it_is_asked_for():
    code = "import sys, warmrun.telemetry.monitor; sys.exit('opentelemetry' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.fixture
async def exports(port, monkeypatch):
    """What a collector has received. It is where the settings point."""
    received = asyncio.Queue()

    async def collect(request):
        received.put_nowait(otlp.ExportMetricsServiceRequest.FromString(await request.body()))
        return Response()

    routes = [Route("/v1/metrics", collect, methods=["POST"])]
    async with monitoring("collector", Registry(), ports=[port], host="127.0.0.1", routes=routes):
        monkeypatch.setenv("OTEL_EXPORTER_OTLP_ENDPOINT", f"http://127.0.0.1:{port}")
        yield received


@pytest.mark.parametrize("value", ["soon", "0", "-5", "nan", "1e99"])
async def test_a_bad_interval_gives_a_warning_and_the_default(exports, value, monkeypatch, caplog):
    monkeypatch.setenv("OTEL_METRIC_EXPORT_INTERVAL", value)
    async with monitoring("runtimed", Registry(pools)):
        assert f"OTEL_METRIC_EXPORT_INTERVAL={value}" in caplog.text
    assert check_export(await exports.get())


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("OTEL_EXPORTER_OTLP_TIMEOUT", "soon"),
        ("OTEL_EXPORTER_OTLP_COMPRESSION", "zip"),
        ("OTEL_METRICS_EXEMPLAR_FILTER", "some"),
    ],
)
async def test_a_bad_setting_gives_a_warning_and_stops_nothing(
    exports, variable, value, monkeypatch, caplog
):
    monkeypatch.setenv(variable, value)
    async with monitoring("runtimed", Registry()):
        assert value in caplog.text


async def test_the_export_goes_on_after_a_failure_to_collect(exports, monkeypatch, caplog):
    async def fails_once():
        if not failed:
            failed.append(True)
            raise ZeroDivisionError
        return await pools()

    failed = []
    monkeypatch.setenv("OTEL_METRIC_EXPORT_INTERVAL", "50")
    async with monitoring("runtimed", Registry(fails_once)):
        assert check_export(await exports.get())
    assert "ZeroDivisionError" in caplog.text
