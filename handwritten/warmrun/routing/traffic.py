"""Measures the traffic of Functions that scale or have a canary, and reports it to the controller.

A call changes a few numbers of its Function's `Load`. A report reads only the loads that have
changed, so an idle Function costs nothing.
"""

import asyncio
import logging
import uuid
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from time import monotonic

from warmrun.contracts.traffic import FunctionReport, Report, Tally, TrafficSink
from warmrun.routing.directory import Directory, FunctionEntry
from warmrun.store.informer import Key
from warmrun.telemetry.metrics import counter
from warmrun_api import limits, metrics
from warmrun_api.errors import (
    Busy,
    InvalidInput,
    QueueFull,
    StartupFailed,
    UnknownTool,
    WarmrunError,
)

log = logging.getLogger(__name__)

_URGENT_SECONDS = limits.URGENT_REPORT_MILLIS / 1000
_FAILED_REPORTS = counter(metrics.FAILED_TRAFFIC_REPORTS)


class Load:
    """One Function's calls in this program."""

    def __init__(self, key: Key, on_busy: Callable[["Load"], None]) -> None:
        self.key = key
        # Those that run or wait, and of these the ones that wait for a replica.
        self.calls = self.waiting = 0
        self._on_busy = on_busy
        self.idle = True
        self._tallies: defaultdict[str, Tally] = defaultdict(Tally)
        # The integral of `calls` from `_since` to `_changed_at`, and the average before that.
        self._call_seconds = self._since = self._changed_at = 0.0
        self._demand: float | None = None
        self._usual_seconds = _URGENT_SECONDS

    def add(self, calls: int) -> None:
        now = monotonic()
        if self.idle:
            self.idle, self._since, self._demand = False, now, None
            self._on_busy(self)
        self._call_seconds += self.calls * (now - self._changed_at)
        self._changed_at = now
        self.calls += calls

    def count(self, revision: str, seconds: float, outcome: BaseException | int) -> None:
        """`outcome` is what the call raised, or else its reply's HTTP status, if it has one."""
        self.add(0)
        if isinstance(outcome, int):
            self._tallies[revision].count(seconds, failed=outcome >= 500)
            self._usual_seconds += (seconds - self._usual_seconds) / 8
        elif isinstance(outcome, Busy | QueueFull):
            # A refused call counts as demand for as long as a usual call takes.
            self._call_seconds += self._usual_seconds
        elif isinstance(outcome, WarmrunError) and _is_revisions_fault(outcome):
            self._tallies[revision].count(seconds, failed=True)

    @property
    def is_new(self) -> bool:
        """It has not yet been measured for long enough to show how large it is."""
        return self._demand is None

    def report(self) -> FunctionReport:
        """Averages over a minimum period, so that a few quick calls do not look like a peak."""
        self.add(0)
        age = self._changed_at - self._since
        if age >= _URGENT_SECONDS:
            self._demand = self._call_seconds / age
            self._call_seconds, self._since = 0.0, self._changed_at
        demand = self._demand or self._call_seconds / _URGENT_SECONDS
        tallies, self._tallies = self._tallies, defaultdict(Tally)
        self.idle = not (demand or self.calls)
        return FunctionReport(*self.key, demand, tallies)


def _is_revisions_fault(error: WarmrunError) -> bool:
    """Refused input counts, since a canary may have dropped a tool or one of its arguments."""
    return error.by_handler or isinstance(error, StartupFailed | InvalidInput | UnknownTool)


class Reporter:
    """One for each gateway and each dispatcher. Whoever makes it keeps `directory` current."""

    def __init__(self, directory: Directory, sink: TrafficSink | None, *, is_gateway: bool) -> None:
        # Has exactly the Functions whose traffic the controller needs.
        self.loads: dict[Key, Load] = {}
        self._sink, self._is_gateway = sink, is_gateway
        self._sender = uuid.uuid4().hex
        self._busy: set[Load] = set()
        self._needed, self._queueing, self._waking = (asyncio.Event() for _ in range(3))
        self._failing = False
        directory.functions.subscribe(self._function_changed)
        for function in directory.functions.items.values():
            self._function_changed(None, function)

    def hurry(self, *, at_once: bool) -> None:
        """Calls wait for a replica. Pass `at_once` if their Function has none."""
        self._queueing.set()
        if at_once:
            self._waking.set()

    async def run(self) -> None:
        """An empty report is sent too. It tells the controller that there are no calls."""
        while True:
            await self._needed.wait()
            self._queueing.clear()
            self._waking.clear()
            soonest = monotonic() + _URGENT_SECONDS
            await self._send(self._report())
            if not any(load.waiting or load.is_new for load in self._busy):
                await _wait(self._queueing, limits.TRAFFIC_REPORT_SECONDS)
            await _wait(self._waking, soonest - monotonic())

    def _report(self) -> Report:
        reports = [load.report() for load in self._busy]
        self._busy = {load for load in self._busy if not load.idle}
        functions = [each for each in reports if each.demand or each.tallies]
        return Report(self._sender, self._is_gateway, functions)

    async def _send(self, report: Report) -> None:
        """What a lost report held is dropped, since sending it again might count it twice."""
        try:
            if self._sink:
                await self._sink.report(report)
        except WarmrunError as error:
            _FAILED_REPORTS.inc()
            if not self._failing:
                log.warning("Functions cannot scale until the controller answers: %s", error)
            self._failing = True
        else:
            self._failing = False

    def _function_changed(self, old: FunctionEntry | None, new: FunctionEntry | None) -> None:
        if new and new.reported:
            if new.key not in self.loads:
                self.loads[new.key] = Load(new.key, self._note_busy)
            self._needed.set()
        elif old and (load := self.loads.pop(old.key, None)):
            self._busy.discard(load)
            if not self.loads:
                self._needed.clear()

    def _note_busy(self, load: Load) -> None:
        if self.loads.get(load.key) is load:
            self._busy.add(load)


async def _wait(event: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
