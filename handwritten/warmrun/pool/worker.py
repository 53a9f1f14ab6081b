"""One worker, as the server sees it: its phase, its calls, and what it says about them."""

import logging
import math
import signal
from collections.abc import Callable
from functools import partial
from time import monotonic
from typing import Protocol

import orjson

from warmrun.formats.durations import describe
from warmrun.pool.invocation import Invocation
from warmrun.pool.process.child import Process
from warmrun.pool.process.host_calls import Errands
from warmrun.pool.process.templates import Templates
from warmrun.pool.process.transcript import Transcript
from warmrun.pool.program import Program
from warmrun.pool.replies import ending_of, reply_of
from warmrun.worker.frames import Frame, Kind
from warmrun_api import limits
from warmrun_api.errors import ExecutionTimeout, WarmrunError
from warmrun_api.machines.worker import WorkerEvent, next_phase
from warmrun_api.models import WorkerPhase

log = logging.getLogger(__name__)

_ENDINGS = frozenset({Kind.RESULT, Kind.END, Kind.FAILED})
_STREAMS: dict[int, str] = {Kind.STDOUT: "stdout", Kind.STDERR: "stderr"}


class Supervisor(Protocol):
    def on_loaded(self, worker: "Worker", is_async: bool) -> None: ...

    @property
    def on_room(self) -> Callable[[], None]: ...

    def on_exit(self, worker: "Worker", code: int, was: WorkerPhase) -> None: ...


class Worker:
    def __init__(self, templates: Templates, program: Program, supervisor: Supervisor) -> None:
        self.phase = WorkerPhase.PENDING
        self.calls: dict[int, Invocation] = {}
        self.served = 0
        self.born = self.last_active = monotonic()
        # Whether it is in service and may be given a call, if it has room.
        self.accepting = False
        self.load_error = ""
        self.transcript = Transcript(program.log)
        self._program = program
        self._supervisor = supervisor
        self._shared = False
        # Set when asking it to stop would be of no use.
        self._stuck = False
        self.process = Process(templates, program, self)
        self._errands = Errands(program, self.process.link)

    def has_room(self, concurrency: int) -> bool:
        # A call that was promised the worker to itself keeps it, even if the setting has risen.
        return self.accepting and len(self.calls) < (concurrency if self._shared else 1)

    def dispatch(self, call: Invocation, timeout: float, shared: bool, *, soon: bool) -> bool:
        """Returns False if the worker has died unnoticed, so that the call provably did not run."""
        number = self.served + 1
        envelope = call.envelope
        body = envelope.body if isinstance(envelope.body, bytes) else None
        head = orjson.dumps((timeout, shared, body is None, envelope[1:]))
        if not self.process.link.send(Kind.CALL, number, head, body or b"", soon=soon):
            self.on_channel_lost()
            return False
        self.phase = next_phase(self.phase, WorkerEvent.DISPATCHED)
        self.served, self._shared, self.last_active = number, shared, monotonic()
        self.calls[number] = call
        call.worker, call.number = self, number
        call.timeout, call.deadline = timeout, self.last_active + timeout
        return True

    def acknowledge(self, number: int, items: int, size: int) -> None:
        if number in self.calls:
            self.process.link.send(Kind.TAKEN, number, orjson.dumps((items, size)))

    def cancel(self, call: Invocation) -> None:
        """Asks the handler to stop. The call keeps its place until it has."""
        if self._program.kill_when_abandoned:
            self._give_up_on(call)
        else:
            self.process.link.send(Kind.CANCEL, call.number)

    def expire_calls(self, now: float) -> float:
        """Ends the calls that are out of time, and returns when to look again."""
        for call in list(self.calls.values()):
            if now >= call.deadline:
                self.process.collect_printed()
                limit = describe(call.timeout)
                call.fail(ExecutionTimeout(f"the call ran past its execution timeout of {limit}"))
                self._give_up_on(call)
            elif call.stream and not call.ended and now >= call.stream.stalls_at:
                limit = describe(limits.GENERATOR_STALL_SECONDS)
                call.fail(ExecutionTimeout(f"the stream was not read for the limit of {limit}"))
                self.cancel(call)
        return min((call.next_check(now) for call in self.calls.values()), default=math.inf)

    def retire(self) -> None:
        """Lets its calls finish, and then stops it."""
        if self.phase is WorkerPhase.RUNNING:
            self.accepting = False
            self.phase = next_phase(self.phase, WorkerEvent.RETIRED)
        elif self.phase is WorkerPhase.IDLE:
            self._dismiss()
        elif self.phase is WorkerPhase.PENDING:
            self.kill()

    def kill(self) -> None:
        self._stuck = True
        self._dismiss()

    def fail_calls(self, error: type[WarmrunError], detail: str) -> None:
        self.process.collect_printed()
        while self.calls:
            self.calls.popitem()[1].fail(error(detail))

    def on_frame(self, frame: Frame) -> None:
        kind, number, head, body = frame
        call = self.calls.get(number)
        try:
            if call and kind in _ENDINGS:
                self._end(call, kind, head, body)
            elif call and kind == Kind.ITEM:
                if not call.ended:
                    call.emit(reply_of(head, body))
            elif call and kind == Kind.CREDIT:
                call.grant(int(head), partial(self.process.link.send, Kind.CHUNK, number, b""))
            elif kind in _STREAMS:
                self._transcript_of(call).write(_STREAMS[kind], body)
            elif kind == Kind.QUESTION:
                self._errands.start(call, frame)
            elif kind == Kind.LOADED and self.phase is WorkerPhase.PENDING:
                self._load(orjson.loads(head)["async"])
            elif kind == Kind.LOAD_FAILED:
                self.load_error = body.decode(errors="replace")
        except (ValueError, LookupError, TypeError, AttributeError):
            log.exception("a worker sent a malformed frame", extra=dict(self._program.about))
            self.process.signal(signal.SIGKILL)

    def on_printed(self, stream: str, data: bytes) -> None:
        call = next(iter(self.calls.values())) if len(self.calls) == 1 else None
        self._transcript_of(call).write(stream, data)

    def on_channel_lost(self) -> None:
        """It is most likely on its way out. Its exit code will say why."""
        self.accepting = False
        self.process.kill_after_grace()

    def on_exit(self, code: int) -> None:
        was, self.accepting = self.phase, False
        asked = was is WorkerPhase.TERMINATING
        self.phase = next_phase(was, WorkerEvent.EXITED if asked else WorkerEvent.CRASHED)
        self._errands.cancel()
        self._supervisor.on_exit(self, code, was)

    def _load(self, is_async: bool) -> None:
        self.transcript.finish()
        self.phase = next_phase(self.phase, WorkerEvent.LOADED)
        self.accepting, self.last_active = True, monotonic()
        self._supervisor.on_loaded(self, is_async)

    def _end(self, call: Invocation, kind: int, head: bytes, body: bytes) -> None:
        ending = ending_of(kind, head, body)
        if isinstance(ending, WarmrunError):
            call.fail(ending)
        else:
            call.succeed(ending)
        self._release(call)

    def _give_up_on(self, call: Invocation) -> None:
        """The call may never end, so the worker goes as soon as its other calls have."""
        self._stuck = True
        self.process.link.send(Kind.CANCEL, call.number)
        self.retire()
        self._release(call)

    def _release(self, call: Invocation) -> None:
        del self.calls[call.number]
        self.last_active = monotonic()
        if not self.calls and self.phase is WorkerPhase.RUNNING:
            self.phase = next_phase(self.phase, WorkerEvent.EMPTIED)
        elif not self.calls and self.phase is WorkerPhase.RETIRING:
            self._dismiss()
        self._supervisor.on_room()

    def _dismiss(self) -> None:
        self.accepting = False
        if self.phase is not WorkerPhase.TERMINATING:
            self.phase = next_phase(self.phase, WorkerEvent.DISMISSED)
        if self._stuck:
            self.process.signal(signal.SIGKILL)
        else:
            self.process.link.hang_up()
            self.process.kill_after_grace()

    def _transcript_of(self, call: Invocation | None) -> Transcript:
        if call is None:
            return self.transcript
        call.transcript = call.transcript or Transcript(
            self._program.log, call.envelope.invocation_id
        )
        return call.transcript
