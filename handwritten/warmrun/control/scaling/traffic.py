"""Adds up the reports of all gateways and dispatchers."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from time import monotonic
from typing import NamedTuple

from warmrun.contracts.traffic import Report, Tally
from warmrun.store.informer import Key
from warmrun_api import limits
from warmrun_api.models import RevisionTraffic

_RECENT_SECONDS = 5
# Two reports further apart than this leave a gap, in which the traffic is unknown.
_GAP_SECONDS = 2 * limits.TRAFFIC_REPORT_SECONDS


class _Sender(NamedTuple):
    heard_at: float
    is_gateway: bool
    demand: dict[Key, float]


class Traffic:
    """It is kept in memory, and begins empty in each term of a leader."""

    def __init__(self, clock: Callable[[], float] = monotonic) -> None:
        # A clock that runs only while a gateway reports, so that silence never looks like idleness.
        self.observed_seconds = 0.0
        self._clock = clock
        self._gateway_heard_at = clock()
        self._senders: dict[str, _Sender] = {}
        self._recent: deque[tuple[float, Key, str, Tally]] = deque()
        self._tally_listeners: list[Callable[[Key, str, Tally], None]] = []

    def on_tally(self, listener: Callable[[Key, str, Tally], None]) -> None:
        """Tells it a Function, a revision, and calls that it has not been told of before."""
        self._tally_listeners.append(listener)

    def take(self, report: Report) -> None:
        now = self._clock()
        if report.is_gateway:
            if (silence := now - self._gateway_heard_at) <= _GAP_SECONDS:
                self.observed_seconds += silence
            self._gateway_heard_at = now
        demand = {(each.namespace, each.name): each.demand for each in report.functions}
        self._senders[report.sender] = _Sender(now, report.is_gateway, demand)
        self._forget_old(now)
        for namespace, name, _, tallies in report.functions:
            for revision, tally in tallies.items():
                self._recent.append((now, (namespace, name), revision, tally))
                for tell in self._tally_listeners:
                    tell((namespace, name), revision, tally)

    def demand(self, function: Key) -> float:
        return sum(sender.demand.get(function, 0) for sender in self._senders.values())

    def spawned_demand(self, function: Key) -> float:
        """The part of `demand` that the dispatchers report."""
        dispatchers = (sender for sender in self._senders.values() if not sender.is_gateway)
        return sum(sender.demand.get(function, 0) for sender in dispatchers)

    def in_demand(self) -> Iterator[Key]:
        for sender in self._senders.values():
            yield from sender.demand

    def recent(self) -> dict[Key, list[RevisionTraffic]]:
        """The revisions that were called in the last few seconds, by Function."""
        self._forget_old(self._clock())
        sums: defaultdict[tuple[Key, str], Tally] = defaultdict(Tally)
        for _, function, revision, tally in self._recent:
            sums[function, revision] += tally
        recent = defaultdict(list)
        for (function, revision), tally in sums.items():
            recent[function].append(
                RevisionTraffic(
                    revision=revision,
                    rps=tally.calls / _RECENT_SECONDS,
                    error_rate=tally.failures / tally.calls,
                    mean_ms=1000 * tally.seconds / tally.calls,
                )
            )
        return recent

    def _forget_old(self, now: float) -> None:
        for name, sender in list(self._senders.items()):
            if now - sender.heard_at > limits.SILENT_REPORTER_SECONDS:
                del self._senders[name]
        while self._recent and now - self._recent[0][0] > _RECENT_SECONDS:
            self._recent.popleft()
