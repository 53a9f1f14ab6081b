"""The pool's time, and one timer for many deadlines."""

import asyncio
import math
import time
from collections.abc import Callable
from typing import Protocol

from warmrun_api.limits import LATE_RESULT_SECONDS

# A timer that fires later than this shows that the server was not running.
_PAUSE_SECONDS = 0.25


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock:
    """Real time, in seconds."""

    def __init__(self) -> None:
        self.now: Callable[[], float] = time.monotonic

    def call_at(self, when: float, callback: Callable[[], None]) -> Timer:
        # The loop may round to whole milliseconds, and must not call early.
        delay = max(0.0, when - self.now()) + 0.001
        return asyncio.get_running_loop().call_later(delay, callback)


class Alarm:
    """Rings at the earliest time asked for. Its owner then looks at all deadlines, and asks anew.

    A deadline that is met needs no cancelling, so nearly every call costs one comparison.

    If the server was paused, as by a suspended laptop or a starved Pod, the alarm first lets it
    catch up for a moment. Its workers may have been blocked on it, with a large result half sent.
    """

    def __init__(self, clock: Clock, ring: Callable[[], None]) -> None:
        self._clock, self._ring = clock, ring
        self._when = math.inf
        self._timer: Timer | None = None

    def ring_by(self, when: float) -> None:
        if when < self._when:
            self.cancel()
            self._when = when
            self._timer = self._clock.call_at(when, self._on_time)

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._when, self._timer = math.inf, None

    def _on_time(self) -> None:
        now = self._clock.now()
        if (late := now - self._when) > _PAUSE_SECONDS:
            self._when = -math.inf  # Nothing may bring it forward.
            self._timer = self._clock.call_at(now + min(late, LATE_RESULT_SECONDS), self._fire)
        else:
            self._fire()

    def _fire(self) -> None:
        self._when, self._timer = math.inf, None
        self._ring()
