"""Runs spawned calls apart from any connection, and keeps their outcomes until they are released.

What is kept lives as long as this process, which the boot ID names. Within a boot, a send is taken
only in the epoch of the offer that it was made from. To refuse an attempt for good, the server ends
that epoch, so it needs no list of refused attempts. Other sends of that epoch are refused too, and
are made again from a new offer.
"""

import asyncio
import logging
import uuid
from collections import Counter, deque
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import takewhile
from time import monotonic

from warmrun.common.collecting import collected
from warmrun.common.masking import for_record
from warmrun.common.scaling import spawned_places
from warmrun.common.tasks import spawn, stop
from warmrun.contracts.invoker import Call, Reply
from warmrun.contracts.spawned import Action, AttemptReport, AttemptRequest, Outcome
from warmrun.pool.service import Service
from warmrun_api import limits
from warmrun_api.errors import (
    Busy,
    Cancelled,
    ConnectionLost,
    Internal,
    NotReady,
    WarmrunError,
)

log = logging.getLogger(__name__)

# A dispatcher commits before each send. To keep workers busy meanwhile, a Run accepts this much
# quick work in advance.
_AHEAD_SECONDS = 0.05
_SWEEP_SECONDS = 0.25


@dataclass(eq=False)
class _Lane:
    """The spawned calls of one Run."""

    # None once the Run takes no more.
    service: Service | None = None
    waiting: deque["_Attempt"] = field(default_factory=deque)
    running: int = 0
    unfinished_by_sender: Counter[str] = field(default_factory=Counter)
    unreleased: set["_Attempt"] = field(default_factory=set)
    # A moving average. Until a call has been quick, none is sent ahead.
    call_seconds: float | None = None

    @property
    def width(self) -> int:
        """How many may run at once. A quarter of the pool, rounded up, is left for live callers."""
        return spawned_places(self.service.fleet.capacity) if self.service else 0

    def room_for(self, sender: str) -> int:
        width = self.width
        ahead = int(width * _AHEAD_SECONDS / self.call_seconds) if self.call_seconds else 0
        others = self.running + len(self.waiting) - self.unfinished_by_sender[sender]
        return max(0, width + min(ahead, limits.SPAWNED_AHEAD_CALLS) - others)

    def note_duration(self, seconds: float) -> None:
        self.call_seconds = (3 * (self.call_seconds or seconds) + seconds) / 4


@dataclass(eq=False, slots=True)
class _Attempt:
    id: str
    epoch: int
    sender: str
    lane: _Lane
    # Dropped at the end, with its input.
    call: Call | None
    # When it arrived, and then when it ended.
    since: float
    needs_run_until: float
    size: int = 0
    task: asyncio.Task[None] | None = None
    outcome: Outcome | None = None
    ended: asyncio.Event = field(default_factory=asyncio.Event)


class SpawnedCalls:
    """`find` gives the pool of a Run's UID and registration ID."""

    def __init__(self, find: Callable[[str, str], Service]) -> None:
        self._find = find
        self._boot_id = uuid.uuid4().hex
        self._epoch = 1
        # The last epoch from which an outcome was dropped without having been released.
        self._forgotten_epoch = 0
        self._lanes: dict[str, _Lane] = {}
        self._attempts: dict[str, _Attempt] = {}
        # Those that have ended, oldest first.
        self._ended: dict[str, _Attempt] = {}
        self._bytes = 0
        self._sweeper: asyncio.TimerHandle | None = None

    async def answer(self, request: AttemptRequest) -> AttemptReport:
        outcome, run_uid = None, request.call.target.uid
        match request.action:
            case Action.OFFER:
                self._open_lane(request.call)
            case Action.SEND:
                outcome = await _outcome_of(self._accept(request))
            case Action.WAIT | Action.CANCEL:
                outcome = await self._look_up(request)
            case Action.RELEASE:
                for attempt_id in request.attempt_ids:
                    if attempt := self._ended.get(attempt_id):
                        self._drop(attempt)
            case Action.RETIRE:
                await self._retire(run_uid)
        lane = self._lanes.get(run_uid)
        room = lane.room_for(request.sender) if lane and not self._why_full() else 0
        return AttemptReport(self._boot_id, self._epoch, room, outcome)

    def held_by(self, run_uid: str) -> int:
        """The attempts for which the Run must stay: unfinished, or uncollected within a timeout."""
        lane, now = self._lanes.get(run_uid), monotonic()
        attempts = lane.unreleased if lane else ()
        return sum(each.outcome is None or now < each.needs_run_until for each in attempts)

    def forget_run(self, run_uid: str) -> None:
        """The Run is no longer registered. Its outcomes stay."""
        if lane := self._lanes.pop(run_uid, None):
            self._close(lane)

    async def cancel_all(self) -> None:
        for run_uid in list(self._lanes):
            self.forget_run(run_uid)
        await stop([each.task for each in self._attempts.values() if each.task])
        if self._sweeper:
            self._sweeper.cancel()

    def _open_lane(self, call: Call) -> _Lane:
        service = self._find(call.target.uid, call.registration_id)
        lane = self._lanes.get(call.target.uid)
        if lane is None:
            lane = self._lanes[call.target.uid] = _Lane(service)
        if lane.service is None:
            raise NotReady(f"Run {call.target.name} takes no new calls")
        lane.service = service
        return lane

    def _accept(self, request: AttemptRequest) -> _Attempt:
        [attempt_id], call, now = request.attempt_ids, request.call, monotonic()
        if known := self._attempts.get(attempt_id):
            return known
        if request.boot_id != self._boot_id:
            raise NotReady("the Runtime Server has restarted since it offered to take the call")
        if request.epoch != self._epoch:
            raise NotReady("the Runtime Server has withdrawn its offer to take the call")
        if reason := self._why_full():
            raise Busy(f"the Runtime Server keeps its limit of {reason} for spawned calls")
        lane = self._open_lane(call)
        if len(lane.waiting) >= limits.SPAWNED_AHEAD_CALLS + lane.width:
            raise Busy(f"Run {call.target.name} has no room for another spawned call")
        assert lane.service is not None
        timeout = call.envelope.timeout or lane.service.fleet.config.execution_timeout
        attempt = _Attempt(attempt_id, self._epoch, request.sender, lane, call, now, now + timeout)
        self._attempts[attempt_id] = attempt
        self._resize(attempt, len(body) if isinstance(body := call.envelope.body, bytes) else 0)
        lane.unreleased.add(attempt)
        lane.unfinished_by_sender[attempt.sender] += 1
        lane.waiting.append(attempt)
        self._start_waiting(lane)
        self._sweep_soon()
        return attempt

    def _why_full(self) -> str:
        if len(self._attempts) >= limits.KEPT_RESULTS:
            return f"{limits.KEPT_RESULTS} results"
        if self._bytes >= limits.KEPT_RESULT_BYTES:
            return f"{limits.KEPT_RESULT_BYTES} bytes"
        return ""

    async def _look_up(self, request: AttemptRequest) -> Outcome:
        if request.boot_id != self._boot_id:
            return ConnectionLost("the Runtime Server restarted after it was given the call")
        if attempt := self._attempts.get(request.attempt_ids[0]):
            if request.action is Action.CANCEL:
                self._cancel(attempt)
            return await _outcome_of(attempt)
        if request.epoch <= self._forgotten_epoch:
            return ConnectionLost(
                f"no dispatcher collected the result within {limits.KEPT_RESULT_SECONDS} s"
            )
        self._end_epoch(request.epoch)
        return NotReady("the call never reached the Runtime Server")

    def _end_epoch(self, epoch: int) -> None:
        if epoch == self._epoch:
            self._epoch += 1

    def _start_waiting(self, lane: _Lane) -> None:
        while lane.waiting and lane.service and lane.running < lane.width:
            attempt = lane.waiting.popleft()
            lane.running += 1
            attempt.task = spawn(self._run(attempt, lane.service))
            attempt.task.add_done_callback(partial(self._ran, attempt))

    async def _run(self, attempt: _Attempt, service: Service) -> None:
        """The outcome goes into a record, so Secrets' values are masked."""
        call, mask, began = attempt.call, service.program.mask, monotonic()
        assert call is not None
        try:
            answer = await service.invoke(
                call.envelope, call.caller, limits.STOP_GRACE_SECONDS, span=call.span
            )
            if not isinstance(answer, Reply):
                answer = await collected(answer, "A spawned call has one output")
            answer.logs = mask.logs(answer.logs)
            outcome: Outcome = answer
        except WarmrunError as error:
            mask.note_on(error)
            outcome = for_record(error)
        except Exception:
            about = {"run_uid": call.target.uid, "invocation_id": call.envelope.invocation_id}
            log.exception("A spawned call failed", extra=about)
            outcome = Internal("a server failed during the call; its log has the cause")
        if isinstance(outcome, Reply) or outcome.executed != "no":
            attempt.lane.note_duration(monotonic() - began)
        self._end(attempt, outcome)

    def _ran(self, attempt: _Attempt, _: object) -> None:
        """Also follows a task that was cancelled before its first step."""
        if attempt.outcome is None:
            self._end(attempt, Cancelled("the call was cancelled"))

    def _cancel(self, attempt: _Attempt) -> None:
        if attempt.task:
            attempt.task.cancel()
        elif attempt.outcome is None:
            attempt.lane.waiting.remove(attempt)
            self._end(attempt, NotReady("the call was cancelled before it began"))

    def _end(self, attempt: _Attempt, outcome: Outcome) -> None:
        lane = attempt.lane
        lane.running -= attempt.task is not None
        lane.unfinished_by_sender[attempt.sender] -= 1
        if not lane.unfinished_by_sender[attempt.sender]:
            del lane.unfinished_by_sender[attempt.sender]
        attempt.outcome, attempt.since = outcome, monotonic()
        attempt.call = attempt.task = None
        self._resize(attempt, _size_of(outcome))
        self._ended[attempt.id] = attempt
        attempt.ended.set()
        self._start_waiting(lane)

    def _resize(self, attempt: _Attempt, size: int) -> None:
        self._bytes += size - attempt.size
        attempt.size = size

    def _drop(self, attempt: _Attempt) -> None:
        del self._attempts[attempt.id], self._ended[attempt.id]
        attempt.lane.unreleased.remove(attempt)
        self._resize(attempt, 0)

    async def _retire(self, run_uid: str) -> None:
        self._close(self._lanes.setdefault(run_uid, _Lane()))
        while self.held_by(run_uid):
            await asyncio.sleep(_AHEAD_SECONDS)

    def _close(self, lane: _Lane) -> None:
        lane.service = None
        while lane.waiting:
            self._end(lane.waiting.popleft(), NotReady("the Run is draining"))

    def _sweep_soon(self) -> None:
        if self._sweeper is None:
            self._sweeper = asyncio.get_running_loop().call_later(_SWEEP_SECONDS, self._sweep)

    def _sweep(self) -> None:
        now, self._sweeper = monotonic(), None
        for lane in self._lanes.values():
            self._hand_back_overdue(lane, now)
        self._drop_uncollected(now)
        if self._attempts:
            self._sweep_soon()

    def _hand_back_overdue(self, lane: _Lane, now: float) -> None:
        """Hands back calls that have waited too long here, so that another Run can take them."""
        while lane.waiting and now - lane.waiting[0].since > limits.SPAWNED_WAIT_SECONDS:
            lane.call_seconds = None
            self._end(lane.waiting.popleft(), Busy("the Run is busy with other spawned calls"))

    def _drop_uncollected(self, now: float) -> None:
        cutoff = now - limits.KEPT_RESULT_SECONDS
        for attempt in list(takewhile(lambda each: each.since < cutoff, self._ended.values())):
            self._forgotten_epoch = max(self._forgotten_epoch, attempt.epoch)
            self._end_epoch(attempt.epoch)
            self._drop(attempt)


async def _outcome_of(attempt: _Attempt) -> Outcome:
    await attempt.ended.wait()
    assert attempt.outcome is not None
    return attempt.outcome


def _size_of(outcome: Outcome) -> int:
    if isinstance(outcome, Reply):
        outputs = sum(len(key) + len(value) for key, value in (outcome.outputs or {}).items())
        return len(outcome.output) + len(outcome.logs) + outputs
    return len(outcome.detail) + len(outcome.traceback or "") + len(outcome.logs or "")
