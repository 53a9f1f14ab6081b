"""One worker, as the server sees it: its phase, its calls, and what it says about them."""

import logging
import math
import signal
from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

import orjson

from warmrun.formats.durations import describe
from warmrun.pool.batching import Batching
from warmrun.pool.clock import Clock
from warmrun.pool.host_calls import HostCalls
from warmrun.pool.invocation import Invocation
from warmrun.pool.process.child import Listener
from warmrun.pool.process.transcript import Transcript
from warmrun.pool.program import Program
from warmrun.pool.replies import ENDINGS, MalformedFrame, read_frame
from warmrun.worker.frames import PLAIN_FIELDS, Frame, Kind
from warmrun_api import limits
from warmrun_api.errors import ExecutionTimeout, Internal, WarmrunError
from warmrun_api.machines.worker import WorkerEvent, next_phase
from warmrun_api.models import WorkerPhase

log = logging.getLogger(__name__)

OUR_FAULT = "the Runtime Server failed during the call; its log has the cause"
_FORK_ADVICE = (
    ". The worker was forked by --preload and had yet to finish a call, so the likely cause is a "
    "thread, lock or connection that the import made and that did not survive the fork. Make it "
    "in a function marked @warmrun.after_fork, or deploy without --preload"
)
_STREAMS: dict[int, str] = {Kind.STDOUT: "stdout", Kind.STDERR: "stderr"}


class WorkerProcess(Protocol):
    """What the pool needs of a process. `process.child.Process` describes each."""

    @property
    def pid(self) -> int: ...

    @property
    def send(self) -> Callable[..., bool]: ...

    def collect_frames(self) -> None: ...

    def collect_printed(self) -> None: ...

    def hang_up(self) -> None: ...

    def signal(self, number: signal.Signals) -> None: ...

    def kill_after_grace(self) -> None: ...


# Raises OSError if the system refuses.
StartProcess = Callable[[Program, Listener], WorkerProcess]


class Supervisor(Protocol):
    def on_loaded(self, worker: "Worker", is_async: bool) -> None: ...

    @property
    def on_room(self) -> Callable[["Worker"], None]: ...

    def on_exit(self, worker: "Worker", code: int, was: WorkerPhase) -> None: ...


class Worker:
    def __init__(
        self, program: Program, supervisor: Supervisor, clock: Clock, start: StartProcess
    ) -> None:
        self.phase = WorkerPhase.PENDING
        self.calls: dict[int, Invocation] = {}
        self.served = 0
        self.born = self.last_active = clock.now()
        # Whether it is in service and may be given a call, if it has room.
        self.accepting = False
        self.load_error = ""
        self.mask = program.mask
        self.tools_json = ""
        self.batching: Batching | None = None
        # Why the server killed it, if that was for a fault of its own.
        self.fault = ""
        # Whether it owes the answer to a ping, and whether that is overdue.
        self.pinged = self.unresponsive = False
        self.transcript = Transcript(program)
        self._now = clock.now
        self._program = program
        self._supervisor = supervisor
        self._shared = False
        # Set when asking it to stop would be of no use.
        self._stuck = False
        self.process = start(program, self)
        self._host_calls = HostCalls(program, partial(self.process.send, Kind.ANSWER), clock.now)

    @property
    def fork_advice(self) -> str:
        """What to add to the news that it hangs or has crashed."""
        is_new = self.served == len(self.calls)
        return _FORK_ADVICE if is_new and self._program.preload and self.process.pid else ""

    def has_room(self, concurrency: int) -> bool:
        # A call that was started alone keeps the worker to itself, even if the concurrency has
        # since risen.
        return self.accepting and len(self.calls) < (concurrency if self._shared else 1)

    def dispatch(self, call: Invocation, timeout: float, shared: bool, *, soon: bool) -> bool:
        """Returns False if the worker has died unnoticed, so that the call provably did not run."""
        number = self.served + 1
        envelope = call.envelope
        body = envelope.body if isinstance(envelope.body, bytes) else None
        if call.spans:
            call.span = call.spans.offer()
        fields = envelope[1:2] if envelope[2:] == PLAIN_FIELDS else envelope[1:]
        head = orjson.dumps((timeout, shared, body is None, call.span, fields))
        if not self.process.send(Kind.CALL, number, head, body or b"", soon=soon):
            self.on_channel_lost()
            return False
        if not self.calls:
            self.phase = next_phase(self.phase, WorkerEvent.DISPATCHED)
        self.served, self._shared, self.last_active = number, shared, self._now()
        if call.spans:
            call.spans.accepted()
        self.calls[number] = call
        call.worker, call.number = self, number
        call.timeout, call.deadline = timeout, self.last_active + timeout
        return True

    def announce_batch(self, size: int) -> None:
        """The next `size` calls that it is given are to run as one."""
        self.process.send(Kind.BATCH, size)

    def stalled_since(self) -> float:
        """Since when all of its calls have been waiting for the host. Infinity if one is not."""
        return max(map(self._host_calls.waiting_since, self.calls), default=-math.inf)

    def acknowledge(self, number: int, items: int, size: int) -> None:
        if number in self.calls:
            self.process.send(Kind.TAKEN, number, orjson.dumps((items, size)))

    def feed(self, number: int, chunk: bytes) -> None:
        self.process.send(Kind.CHUNK, number, b"", chunk)

    def ping(self) -> None:
        """Only an idle one must answer: a plain handler may be using the only thread."""
        if self.phase is WorkerPhase.IDLE and not self.pinged:
            self.pinged = self.process.send(Kind.PING, 0)

    def cancel(self, number: int) -> None:
        """Asks the handler to stop. The call keeps its place until it has."""
        if number not in self.calls:
            return
        self._host_calls.cancel(number)
        if self._program.kill_when_abandoned:
            self._give_up_on(self.calls[number])
        else:
            self.process.send(Kind.CANCEL, number)

    def expire_calls(self, now: float) -> float:
        """Ends the calls that are out of time, and returns when to look again."""
        advice = self.fork_advice
        for call in list(self.calls.values()):
            if now >= call.deadline:
                self.process.collect_printed()
                limit = describe(call.timeout)
                detail = f"the call ran past its execution timeout of {limit}{advice}"
                if advice and call.ended:  # Its caller gave up first, and will not hear it.
                    self._program.say(detail)
                self._fail(call, ExecutionTimeout(detail))
                self._give_up_on(call)
            elif call.stream and not call.ended and now >= call.stream.stalls_at:
                limit = describe(limits.GENERATOR_STALL_SECONDS)
                detail = f"the stream was not read for the limit of {limit}"
                self._fail(call, ExecutionTimeout(detail))
                self.cancel(call.number)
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

    def kill_for(self, fault: str) -> None:
        """It counts as crashed, and its calls fail with these words."""
        self.accepting, self.fault = False, fault
        self.process.signal(signal.SIGKILL)

    def fail_calls(self, error: type[WarmrunError], detail: str) -> None:
        self.process.collect_printed()
        while self.calls:
            self._fail(self.calls.popitem()[1], error(detail))

    def on_frame(self, frame: Frame) -> None:
        kind, number, head, body = frame
        try:
            content = read_frame(kind, head, body)
        except MalformedFrame as error:
            self.kill_for(f"the worker sent {error}, and was killed")
            return
        call = self.calls.get(number)
        try:
            if call and kind in ENDINGS:
                self._end(call, content)
            else:
                self._act(call, frame, content)
        except Exception:
            log.exception("The pool failed to act on a frame", extra=dict(self._program.about))
            if call:
                call.abandon(Internal(OUR_FAULT))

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
        self._host_calls.cancel_all()
        self._supervisor.on_exit(self, code, was)

    def _act(self, call: Invocation | None, frame: Frame, content: Any) -> None:
        kind, number, _, body = frame
        match kind:
            case Kind.ITEM if call and not call.ended:
                call.emit(content)
            case Kind.CREDIT if call:
                call.grant(content)
            case Kind.STDOUT | Kind.STDERR:
                self._transcript_of(call).write(_STREAMS[kind], body)
            case Kind.QUESTION:
                origin = call.as_origin() if call and not call.ended else None
                self._host_calls.start(origin, number, content, body)
            case Kind.WITHDRAW:
                self._host_calls.withdraw(number, content["question"])
            case Kind.PONG:
                self.pinged = self.unresponsive = False
            case Kind.LOADED if self.phase is WorkerPhase.PENDING:
                self.tools_json = body.decode(errors="replace")
                is_async, self.batching = content
                self._load(is_async)
            case Kind.LOAD_FAILED:
                self.load_error = body.decode(errors="replace")

    def _load(self, is_async: bool) -> None:
        self.transcript.finish()
        self.phase = next_phase(self.phase, WorkerEvent.LOADED)
        self.accepting, self.last_active = True, self._now()
        self._supervisor.on_loaded(self, is_async)

    def _end(self, call: Invocation, ending: Any) -> None:
        try:
            if isinstance(ending, WarmrunError):
                self._fail(call, ending)
            else:
                call.succeed(ending)
        finally:
            self._release(call)

    def _fail(self, call: Invocation, error: WarmrunError) -> None:
        """Tells the caller, and leaves the cause in the Run's log, after what the call printed."""
        is_news = not call.ended
        call.fail(error)
        if is_news and error.executed != "no":
            invocation_id = call.envelope.invocation_id
            heading = f"Call {invocation_id} failed with {error.code}"
            text = f"{heading}:\n{error.traceback}" if error.traceback else f"{heading}: {error}"
            lines = f"{self.mask.text(text)}\n".encode(errors="replace")
            self._program.log("system", lines, invocation_id)

    def _give_up_on(self, call: Invocation) -> None:
        """The call may never end, so the worker goes as soon as its other calls have."""
        self._stuck = True
        self.process.send(Kind.CANCEL, call.number)
        self.retire()
        self._release(call)

    def _release(self, call: Invocation) -> None:
        del self.calls[call.number]
        self._host_calls.cancel(call.number)
        self.last_active = self._now()
        if not self.calls and self.phase is WorkerPhase.RUNNING:
            self.phase = next_phase(self.phase, WorkerEvent.EMPTIED)
        elif not self.calls and self.phase is WorkerPhase.RETIRING:
            self._dismiss()
        self._supervisor.on_room(self)

    def _dismiss(self) -> None:
        self.accepting = False
        if self.phase is not WorkerPhase.TERMINATING:
            self.phase = next_phase(self.phase, WorkerEvent.DISMISSED)
        if self._stuck:
            self.process.signal(signal.SIGKILL)
        else:
            self.process.hang_up()
            self.process.kill_after_grace()

    def _transcript_of(self, call: Invocation | None) -> Transcript:
        if call is None:
            return self.transcript
        call.transcript = call.transcript or Transcript(self._program, call.envelope.invocation_id)
        return call.transcript
