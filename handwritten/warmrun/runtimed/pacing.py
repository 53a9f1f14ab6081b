"""Lets functions load a few at a time, since many imports at once would all run out of time.

Each core takes one load. A load may be waiting, for a database or for another function, so three
rules let more begin. The last one always applies in the end, so no load can wait for ever.

1. A function that a call is waiting for goes first, and may be one load too many.
2. While a core is unused, another load begins.
3. So does one if none has begun or ended for a while. That while grows with each extra load.
"""

import asyncio
import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from enum import IntEnum
from time import monotonic

from warmrun.runtimed.cores import Cores
from warmrun_api.limits import LOAD_TURN_SECONDS

_TICK_SECONDS = 0.25
_AN_UNUSED_CORE = 0.7
# Loads that wait now may all want the CPU later.
_MOST_LOADS_PER_CORE = 8


class Urgency(IntEnum):
    CALLED = 0
    NEW = 1
    RESTORED = 2


@dataclass(eq=False)
class Load:
    urgency: Urgency
    # How many workers import at once.
    workers: int = 1


class Pacer:
    """Runtimes that share their cores share a pacer."""

    def __init__(self, cores: Cores, turn_seconds: float = LOAD_TURN_SECONDS) -> None:
        self._cores, self._turn_seconds = cores, turn_seconds
        self._places = math.ceil(cores.count)
        self._waiting: dict[Load, asyncio.Event] = {}
        self._loading: set[Load] = set()
        self._last_change = monotonic()
        self._timer: asyncio.TimerHandle | None = None

    @asynccontextmanager
    async def turn(self, load: Load) -> AsyncIterator[None]:
        admitted = self._waiting[load] = asyncio.Event()
        try:
            self._fill_places()
            await admitted.wait()
            yield
        finally:
            if self._waiting.pop(load, None) is None:
                self._loading.remove(load)
                self._last_change = monotonic()
            self._fill_places()

    def hurry(self, load: Load) -> None:
        """A call waits for it. This counts even if the load has not asked for its turn yet."""
        if load.urgency is not Urgency.CALLED:
            load.urgency = Urgency.CALLED
            self._fill_places()

    def _fill_places(self) -> None:
        while self._waiting:
            load = self._next()
            if self._importing() >= self._places + (load.urgency is Urgency.CALLED):
                break
            self._admit(load)
        if self._waiting and self._timer is None:
            self._cores.unused()  # The measure begins now.
            self._timer = asyncio.get_running_loop().call_later(_TICK_SECONDS, self._tick)

    def _tick(self) -> None:
        self._timer = None
        if self._waiting and (self._has_an_unused_core() or self._is_stalled()):
            self._admit(self._next())
        self._fill_places()

    def _has_an_unused_core(self) -> bool:
        crowded = self._importing() >= _MOST_LOADS_PER_CORE * self._places
        return not crowded and self._cores.unused() >= _AN_UNUSED_CORE

    def _is_stalled(self) -> bool:
        extra = max(len(self._loading) - self._places, 0)
        return monotonic() - self._last_change >= self._turn_seconds * (1 + extra)

    def _next(self) -> Load:
        return min(self._waiting, key=lambda load: load.urgency)

    def _importing(self) -> int:
        return sum(load.workers for load in self._loading)

    def _admit(self, load: Load) -> None:
        self._waiting.pop(load).set()
        self._loading.add(load)
        self._last_change = monotonic()
