# Generated from codegen/runtime/warmrun_api/core/metrics.py. Do not edit; run `make generate`.
"""What describes a metric."""

from typing import Literal, NamedTuple


class Metric(NamedTuple):
    name: str
    kind: Literal["counter", "gauge", "histogram"]
    doc: str
    labels: list[str]
    buckets: tuple[float, ...] = ()
