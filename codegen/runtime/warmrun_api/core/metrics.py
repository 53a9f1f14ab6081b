"""What describes a metric."""

from typing import Literal, NamedTuple


class Metric(NamedTuple):
    name: str
    kind: Literal["counter", "gauge", "histogram"]
    doc: str
    labels: list[str]
    buckets: tuple[float, ...] = ()
