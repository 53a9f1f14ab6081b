"""Sends the same metrics that Prometheus reads to an OpenTelemetry collector.

They are converted when they are sent, so that a call is measured only once.
"""

import asyncio
import os
import time
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import pairwise

from opentelemetry.exporter.otlp.proto.grpc import metric_exporter as over_grpc
from opentelemetry.exporter.otlp.proto.http import metric_exporter as over_http
from opentelemetry.sdk.metrics import export as otel
from opentelemetry.sdk.resources import OTELResourceDetector, Resource
from opentelemetry.sdk.util.instrumentation import InstrumentationScope
from prometheus_client.metrics_core import Metric as Family
from prometheus_client.samples import Sample

from warmrun.common.tasks import spawn
from warmrun.telemetry.metrics import Registry

_CUMULATIVE = otel.AggregationTemporality.CUMULATIVE
_STARTED = time.time_ns()
_LAST_EXPORT_SECONDS = 2


@asynccontextmanager
async def exporting(program: str, registry: Registry) -> AsyncIterator[None]:
    exporter = _exporter()
    seconds = float(os.environ.get("OTEL_METRIC_EXPORT_INTERVAL") or 60_000) / 1000
    named = {"service.name": f"warmrun-{program}", "service.instance.id": os.uname().nodename}
    resource = Resource.create(named).merge(OTELResourceDetector().detect())

    async def export() -> None:
        metrics = [_metric(family) for family in await registry.families() if family.samples]
        scope = otel.ScopeMetrics(InstrumentationScope("warmrun"), metrics, "")
        data = otel.MetricsData([otel.ResourceMetrics(resource, [scope], "")])
        await asyncio.to_thread(exporter.export, data)

    async def keep_exporting() -> None:
        while True:
            await asyncio.sleep(seconds)
            await export()

    periodic = spawn(keep_exporting())
    try:
        yield
    finally:
        periodic.cancel()
        await asyncio.wait([spawn(export())], timeout=_LAST_EXPORT_SECONDS)
        exporter.shutdown()


def _exporter() -> otel.MetricExporter:
    setting = os.environ.get
    general = setting("OTEL_EXPORTER_OTLP_PROTOCOL") or "http/protobuf"
    match setting("OTEL_EXPORTER_OTLP_METRICS_PROTOCOL") or general:
        case "grpc":
            return over_grpc.OTLPMetricExporter()
        case "http/protobuf":
            return over_http.OTLPMetricExporter()
        case other:
            raise ValueError(f"the OTLP protocol must be grpc or http/protobuf, not {other!r}")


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
