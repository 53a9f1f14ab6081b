"""Metrics."""

from typing import Literal

from codegen.model.base import Documented

POOL_LABELS = ["namespace", "function", "run"]


class Metric(Documented):
    kind: Literal["counter", "gauge", "histogram"]
    labels: list[str] = []
    buckets: list[float] = []
    # A path into ServiceMetrics or into RuntimeMetrics, for a metric that is read from the pools.
    # Where it leads to a map, the metric's one label holds the map's keys.
    figure: str | None = None
    total: str | None = None
    scale: float = 1

    @property
    def all_labels(self) -> list[str]:
        given = POOL_LABELS if self.figure else ["namespace"] if self.total else []
        return given + self.labels
