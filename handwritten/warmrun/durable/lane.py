"""Dispatches one Function's calls, for as long as it holds the lease of that Function's queue.

Each round is one write. It records the tries that have ended, and claims a call for each free place
on a Run. A call is sent only once its claim is on disk, and a Pod forgets an outcome only once that
is on disk too.
"""

import asyncio
import logging
from contextlib import suppress
from time import time

from warmrun.common.retries import jittered
from warmrun.common.tasks import spawn, stop
from warmrun.contracts.invoker import Reply
from warmrun.contracts.spawned import CallAttempt, Outcome
from warmrun.durable import metrics
from warmrun.durable.demand import Demand
from warmrun.durable.queue import RENEWAL_SECONDS, Offer, Progress, Round, Settlement
from warmrun.durable.record import Record
from warmrun.durable.records import Records
from warmrun.routing.attempts import CallAttempts
from warmrun.routing.directory import Directory
from warmrun.routing.traffic import Reporter
from warmrun.store.interface import Store
from warmrun.telemetry import tracing
from warmrun_api.errors import (
    Conflict,
    InvalidInput,
    InvalidRequest,
    NotFound,
    UnknownTool,
    Unsupported,
    WarmrunError,
)
from warmrun_api.limits import DISPATCHER_LEASE_SECONDS, RETRY_BACKOFF_SECONDS
from warmrun_api.machines.call import CallEvent
from warmrun_api.resources import FUNCTION

log = logging.getLogger(__name__)

# Errors that no retry can fix: every Run would give the same one.
_HOPELESS = (InvalidInput, InvalidRequest, UnknownTool)
_FEWEST_CLAIMS, _MOST_CLAIMS = 4, 128
# A round waits this long for room, before it looks for other things to do.
_ROOM_SECONDS = 0.1
_FAILURE_PAUSE_SECONDS = 0.5
_FIRST_REFUSAL_PAUSE_SECONDS, _LONGEST_REFUSAL_PAUSE_SECONDS = 0.01, 2
# After this many refusals a call is delayed, so that those behind it get a turn.
_PROMPT_REFUSALS = 3


def settlement_of(record: Record, outcome: Outcome, allowed_attempts: int) -> Settlement:
    """Decides on a retry: always if the call did not run, and else while attempts remain."""
    if isinstance(outcome, Reply):
        return Settlement(record, CallEvent.SUCCEEDED, outcome)
    if isinstance(outcome, _HOPELESS):
        return Settlement(record, CallEvent.FAILED, outcome)
    if outcome.executed == "no":
        excess = record.sends - record.attempts - _PROMPT_REFUSALS
        return Settlement(
            record, CallEvent.REFUSED, outcome, _backoff(excess) if excess >= 0 else 0
        )
    if record.attempts < allowed_attempts:
        return Settlement(record, CallEvent.RETRIED, outcome, _backoff(record.attempts - 1))
    event = CallEvent.FAILED if outcome.executed == "yes" else CallEvent.LOST
    return Settlement(record, event, outcome)


def _backoff(doublings: int) -> float:
    return jittered(2 ** min(doublings, 10), RETRY_BACKOFF_SECONDS)


class Lane:
    def __init__(
        self,
        queue: str,
        lease: int,
        records: Records,
        attempts: CallAttempts,
        directory: Directory,
        store: Store,
        reporter: Reporter,
    ) -> None:
        self._queue, self._lease = queue, lease
        self._namespace, _, self._name = queue.partition("/")
        self._records, self._attempts = records, attempts
        self._directory, self._store = directory, store
        self._demand = Demand(queue, records, reporter)
        # The calls that it has claimed and not settled, by ID, and the tasks that wait for Pods.
        self._claimed: dict[str, CallAttempt] = {}
        self._tasks: set[asyncio.Task[object]] = set()
        self._ended: list[Settlement] = []
        self._news = asyncio.Event()
        self._progress = Progress([], more=True, strays=False, active=1, wake_time=None, cancels=-1)
        self._may_have_due_calls = True
        # After a takeover, or a write whose fate is unknown, Pods may hold calls that it must find.
        self._may_have_orphans = True
        self._cancels_seen = -1
        self._checked_uid: str | None = None
        self._obstacle = ""
        self._claims = _FEWEST_CLAIMS
        self._pause, self._paused_until = 0.0, 0.0
        self._written_at = self._busy_at = time()
        self._leave_at: float | None = None

    def leave(self, grace: float) -> None:
        """Claims no more. Calls that outlast `grace` seconds are left for the next holder."""
        self._leave_at = time() + grace
        self._news.set()

    async def run(self) -> None:
        """Ends when it has left, been idle for a while, or lost its lease."""
        self._news.set()
        try:
            with self._records.listening(self._queue, self._hear):
                while not self._is_done():
                    await self._try_a_round()
            with suppress(WarmrunError):  # The lease then runs out by itself.
                await self._records.release(self._queue, self._lease)
        except Conflict as error:
            log.warning("A lease was lost: %s", error)
        finally:
            self._demand.clear()
            metrics.forget_active(self._namespace, self._name)
            await stop(self._tasks)

    def _hear(self, _: object) -> None:
        self._may_have_due_calls = True
        self._news.set()

    def _is_done(self) -> bool:
        if self._leave_at is not None:
            return not self._claimed or time() > self._leave_at
        return not self._progress.active and time() - self._busy_at > DISPATCHER_LEASE_SECONDS

    async def _try_a_round(self) -> None:
        try:
            await self._round()
        except Conflict:
            raise
        except WarmrunError as error:
            log.warning("The calls of Function %s wait: %s", self._queue, error)
            self._may_have_orphans |= error.executed != "no"
            self._hear(None)
            await asyncio.sleep(_FAILURE_PAUSE_SECONDS)

    async def _round(self) -> None:
        if not self._wants_room():
            await self._sleep()
        if (self._progress.wake_time or float("inf")) <= time():
            self._hear(None)
        obstacle = self._obstacle
        places = await self._reserve() if self._wants_room() else []
        overdue = time() >= self._written_at + RENEWAL_SECONDS
        if places or overdue or self._news.is_set() or obstacle != self._obstacle:
            self._news.clear()
            await self._write(places)
            await self._adopt_orphans()
            await self._pass_on_cancels()
            await self._cancel_strays()
        await self._demand.update(len(self._claimed), any_due=self._progress.more)

    def _wants_room(self) -> bool:
        return self._may_have_due_calls and self._leave_at is None and time() >= self._paused_until

    async def _sleep(self) -> None:
        times = [self._written_at + RENEWAL_SECONDS, self._progress.wake_time, self._leave_at]
        if self._paused_until > time():
            times.append(self._paused_until)
        with suppress(TimeoutError):
            async with asyncio.timeout(min(filter(None, times)) - time()):
                await self._news.wait()

    async def _reserve(self) -> list[CallAttempt]:
        wait = 0 if self._ended else _ROOM_SECONDS
        try:
            places = await self._attempts.reserve(self._namespace, self._name, self._claims, wait)
        except (NotFound, Unsupported) as error:
            self._obstacle, self._paused_until = error.detail, time() + _FAILURE_PAUSE_SECONDS
            return []
        function = self._directory.function(self._namespace, self._name)
        self._obstacle = function.obstacle if function and not places else ""
        return places

    async def _write(self, places: list[CallAttempt]) -> None:
        function = self._directory.function(self._namespace, self._name)
        ended = self._ended.copy()
        offers = [Offer(place.to_json(), self._revision_of(place)) for place in places]
        work = Round(ended, offers, function.uid if function else "", self._obstacle)
        self._may_have_due_calls = False  # What is announced from here on sets it again.
        try:
            progress = await self._records.advance(self._queue, self._lease, work)
        except BaseException:
            self._attempts.give_back(places)
            raise
        self._progress, self._written_at = progress, time()
        del self._ended[: len(ended)]
        self._let_go(ended)
        for record, place in zip(progress.claimed, places, strict=False):
            self._start(record, place, is_new=True)
        self._attempts.give_back(places[len(progress.claimed) :])
        self._may_have_due_calls |= progress.more
        if places:
            self._claims = min(max(2 * len(progress.claimed), _FEWEST_CLAIMS), _MOST_CLAIMS)
        if progress.active or ended:
            self._busy_at = time()
        metrics.note_active(self._namespace, self._name, progress.active)

    def _revision_of(self, place: CallAttempt) -> str:
        run = self._directory.run(self._namespace, place.target.uid)
        return run.revision if run else ""

    def _let_go(self, settled: list[Settlement]) -> None:
        """Lets Pods forget the committed outcomes.

        If all were refusals, it backs off before sending more.
        """
        for settlement in settled:
            self._attempts.release(self._claimed.pop(settlement.record.id))
            metrics.count_try(self._namespace, self._name, settlement.outcome)
        events = {settlement.event for settlement in settled}
        if events == {CallEvent.REFUSED}:
            doubled = max(2 * self._pause, _FIRST_REFUSAL_PAUSE_SECONDS)
            self._pause = min(doubled, _LONGEST_REFUSAL_PAUSE_SECONDS)
            self._paused_until = time() + self._pause
        elif events:
            self._pause = self._paused_until = 0

    def _start(self, record: Record, attempt: CallAttempt, *, is_new: bool) -> None:
        self._claimed[record.id] = attempt
        self._keep(spawn(self._see_through(record, attempt, is_new)))

    async def _see_through(self, record: Record, attempt: CallAttempt, is_new: bool) -> None:
        began, revision = time(), self._revision_of(attempt)
        if is_new and tracing.tracer:
            outcome = await self._send_traced(tracing.tracer, record, attempt)
        elif is_new:
            outcome = await self._attempts.send(attempt, record.envelope(), record.caller)
        else:
            outcome = await self._attempts.follow(attempt)
        function = self._directory.function(self._namespace, self._name)
        allowed = function.attempts if function and function.uid == record.function_uid else 1
        self._demand.count(revision, time() - began, outcome)
        self._ended.append(settlement_of(record, outcome, allowed))
        self._news.set()

    async def _send_traced(
        self, tracer: tracing.Tracer, record: Record, attempt: CallAttempt
    ) -> Outcome:
        envelope = record.envelope()
        about = tracing.attributes_of(envelope, self._namespace, self._name, attempt.target.name)
        span = tracer.start(tracing.DISPATCHER, envelope.traceparent, about)
        failure = ""
        try:
            outcome = await self._attempts.send(attempt, envelope, record.caller, span.traceparent)
            failure = "" if isinstance(outcome, Reply) else outcome.code
            return outcome
        finally:
            span.end(failure)

    def _keep(self, task: asyncio.Task[object]) -> None:
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _adopt_orphans(self) -> None:
        if self._may_have_orphans:
            for record in await self._records.running_calls(self._queue):
                if record.id not in self._claimed:
                    self._start(record, CallAttempt.from_json(record.placement), is_new=False)
            self._may_have_orphans, self._cancels_seen = False, -1

    async def _pass_on_cancels(self) -> None:
        if (cancels := self._progress.cancels) != self._cancels_seen:
            for record in await self._records.running_calls(self._queue) if cancels else ():
                if record.cancel_requested and (attempt := self._claimed.get(record.id)):
                    self._keep(spawn(self._attempts.cancel(attempt)))
            self._cancels_seen = cancels

    async def _cancel_strays(self) -> None:
        """Ends the queued calls of a Function that was deleted, even if another has its name.

        The directory may lag, so the store decides. It is asked after the records were read, and
        thus knows every Function that they name.
        """
        function = self._directory.function(self._namespace, self._name)
        if function and function.uid == self._checked_uid and not self._progress.strays:
            return
        strays = await self._records.function_uids(self._queue)
        if strays - {function and function.uid}:
            with suppress(NotFound):
                current = await self._store.get(FUNCTION, self._namespace, self._name)
                strays.discard(current["metadata"]["uid"])
            for uid in strays:
                while await self._records.cancel_deleted(self._queue, uid):
                    pass
            self._paused_until = time() + _ROOM_SECONDS
        self._checked_uid = function.uid if function else None
