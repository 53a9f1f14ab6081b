"""One call, from its arrival to its single end."""

import asyncio
import math
from dataclasses import dataclass
from time import monotonic
from typing import TYPE_CHECKING

from warmrun.contracts.identity import Identity
from warmrun.contracts.invoker import Reply, Stream, StreamEnd
from warmrun.pool.process.transcript import Transcript
from warmrun.pool.stats import Stats
from warmrun.pool.stream import ItemStream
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
    stream: ItemStream | None = None
    ended: bool = False

    @property
    def waiting(self) -> bool:
        return self.worker is None and not self.ended

    def next_check(self, now: float) -> float:
        """Any call may turn into a stream and stall, so none goes unwatched for longer."""
        soonest = min(self.deadline, now + limits.GENERATOR_STALL_SECONDS)
        return min(soonest, self.stream.stalls_at) if self.stream and not self.ended else soonest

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
