"""Makes the attempts of spawned calls, for a dispatcher.

    for attempt in await attempts.reserve(namespace, function, most=32, wait=1):
        ...  # Commit `attempt.to_json()` with a call, or `give_back` the attempt.
        outcome = await attempts.send(attempt, envelope, submitter)
        ...  # Commit the outcome.
        attempts.release(attempt)

A dispatcher that takes a call over uses `follow` in place of `send`. Neither raises: each asks
again through broken connections and restarts, until it has an outcome whose `executed` is true.
"""

import asyncio
import uuid
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from time import monotonic

from warmrun.common.tasks import spawn, stop
from warmrun.contracts.identity import Identity
from warmrun.contracts.invoker import Call, Envelope, Target
from warmrun.contracts.spawned import (
    Action,
    AttemptReport,
    AttemptRequest,
    CallAttempt,
    Keeper,
    Outcome,
)
from warmrun.routing.balancer import no_such_function
from warmrun.routing.directory import Directory, RunEntry
from warmrun.routing.shares import Shares
from warmrun_api.errors import ConnectionLost, Unsupported, WarmrunError
from warmrun_api.limits import KEPT_RESULT_SECONDS, PEER_CONNECT_SECONDS

_NO_ENVELOPE = Envelope(b"")
# An older offer may be from a boot that has ended, or be wrong about the room.
_OFFER_SECONDS = 0.5
_PAUSE_SECONDS = 0.1
_CANARY_WAIT_SECONDS = 1


@dataclass(eq=False)
class _Place:
    """What this dispatcher knows of one Run on one Pod."""

    offer: AttemptReport | None = None
    # Why there is no offer.
    refusal: WarmrunError | None = None
    ask_at: float = 0.0
    asking: bool = False
    # Since when this canary Run has had no room for its share of the calls.
    full_since: float | None = None
    # The IDs of the attempts that are reserved, or sent and unfinished.
    taken: set[str] = field(default_factory=set)

    def free(self, now: float) -> int:
        return self.offer.room - len(self.taken) if self.offer and now < self.ask_at else 0


def _is_worth_a_wait(canaries: Iterable[_Place], now: float) -> bool:
    """Whether to wait for a canary that has no room.

    If it stays full, the stable revision takes its calls, so that it cannot block the queue.
    """
    is_worth = False
    for place in canaries:
        place.full_since = None if place.free(now) > 0 else place.full_since or now
        is_worth |= now - (place.full_since or now) < _CANARY_WAIT_SECONDS
    return is_worth


class CallAttempts:
    """One for each dispatcher. Whoever makes it keeps `directory` current."""

    def __init__(self, directory: Directory, keeper: Keeper) -> None:
        self._directory, self._keeper = directory, keeper
        self._sender = uuid.uuid4().hex
        self._numbers = count(1)
        self._places: dict[Target, _Place] = {}
        # For each Function that a `reserve` waits for.
        self._news: dict[tuple[str, str], asyncio.Event] = {}
        self._releases: dict[Target, list[str]] = {}
        self._shares = Shares(directory)
        # By ID, whether each attempt that is reserved and unsent was the canary's turn.
        self._turns: dict[str, bool] = {}
        self._jobs: set[asyncio.Task[None]] = set()
        directory.runs.subscribe(self._run_changed)

    async def reserve(
        self, namespace: str, function: str, most: int, wait: float
    ) -> list[CallAttempt]:
        """Up to `most` new attempts on Runs with room, or none if `wait` seconds bring no room.

        Each must be sent or given back. Raises `NotFound` if there is no such Function, and
        `Unsupported` if none of its Pods takes spawned calls.
        """
        key, deadline = (namespace, function), monotonic() + wait
        while not (attempts := self._take(namespace, function, most)):
            if (left := deadline - monotonic()) <= 0:
                break
            news = self._news.setdefault(key, asyncio.Event())
            try:
                with suppress(TimeoutError):
                    async with asyncio.timeout(min(left, _PAUSE_SECONDS)):
                        await news.wait()
            finally:
                self._announce(*key)
        return attempts

    def give_back(self, attempts: Sequence[CallAttempt]) -> None:
        """Frees the room of attempts that will not be sent."""
        for attempt in reversed(attempts):
            if (turn := self._turns.pop(attempt.id, None)) is not None:
                self._shares.put_back((attempt.target.namespace, attempt.function), turn)
            if place := self._places.get(attempt.target):
                place.taken.discard(attempt.id)
            self._announce(attempt.target.namespace, attempt.function)

    async def send(
        self, attempt: CallAttempt, envelope: Envelope, submitter: Identity | None, span: str = ""
    ) -> Outcome:
        """Call it once, after the attempt is committed. Cancelling it leaves the call running."""
        self._turns.pop(attempt.id, None)
        request = self._request(Action.SEND, attempt)
        request.call.envelope, request.call.caller, request.call.span = envelope, submitter, span
        try:
            report = await self._keeper.spawned(request)
        except WarmrunError as error:
            self._note_refusal(attempt.target, error)
            if error.executed == "no":
                return error.with_traceback(None)
            return await self.follow(attempt)
        else:
            self._note_offer(attempt.target, report)
            assert report.outcome is not None
            return report.outcome
        finally:
            self.give_back([attempt])

    async def follow(self, attempt: CallAttempt) -> Outcome:
        """Waits for an attempt that may have been sent. If it has not arrived, it never runs."""
        return await self._outcome(Action.WAIT, attempt)

    async def cancel(self, attempt: CallAttempt) -> Outcome:
        """Stops the attempt if it has not ended. Whoever waits for it gets the same outcome."""
        return await self._outcome(Action.CANCEL, attempt)

    def release(self, attempt: CallAttempt) -> None:
        """Lets the Pod forget the outcome. Call it only once that outcome is committed."""
        if attempt.target not in self._releases:
            self._releases[attempt.target] = []
            self._start(spawn(self._send_releases(attempt.target)))
        self._releases[attempt.target].append(attempt.id)

    async def close(self) -> None:
        """Gives the last releases a moment to arrive."""
        if self._jobs:
            await asyncio.wait(self._jobs, timeout=1)
        await stop(self._jobs)

    def _take(self, namespace: str, name: str, most: int) -> list[CallAttempt]:
        directory, now = self._directory, monotonic()
        if (function := directory.function(namespace, name)) is None:
            if directory.synced:
                raise no_such_function(namespace, name)
            return []
        # A Run that is loading refuses to make an offer, but loads sooner for being asked.
        runs = directory.serving(namespace, function) or directory.loading(namespace, function)
        places = {run.target: self._place_of(run.target, name, now) for run in runs}
        refusals = [place.refusal for place in places.values()]
        if refusals and all(isinstance(refusal, Unsupported) for refusal in refusals):
            raise Unsupported(str(refusals[0]))
        canaries = {
            run.target: self._place_of(run.target, name, now)
            for run in directory.canary(namespace, function)
        }
        attempts: list[CallAttempt] = []
        while places and len(attempts) < most:
            turn = self._shares.draw(function) if function.canary_percent else None
            choices = canaries if turn and _is_worth_a_wait(canaries.values(), now) else places
            target, place = max(choices.items(), key=lambda each: each[1].free(now))
            if place.offer is None or place.free(now) <= 0:
                if turn is not None:
                    self._shares.put_back(function.key, turn)
                break
            attempt_id, offer = f"{self._sender}-{next(self._numbers)}", place.offer
            place.taken.add(attempt_id)
            if turn is not None:
                self._turns[attempt_id] = turn
            attempts.append(CallAttempt(attempt_id, target, name, offer.boot_id, offer.epoch))
        return attempts

    def _place_of(self, target: Target, function: str, now: float) -> _Place:
        """Asks in the background, so that a Pod that hangs holds up no other."""
        place = self._places.get(target) or self._places.setdefault(target, _Place())
        if now >= place.ask_at and not place.asking:
            place.asking = True
            self._start(spawn(self._ask_for_offer(place, Call(target, _NO_ENVELOPE, function))))
        return place

    async def _ask_for_offer(self, place: _Place, call: Call) -> None:
        try:
            request = AttemptRequest(Action.OFFER, call, sender=self._sender)
            self._note_offer(call.target, await self._keeper.spawned(request))
        except WarmrunError as error:
            self._note_refusal(call.target, error)
        finally:
            place.asking = False
            self._announce(call.target.namespace, call.function)

    def _note_offer(self, target: Target, report: AttemptReport) -> None:
        if place := self._places.get(target):
            place.offer = AttemptReport(report.boot_id, report.epoch, report.room)
            place.refusal = None
            place.ask_at = monotonic() + (_OFFER_SECONDS if report.room else _PAUSE_SECONDS)

    def _note_refusal(self, target: Target, error: WarmrunError) -> None:
        if place := self._places.get(target):
            place.offer, place.refusal = None, error
            place.ask_at = monotonic() + _PAUSE_SECONDS

    async def _outcome(self, action: Action, attempt: CallAttempt) -> Outcome:
        try:
            report = await self._insist(self._request(action, attempt))
        except WarmrunError as error:
            return ConnectionLost(f"the Pod that was given the call is lost: {error.detail}")
        assert report.outcome is not None
        return report.outcome

    async def _send_releases(self, target: Target) -> None:
        """One request speaks for all that were released in the same turn of the loop."""
        ids = tuple(self._releases.pop(target))
        with suppress(WarmrunError):  # The outcomes are lost with their Pod.
            await self._insist(AttemptRequest(Action.RELEASE, Call(target, _NO_ENVELOPE), ids))

    async def _insist(self, request: AttemptRequest) -> AttemptReport:
        """Repeats a request until it is answered, or the Pod is both silent and without the Run.

        Tries are counted, not seconds, so that a pause of this process is not held against the Pod.
        """
        failures = failures_without_run = 0
        while True:
            try:
                return await self._keeper.spawned(request)
            except WarmrunError:
                failures += 1
                failures_without_run += self._has_left(request.call.target)
                if (
                    failures_without_run * _PAUSE_SECONDS > PEER_CONNECT_SECONDS
                    or failures * _PAUSE_SECONDS > KEPT_RESULT_SECONDS
                ):
                    raise
            await asyncio.sleep(_PAUSE_SECONDS)

    def _has_left(self, target: Target) -> bool:
        run = self._directory.run(target.namespace, target.uid)
        on_pod = run and run.target.pod_uid == target.pod_uid and not run.over
        return self._directory.synced and not on_pod

    def _request(self, action: Action, attempt: CallAttempt) -> AttemptRequest:
        call = Call(attempt.target, _NO_ENVELOPE, attempt.function)
        return AttemptRequest(
            action, call, (attempt.id,), attempt.boot_id, attempt.epoch, self._sender
        )

    def _start(self, job: asyncio.Task[None]) -> None:
        self._jobs.add(job)
        job.add_done_callback(self._jobs.discard)

    def _announce(self, namespace: str, function: str) -> None:
        if news := self._news.pop((namespace, function), None):
            news.set()

    def _run_changed(self, old: RunEntry | None, new: RunEntry | None) -> None:
        if old and not (new and new.target == old.target):
            self._places.pop(old.target, None)
