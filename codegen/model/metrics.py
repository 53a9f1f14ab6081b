"""Metrics."""

from typing import Literal

from codegen.model.base import Documented

POOL_LABELS = ["namespace", "function", "run", "revision"]


class Metric(Documented):
    """A metric. Code reads it from `warmrun_api.metrics`."""

    kind: Literal["counter", "gauge", "histogram"]
    """Its Prometheus type."""
    labels: list[str] = []
    """Its labels, beside those that `perPool` and `total` bring."""
    buckets: list[float] = []
    """The upper bounds of a histogram's buckets."""
    per_pool: str | None = None
    """A path into ServiceMetrics, for a metric that is read from each pool. Where it leads to a
    map, the metric's one label holds the map's keys.
    """
    total: str | None = None
    """A path into RuntimeMetrics, for a metric that is read from all pools together."""
    scale: float = 1
    """What to multiply the `perPool` or `total` by."""

    @property
    def all_labels(self) -> list[str]:
        given = POOL_LABELS if self.per_pool else ["namespace"] if self.total else []
        return given + self.labels
