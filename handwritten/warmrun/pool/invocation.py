"""One call, from its arrival to its single end."""

import asyncio
import math
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from warmrun.common.flow import Window, send_body
from warmrun.common.masking import Mask
from warmrun.common.tasks import spawn
from warmrun.contracts.identity import Identity
from warmrun.contracts.invoker import Envelope, Reply, Stream, StreamEnd
from warmrun.pool.clock import Clock
from warmrun.pool.process.transcript import Transcript
from warmrun.pool.program import Origin
from warmrun.pool.spans import CallSpans
from warmrun.pool.stats import Stats
from warmrun.pool.stream import ItemStream
from warmrun_api import limits
from warmrun_api.errors import Cancelled, InputInterrupted, Internal, WarmrunError

# A timeout of 0 would stand for none.
_AN_INSTANT = 0.001


class Runner(Protocol):
    """The worker that has a call, which it knows by its number."""

    mask: Mask

    def acknowledge(self, number: int, items: int, size: int) -> None: ...

    def feed(self, number: int, chunk: bytes) -> None: ...

    def cancel(self, number: int) -> None: ...


@dataclass(slots=True, eq=False)
class Invocation:
    envelope: Envelope
    caller: Identity | None
    outcome: "asyncio.Future[Reply | Stream]"
    stats: Stats
    clock: Clock
    arrived: float
    # How long its handler may go on once it is abandoned, if the timeout is later.
    stop_grace: float = math.inf
    # For the wait in the queue at first, and then for the execution.
    deadline: float = math.inf
    # The execution timeout in force.
    timeout: float = 0.0
    worker: Runner | None = None
    number: int = 0
    transcript: Transcript | None = None
    stream: ItemStream | None = None
    # Set once the handler asks for a streamed body.
    upload: "tuple[Window, asyncio.Task[None]] | None" = None
    # Set if traces are exported.
    spans: CallSpans | None = None
    # The `traceparent` of its handler's span, or else of the gateway's, if there is one.
    span: str = ""
    ended: bool = False

    @property
    def size(self) -> int:
        """The bytes that it holds while it waits."""
        body = self.envelope.body
        return len(body) if isinstance(body, bytes) else 0

    @property
    def waiting(self) -> bool:
        return self.worker is None and not self.ended

    def shortened(self, timeout: float) -> float:
        """The timeout, or what the caller has left of its own if that is less."""
        waited = self.clock.now() - self.arrived
        return min(timeout, max(round(self.envelope.time_left - waited, 3), _AN_INSTANT))

    def as_origin(self) -> Origin:
        time_left = max(self.deadline - self.clock.now(), _AN_INSTANT)
        traceparent = self.span or self.envelope.traceparent
        return Origin(self.caller, traceparent, self.envelope.depth, time_left)

    def next_check(self, now: float) -> float:
        """When to check it next.

        Any call may become a stream and stall, so this is within the stall limit.
        """
        stalls_at = now + limits.GENERATOR_STALL_SECONDS
        soonest = self.deadline if self.deadline < stalls_at else stalls_at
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
        error.invocation_id = self.envelope.invocation_id
        if self.transcript:
            error.logs = self.transcript.finish() or None
        if not self._end(error.code):
            return
        if self.worker:
            self.worker.mask.note_on(error)
        if self.stream:
            self.stream.put(error)
        elif not self.outcome.done():
            self.outcome.set_exception(error)

    def emit(self, element: Reply | StreamEnd) -> None:
        """The stream opens with its first element, so a failure before that is a plain one."""
        if self.stream is None:
            assert self.worker is not None
            acknowledge = partial(self.worker.acknowledge, self.number)
            self.stream = ItemStream(self.clock, acknowledge, self.abandon)
            if not self.outcome.done():
                self.outcome.set_result(self.stream)
        self.stream.put(element)

    def grant(self, credit: int) -> None:
        """The handler wants that much more of a streamed body."""
        body = self.envelope.body
        if self.ended or isinstance(body, bytes):
            return
        if self.upload is None:
            assert self.worker is not None
            window, send = Window(), partial(self.worker.feed, self.number)
            self.upload = window, spawn(self._upload(body, window, send))
        self.upload[0].grow(credit)

    def abandon(self, error: WarmrunError | None = None) -> None:
        """The caller has hung up, or cannot go on."""
        if not self.ended:
            self.fail(error or Cancelled("the caller hung up"))
            if self.worker:
                self.deadline = min(self.deadline, self.clock.now() + self.stop_grace)
                self.worker.cancel(self.number)

    async def _upload(
        self, body: AsyncIterator[bytes], window: Window, send: Callable[[bytes], object]
    ) -> None:
        try:
            await send_body(body, window, send)
        except WarmrunError as error:
            # The error may say `executed: no`, but by now the handler has run.
            self.abandon(InputInterrupted(f"the input broke off: {error.detail}"))
        except Exception:
            self.abandon(Internal("reading the input failed; the server's log has the cause"))
            raise

    def _end(self, failure: str) -> bool:
        if self.ended:
            return False
        self.ended = True
        if self.upload:
            self.upload[1].cancel()
            self.upload = None
        if self.spans:
            self.spans.end(failure)
        self.stats.record(self.arrived, self.clock.now(), failure)
        return True
