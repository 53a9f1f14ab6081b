"""A generator's items, on their way from a worker to a reader."""

import asyncio
import math
from collections import deque
from collections.abc import Callable

from warmrun.contracts.invoker import Reply, StreamEnd
from warmrun.pool.clock import Clock
from warmrun_api import limits
from warmrun_api.errors import WarmrunError


class ItemStream:
    """Telling the worker what has been read is what lets it go on."""

    def __init__(
        self, clock: Clock, acknowledge: Callable[[int, int], None], abandon: Callable[[], None]
    ) -> None:
        self._clock = clock
        self._acknowledge = acknowledge
        self._abandon: Callable[[], None] | None = abandon
        self._elements: deque[Reply | StreamEnd | WarmrunError] = deque()
        self._arrived = asyncio.Event()
        self._taken_items = self._taken_bytes = 0
        self._over = False
        self._unread_since = math.inf

    @property
    def stalls_at(self) -> float:
        return self._unread_since + limits.GENERATOR_STALL_SECONDS

    def put(self, element: Reply | StreamEnd | WarmrunError) -> None:
        if not isinstance(element, Reply):
            self._abandon = None  # The call has ended. This breaks a reference cycle.
        if self._over:
            return
        if not self._elements:
            self._unread_since = self._clock.now()
        self._elements.append(element)
        self._arrived.set()

    def __aiter__(self) -> "ItemStream":
        return self

    async def __anext__(self) -> Reply | StreamEnd:
        while not self._elements:
            if self._over:
                raise StopAsyncIteration
            self._arrived.clear()
            await self._arrived.wait()
        element = self._elements.popleft()
        self._unread_since = self._clock.now() if self._elements else math.inf
        if isinstance(element, Reply):
            self._taken_items += 1
            self._taken_bytes += len(element.output)
            # While more items are buffered, one acknowledgement covers several.
            if not self._elements or self._taken_items % (limits.GENERATOR_LEAD_ITEMS // 2) == 0:
                self._acknowledge(self._taken_items, self._taken_bytes)
            return element
        self._over = True
        if isinstance(element, WarmrunError):
            raise element
        return element

    async def aclose(self) -> None:
        self._over = True
        self._elements.clear()
        self._unread_since = math.inf
        self._arrived.set()
        if self._abandon:
            self._abandon()
