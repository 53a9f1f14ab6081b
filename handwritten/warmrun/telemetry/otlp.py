"""Sends the same metrics that Prometheus reads to an OpenTelemetry collector.

OpenTelemetry's reader decides when. They are converted then, so a call is measured only once.
"""

import asyncio
import logging
import os
import threading
import time
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from itertools import pairwise

from opentelemetry.exporter.otlp.proto.grpc import metric_exporter as over_grpc
from opentelemetry.exporter.otlp.proto.http import metric_exporter as over_http
from opentelemetry.sdk.metrics import MeterProvider
from opentelemetry.sdk.metrics import export as otel
from opentelemetry.sdk.resources import OTELResourceDetector, Resource
from opentelemetry.sdk.util.instrumentation import InstrumentationScope
from prometheus_client.metrics_core import Metric as Family
from prometheus_client.samples import Sample

from warmrun.telemetry.metrics import Registry

log = logging.getLogger(__name__)

_CUMULATIVE = otel.AggregationTemporality.CUMULATIVE
_STARTED = time.time_ns()
LAST_EXPORT_SECONDS = 2


@asynccontextmanager
async def exporting(program: str, registry: Registry) -> AsyncIterator[None]:
    """A setting that cannot be used costs a warning and the export, and never the program."""
    try:
        provider = _provider(program, _Producer(registry))
    except Exception as error:  # OpenTelemetry refuses a bad setting with errors of many types.
        log.warning("No metrics are sent by OTLP. Check the OTEL_ variables: %s", error)
        provider = None
    try:
        yield
    finally:
        if provider:
            # In a thread, since the last export needs this loop to collect.
            await asyncio.to_thread(_shut_down, provider)


def resource_of(program: str) -> Resource:
    named = {"service.name": f"warmrun-{program}", "service.instance.id": os.uname().nodename}
    return Resource.create(named).merge(OTELResourceDetector().detect())


def uses_grpc(signal: str) -> bool:
    """`signal` is METRICS or TRACES."""
    general = os.environ.get("OTEL_EXPORTER_OTLP_PROTOCOL") or "http/protobuf"
    protocol = (os.environ.get(f"OTEL_EXPORTER_OTLP_{signal}_PROTOCOL") or general).strip().lower()
    if protocol not in ("grpc", "http/protobuf"):
        # A collector takes protobuf on the port and paths where it takes JSON.
        log.warning(
            "OTLP sends %s as http/protobuf, since %s is not offered", signal.lower(), protocol
        )
    return protocol == "grpc"


class _Producer(otel.MetricProducer):
    """The reader calls it from a thread of its own, and the metrics belong to the event loop."""

    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        self._loop = asyncio.get_running_loop()

    def produce(self, timeout_millis: float = 10_000) -> list[otel.ScopeMetrics]:
        collecting = asyncio.run_coroutine_threadsafe(self._registry.families(), self._loop)
        families = collecting.result(min(timeout_millis / 1000, threading.TIMEOUT_MAX))
        metrics = [_metric(family) for family in families if family.samples]
        return [otel.ScopeMetrics(InstrumentationScope("warmrun"), metrics, "")]


def _provider(program: str, producer: _Producer) -> MeterProvider:
    resource = resource_of(program)
    reader = otel.PeriodicExportingMetricReader(
        (over_grpc if uses_grpc("METRICS") else over_http).OTLPMetricExporter(),
        export_interval_millis=_milliseconds("OTEL_METRIC_EXPORT_INTERVAL", 60_000),
        export_timeout_millis=_milliseconds("OTEL_METRIC_EXPORT_TIMEOUT", 30_000),
        metric_producers=[producer],
    )
    try:
        return MeterProvider([reader], resource, shutdown_on_exit=False)
    except Exception:
        reader.shutdown()
        raise


def _shut_down(provider: MeterProvider) -> None:
    try:
        provider.shutdown(timeout_millis=LAST_EXPORT_SECONDS * 1000)
    except Exception as error:
        log.warning("The last metrics were not sent by OTLP: %s", error)


def _milliseconds(variable: str, default: float) -> float:
    """The reader takes some values, such as `nan` or `1e99`, and then never exports."""
    text = os.environ.get(variable) or str(default)
    with suppress(ValueError):
        if 0 < float(text) / 1000 < threading.TIMEOUT_MAX:
            return float(text)
    log.warning(
        "%s=%s is no positive number of milliseconds, so %d is used", variable, text, default
    )
    return default


def _metric(family: Family) -> otel.Metric:
    if family.type == "histogram":
        series = defaultdict(list)
        for sample in family.samples:
            series[frozenset(pair for pair in sample.labels.items() if pair[0] != "le")].append(
                sample
            )
        points = [_distribution(dict(labels), samples) for labels, samples in series.items()]
        return otel.Metric(
            family.name, family.documentation, "", otel.Histogram(points, _CUMULATIVE)
        )
    now = time.time_ns()
    values = [
        otel.NumberDataPoint(each.labels, _STARTED, now, float(each.value))
        for each in family.samples
    ]
    data = otel.Sum(values, _CUMULATIVE, True) if family.type == "counter" else otel.Gauge(values)
    return otel.Metric(family.name, family.documentation, "", data)


def _distribution(labels: dict[str, str], samples: list[Sample]) -> otel.HistogramDataPoint:
    up_to = {float(each.labels["le"]): int(each.value) for each in samples if "le" in each.labels}
    return otel.HistogramDataPoint(
        attributes=labels,
        start_time_unix_nano=_STARTED,
        time_unix_nano=time.time_ns(),
        count=max(up_to.values()),
        sum=next(each.value for each in samples if each.name.endswith("_sum")),
        bucket_counts=[high - low for low, high in pairwise([0, *up_to.values()])],
        explicit_bounds=list(up_to)[:-1],
        min=None,
        max=None,
    )
