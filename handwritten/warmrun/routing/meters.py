"""Counts and times calls, by namespace and Function.

The metrics are plain numbers until they are collected: Prometheus' own take locks on each call.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Container, Iterator

from prometheus_client.metrics_core import Metric as Family

from warmrun.telemetry.metrics import family
from warmrun_api import metrics
from warmrun_api.models import Histogram

Labels = tuple[str, str]

_BOUNDS = list(metrics.INVOCATION_DURATION_SECONDS.buckets)


class Meter:
    def __init__(self) -> None:
        self.in_flight = 0
        self.codes: defaultdict[str, int] = defaultdict(int)
        self._counts = [0] * (len(_BOUNDS) + 1)
        self._seconds = 0.0

    def record(self, code: str, seconds: float) -> None:
        self.codes[code] += 1
        self._counts[bisect_left(_BOUNDS, seconds)] += 1
        self._seconds += seconds

    def durations(self) -> Histogram:
        return Histogram(bounds=_BOUNDS, counts=self._counts, sum=self._seconds)


class Meters(dict[Labels, Meter]):
    """A meter is made at a Function's first call. Runs of no Function share their namespace's."""

    def __missing__(self, labels: Labels) -> Meter:
        meter = self[labels] = Meter()
        return meter

    def keep(self, functions: Container[Labels]) -> None:
        """Drops the idle series of every other Function."""
        for labels, meter in list(self.items()):
            if labels[1] and labels not in functions and not meter.in_flight:
                del self[labels]

    def collect(self) -> Iterator[Family]:
        meters = [(list(labels), meter) for labels, meter in self.items()]
        yield family(metrics.INVOCATIONS, [(of, dict(meter.codes)) for of, meter in meters])
        yield family(metrics.INVOCATIONS_IN_FLIGHT, [(of, meter.in_flight) for of, meter in meters])
        yield family(
            metrics.INVOCATION_DURATION_SECONDS, [(of, meter.durations()) for of, meter in meters]
        )
