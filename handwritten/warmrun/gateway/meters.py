"""Counts and times calls, by namespace and Function."""

from collections.abc import Container

from prometheus_client import Counter

from warmrun.telemetry.instruments import counter, gauge, histogram
from warmrun_api import metrics

_CALLS = counter(metrics.INVOCATIONS)
_DURATION = histogram(metrics.INVOCATION_DURATION_SECONDS)
_IN_FLIGHT = gauge(metrics.INVOCATIONS_IN_FLIGHT)

Labels = tuple[str, str]


class Meter:
    """One Function's series, looked up once and not for each call."""

    def __init__(self, labels: Labels) -> None:
        self.in_flight = 0
        self._labels = labels
        self._duration = _DURATION.labels(*labels)
        self._calls: dict[str, Counter] = {}
        _IN_FLIGHT.labels(*labels).set_function(lambda: self.in_flight)

    def record(self, code: str, seconds: float) -> None:
        if code not in self._calls:
            self._calls[code] = _CALLS.labels(*self._labels, code)
        self._calls[code].inc()
        self._duration.observe(seconds)

    def remove(self) -> None:
        _DURATION.remove(*self._labels)
        _IN_FLIGHT.remove(*self._labels)
        for code in self._calls:
            _CALLS.remove(*self._labels, code)


class Meters(dict[Labels, Meter]):
    """A meter is made at a Function's first call. Runs of no Function share their namespace's."""

    def __missing__(self, labels: Labels) -> Meter:
        meter = self[labels] = Meter(labels)
        return meter

    def keep(self, functions: Container[Labels]) -> None:
        """Drops the idle series of every other Function."""
        for labels, meter in list(self.items()):
            if labels[1] and labels not in functions and not meter.in_flight:
                self.pop(labels).remove()
