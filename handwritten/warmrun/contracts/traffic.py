"""What gateways and dispatchers tell the controller about calls, in process or over gRPC."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from warmrun_api import metrics
from warmrun_api.models import FunctionTraffic

LATENCY_BOUNDS = tuple(metrics.INVOCATION_DURATION_SECONDS.buckets)


@dataclass(slots=True)
class Tally:
    """Calls that a revision has answered, or has failed by its own fault."""

    failures: int = 0
    seconds: float = 0.0
    # The calls that took up to each of `LATENCY_BOUNDS`, and last those that took longer.
    buckets: list[int] = field(default_factory=lambda: [0] * (len(LATENCY_BOUNDS) + 1))

    @property
    def calls(self) -> int:
        return sum(self.buckets)

    def count(self, seconds: float, *, failed: bool) -> None:
        self.failures += failed
        self.seconds += seconds
        self.buckets[bisect_left(LATENCY_BOUNDS, seconds)] += 1

    def __add__(self, other: "Tally") -> "Tally":
        # A sender of another release may have other bounds.
        buckets = [a + b for a, b in zip(self.buckets, other.buckets, strict=False)]
        return Tally(self.failures + other.failures, self.seconds + other.seconds, buckets)


class FunctionReport(NamedTuple):
    namespace: str
    name: str
    # Its calls at once, averaged over time.
    demand: float
    # The calls that have ended since the sender's last report, by revision.
    tallies: Mapping[str, Tally]


class Report(NamedTuple):
    """It replaces the sender's last one. A Function that it leaves out has no demand there."""

    sender: str
    is_gateway: bool
    functions: Sequence[FunctionReport]


class TrafficSink(Protocol):
    """The leading controller. Both methods raise a `WarmrunError` if it cannot be reached."""

    async def report(self, report: Report) -> None: ...

    async def read(self, namespace: str) -> list[FunctionTraffic]: ...
