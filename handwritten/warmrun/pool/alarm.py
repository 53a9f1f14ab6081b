"""One timer for many deadlines."""

import asyncio
import math
from collections.abc import Callable
from time import monotonic


class Alarm:
    """Rings at the earliest time asked for. Its owner then looks at all deadlines, and asks anew.

    A deadline that is met needs no cancelling, so nearly every call costs one comparison.
    """

    def __init__(self, ring: Callable[[], None]) -> None:
        self._ring = ring
        self._when = math.inf
        self._timer: asyncio.TimerHandle | None = None

    def ring_by(self, when: float) -> None:
        if when < self._when:
            self.cancel()
            self._when = when
            # The loop may round to whole milliseconds, and must not ring early.
            delay = max(0.0, when - monotonic()) + 0.001
            self._timer = asyncio.get_running_loop().call_later(delay, self._fire)

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._when, self._timer = math.inf, None

    def _fire(self) -> None:
        self._when, self._timer = math.inf, None
        self._ring()
