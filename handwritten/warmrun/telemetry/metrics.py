"""All that one program measures: its instruments, and the metrics of the pools that it holds."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import accumulate
from typing import Any, cast

import prometheus_client
from prometheus_client import REGISTRY, Counter, Gauge, disable_created_metrics, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily
from prometheus_client.metrics_core import Metric as Family

from warmrun_api.errors import WarmrunError
from warmrun_api.metrics import POOL_METRICS, POOL_TOTALS, Measurement, Metric
from warmrun_api.models import Histogram, RuntimeMetrics

log = logging.getLogger(__name__)

PROMETHEUS_TEXT = "text/plain; version=0.0.4; charset=utf-8"
_POOLS_SECONDS = 5
_FAMILIES: dict[str, Any] = {
    "counter": CounterMetricFamily,
    "gauge": GaugeMetricFamily,
    "histogram": HistogramMetricFamily,
}


disable_created_metrics()  # type: ignore[no-untyped-call]


def counter(metric: Metric) -> Counter:
    """Make each instrument once, when its module is imported."""
    return Counter(metric.name, metric.doc, metric.labels)


def gauge(metric: Metric) -> Gauge:
    return Gauge(metric.name, metric.doc, metric.labels)


def histogram(metric: Metric) -> prometheus_client.Histogram:
    return prometheus_client.Histogram(
        metric.name, metric.doc, metric.labels, buckets=metric.buckets
    )


class Registry:
    """Pools are asked only when metrics are collected, so an idle Run costs nothing in between."""

    def __init__(
        self,
        pools: Callable[[], Awaitable[RuntimeMetrics]] | None = None,
        namespace: str = "default",
    ) -> None:
        self._pools = pools
        self._namespace = namespace
        self.sources: list[Callable[[], Iterable[Family]]] = [REGISTRY.collect]

    @contextmanager
    def collecting(self, source: Callable[[], Iterable[Family]]) -> Iterator[None]:
        """For what is measured only for a while, as in a leader's term."""
        self.sources.append(source)
        try:
            yield
        finally:
            self.sources.remove(source)

    async def families(self) -> list[Family]:
        families = [each for collect in self.sources for each in collect()]
        if self._pools is not None:
            try:
                families += self._of_pools(await asyncio.wait_for(self._pools(), _POOLS_SECONDS))
            except (WarmrunError, TimeoutError) as error:
                log.warning("The metrics of the pools are left out: %r", error)
        return families

    async def text(self) -> str:
        return generate_latest(_Collected(await self.families())).decode()

    def _of_pools(self, pools: RuntimeMetrics) -> Iterator[Family]:
        for metric, read_total in POOL_TOTALS:
            yield family(metric, [([self._namespace], read_total(pools))])
        labelled = [
            ([pool.namespace, pool.function or "", pool.run, pool.revision or ""], pool)
            for pool in pools.services
        ]
        for metric, read in POOL_METRICS:
            yield family(metric, [(labels, read(pool)) for labels, pool in labelled])


class _Collected:
    def __init__(self, families: list[Family]) -> None:
        self._families = families

    def collect(self) -> Iterable[Family]:
        return self._families


def family(metric: Metric, series: list[tuple[list[str], Measurement]]) -> Family:
    made = _FAMILIES[metric.kind](metric.name, metric.doc, labels=metric.labels)
    for labels, value in series:
        if isinstance(value, Histogram):
            bounds = [*map(str, value.bounds), "+Inf"]
            buckets = list(zip(bounds, accumulate(value.counts), strict=True))
            made.add_metric(labels, buckets, value.sum)
        elif isinstance(value, dict):
            for key, count in value.items():
                made.add_metric([*labels, key], count)
        else:
            made.add_metric(labels, value)
    return cast(Family, made)
