"""Holds the calls to a Function that scales until one of its Runs has room.

A call in a Run's own queue is bound to that Run. Here it can still go to a replica that does not
exist yet. Once a Function has all its replicas, calls pass straight on to the Runs' queues.
"""

import asyncio
import math
from bisect import insort
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from time import monotonic
from typing import NamedTuple

from prometheus_client.metrics_core import Metric as Family

from warmrun.formats.durations import describe
from warmrun.routing.directory import Directory, FunctionEntry, RunEntry
from warmrun.routing.traffic import Load, Reporter
from warmrun.store.informer import Key
from warmrun.telemetry.metrics import family
from warmrun_api import metrics
from warmrun_api.errors import NotReady, QueueFull, QueueTimeout
from warmrun_api.limits import WAKE_SECONDS
from warmrun_api.metrics import Measurement


class _Waiter(NamedTuple):
    rank: tuple[int, int]
    admitted: asyncio.Future[None]


@dataclass(slots=True)
class _Room:
    # The calls that have been let through, and have not ended.
    passed: int = 0
    waiters: list[_Waiter] = field(default_factory=list)
    # Since when the Function has had a Run that serves, or None while it has none.
    awake_since: float | None = 0


class WaitingRooms:
    """A Function has a room while it has calls. Each `enter` that returns needs a `leave`."""

    def __init__(self, directory: Directory, reporter: Reporter) -> None:
        self._directory, self._reporter = directory, reporter
        self._rooms: dict[Key, _Room] = {}
        self._arrivals = count()
        directory.runs.subscribe(self._run_changed)
        directory.functions.subscribe(self._function_changed)

    async def enter(self, load: Load, priority: int) -> None:
        key = load.key
        room = self._rooms.get(key) or self._rooms.setdefault(key, _Room())
        if not room.waiters and room.passed < self._places(key, room):
            room.passed += 1
            return
        self._reporter.hurry(at_once=False)
        function = self._directory.functions.items[key]
        assert function.queue is not None
        if room.awake_since is not None and len(room.waiters) >= function.queue.size:
            raise QueueFull(
                f"Function {key[1]} has its limit of {function.queue.size} waiting calls "
                "(maxQueueSize for each of maxReplicas)"
            )
        waiter = _Waiter((-priority, next(self._arrivals)), asyncio.Future())
        insort(room.waiters, waiter)
        load.waiting += 1
        try:
            await _wait(key[1], room, waiter, function.queue.timeout)
        except BaseException:
            if waiter.admitted.done():
                self.leave(key)
            else:
                room.waiters.remove(waiter)
            raise
        finally:
            load.waiting -= 1

    def leave(self, key: Key) -> None:
        room = self._rooms[key]
        room.passed -= 1
        if room.waiters:
            self._admit(key)
        elif not room.passed:
            del self._rooms[key]

    def collect(self) -> Iterator[Family]:
        waiting: list[tuple[list[str], Measurement]] = [
            ([*key], len(room.waiters)) for key, room in self._rooms.items()
        ]
        yield family(metrics.CALLS_WAITING, waiting)

    def _admit(self, key: Key) -> None:
        if room := self._rooms.get(key):
            places = self._places(key, room)
            while room.waiters and room.passed < places:
                room.passed += 1
                room.waiters.pop(0).admitted.set_result(None)

    def _places(self, key: Key, room: _Room) -> float:
        """How many calls may pass at once. If the Function is asleep, it asks for a replica."""
        function = self._directory.functions.items.get(key)
        if not (function and function.queue) or function.obstacle:
            room.awake_since = 0
            return math.inf  # The balancer serves them, or says why it cannot.
        runs = self._directory.serving(key[0], function)
        if not runs:
            if room.awake_since is not None:
                self._reporter.hurry(at_once=True)
            room.awake_since = None
            return 1  # The balancer holds this one, and has the Run that is loading hurried.
        room.awake_since = room.awake_since or monotonic()
        if len(runs) >= function.queue.max_replicas:
            return math.inf
        return sum(run.concurrency or math.inf for run in runs)

    def _run_changed(self, old: RunEntry | None, new: RunEntry | None) -> None:
        if run := new or old:
            self._admit((run.target.namespace, run.function))

    def _function_changed(self, old: FunctionEntry | None, new: FunctionEntry | None) -> None:
        if function := new or old:
            self._admit(function.key)


async def _wait(function: str, room: _Room, waiter: _Waiter, queue_timeout: float) -> None:
    """The queue's timeout runs only while a Run serves. Waking has a limit of its own."""
    arrived = monotonic()
    while not waiter.admitted.done():
        if room.awake_since is None:
            if (left := arrived + WAKE_SECONDS - monotonic()) <= 0:
                raise NotReady(
                    f"Function {function} did not wake within the limit of {WAKE_SECONDS} s"
                )
        elif (left := max(arrived, room.awake_since) + queue_timeout - monotonic()) <= 0:
            limit = f"the queue timeout of {describe(queue_timeout)} (queueTimeout)"
            raise QueueTimeout(f"no Run of Function {function} had room within {limit}")
        await asyncio.wait([waiter.admitted], timeout=min(left, queue_timeout))
