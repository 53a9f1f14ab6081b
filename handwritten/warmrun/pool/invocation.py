"""One call, from its arrival to its single end."""

import asyncio
import math
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from time import monotonic
from typing import TYPE_CHECKING

from warmrun.common.identity import Identity
from warmrun.pool.stats import Stats
from warmrun.pool.transcript import Transcript
from warmrun.transport.invoker import Reply, Stream, StreamEnd
from warmrun_api import limits
from warmrun_api.errors import Cancelled, WarmrunError

if TYPE_CHECKING:
    from warmrun.pool.worker import Worker


@dataclass(slots=True, eq=False)
class Invocation:
    id: str
    body: bytes
    timeout: float | None
    priority: int
    traceparent: str
    caller: Identity | None
    outcome: "asyncio.Future[Reply | Stream]"
    stats: Stats
    arrived: float
    # For the wait in the queue at first, and then for the execution.
    deadline: float = math.inf
    worker: "Worker | None" = None
    number: int = 0
    transcript: Transcript | None = None
    stream: "ItemStream | None" = None
    ended: bool = False

    def succeed(self, last: Reply | StreamEnd) -> None:
        if self.transcript:
            last.logs = self.transcript.finish()
        if not self._end(""):
            return
        if isinstance(last, StreamEnd):
            self.emit(last)
        elif not self.outcome.done():
            self.outcome.set_result(last)

    def fail(self, error: WarmrunError) -> None:
        error.invocation_id = self.id
        if self.transcript:
            error.logs = self.transcript.finish() or None
        if not self._end(error.code):
            return
        if self.stream:
            self.stream.put(error)
        elif not self.outcome.done():
            self.outcome.set_exception(error)

    def emit(self, element: Reply | StreamEnd) -> None:
        """The stream opens with its first element, so a failure before that is a plain one."""
        if self.stream is None:
            assert self.worker is not None
            worker, number = self.worker, self.number
            self.stream = ItemStream(
                lambda items, size: worker.acknowledge(number, items, size), self.abandon
            )
            if not self.outcome.done():
                self.outcome.set_result(self.stream)
        self.stream.put(element)

    def abandon(self) -> None:
        """The caller has hung up."""
        if not self.ended:
            self.fail(Cancelled("the caller hung up"))
            if self.worker:
                self.worker.cancel(self)

    def _end(self, failure: str) -> bool:
        if self.ended:
            return False
        self.ended = True
        self.stats.record(self.arrived, monotonic(), failure)
        return True


class ItemStream:
    """A generator's items. Telling the worker what has been read is what lets it go on."""

    def __init__(self, acknowledge: Callable[[int, int], None], abandon: Callable[[], None]):
        self._acknowledge = acknowledge
        self._abandon = abandon
        self._elements: deque[Reply | StreamEnd | WarmrunError] = deque()
        self._arrived = asyncio.Event()
        self._taken_items = self._taken_bytes = 0
        self._over = False
        self._unread_since = math.inf

    @property
    def stalls_at(self) -> float:
        return self._unread_since + limits.GENERATOR_STALL_SECONDS

    def put(self, element: Reply | StreamEnd | WarmrunError) -> None:
        if self._over:
            return
        if not self._elements:
            self._unread_since = monotonic()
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
        self._unread_since = monotonic() if self._elements else math.inf
        if isinstance(element, Reply):
            self._taken_items += 1
            self._taken_bytes += len(element.output)
            # With items in hand, one message can speak for several.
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
        self._abandon()
