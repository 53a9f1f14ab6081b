"""Spawns the calls of Schedules. Any number of programs may do that at once.

A tick takes two steps. It is decided by writing it to the status as `dueTime`, and since that write
checks the version, only one decision stands. Whoever then sees it spawns the call, under a key made
of the Schedule's UID and the tick. So rivals, and a restart between the steps, find the same call.
"""

import logging
from collections.abc import Callable
from contextlib import ExitStack
from datetime import UTC, datetime

import orjson

from warmrun.common.invocation_ids import new_invocation_id
from warmrun.common.tasks import running
from warmrun.contracts.identity import Identity
from warmrun.contracts.invoker import Envelope
from warmrun.durable.record import queue_of
from warmrun.durable.spawner import Spawner
from warmrun.durable.ticks import decide
from warmrun.formats.cron import Rule
from warmrun.routing.directory import Directory
from warmrun.store.informer import Informer, Key
from warmrun.store.interface import Store
from warmrun.store.resources import key, status_patch
from warmrun.store.workqueue import WorkQueue
from warmrun_api.errors import (
    IdempotencyKeyReused,
    InvalidRequest,
    NotFound,
    QueueFull,
    WarmrunError,
)
from warmrun_api.limits import SCHEDULE_ACTIVE_CALLS
from warmrun_api.models import (
    CallOrigin,
    CallPhase,
    Overlap,
    Schedule,
    ScheduleState,
    ScheduleStatus,
)
from warmrun_api.names import TRIGGER_ANNOTATION
from warmrun_api.resources import SCHEDULE

log = logging.getLogger(__name__)

# Timers stop while a laptop sleeps, and ignore changes to the clock. So check the time this often.
_LONGEST_WAIT_SECONDS = 20


class Schedules:
    def __init__(
        self,
        store: Store,
        spawner: Spawner,
        directory: Directory,
        now: Callable[[], datetime] = lambda: datetime.now(UTC),
    ) -> None:
        self._store, self._spawner, self._directory, self._now = store, spawner, directory, now
        self._schedules = Informer(store, SCHEDULE, Schedule.model_validate)
        self.queue = WorkQueue(self._reconcile)
        # For each Schedule, its listeners for the ends of its calls.
        self._listeners: dict[Key, ExitStack] = {}
        self._schedules.subscribe(self._changed)
        directory.functions.subscribe(self._function_changed)

    async def run(self) -> None:
        async with running(self._schedules.run()):
            await self._directory.functions.synced.wait()
            await self._directory.runs.synced.wait()
            await self.queue.run()

    def _changed(self, old: Schedule | None, new: Schedule | None) -> None:
        if schedule := new or old:
            self.queue.add(key(schedule))

    def _function_changed(self, old: object, new: object) -> None:
        if old is None or new is None:
            for schedule in self._schedules.items.values():
                lacks = schedule.status.state is ScheduleState.NO_FUNCTION
                if lacks == self._has_function(schedule):
                    self.queue.add(key(schedule))

    async def _reconcile(self, name: Key) -> None:
        schedule = self._schedules.items.get(name)
        self._listen(name, schedule)
        if schedule is None or schedule.metadata.deletion_timestamp:
            return
        status = schedule.status.model_copy(deep=True)
        try:
            await self._advance(schedule, status)
        except WarmrunError as error:
            message = f"Its calls cannot be read or spawned for now: {error.detail}"
            await self._save(schedule, schedule.status.model_copy(update={"message": message}))
            raise
        await self._save(schedule, status)
        wait = (status.next_time - self._now()).total_seconds() if status.next_time else None
        if wait is not None:
            # A due tick that must wait for an earlier call needs no polling, since that call's end
            # is announced.
            waits_its_turn = wait <= 0 and status.active_calls and status == schedule.status
            longest = _LONGEST_WAIT_SECONDS
            self.queue.add_after(name, longest if waits_its_turn else min(wait, longest))

    async def _advance(self, schedule: Schedule, status: ScheduleStatus) -> None:
        trigger = schedule.metadata.annotations.get(TRIGGER_ANNOTATION)
        if status.state is ScheduleState.PENDING:
            status.trigger = trigger  # A copy of a Schedule must not repeat the original's call.
        await self._collect_results(schedule, status)
        rule = self._take_in_spec(schedule, status)
        if status.due_time:
            await self._spawn_tick(schedule, status, status.due_time)
        elif trigger and trigger != status.trigger:
            call = await self._spawn(schedule, status, f"trigger/{trigger}", self._now())
            status.trigger, status.triggered_call = trigger, call
        elif rule and status.next_time:
            status.next_time, status.due_time, skip = decide(
                rule,
                status.next_time,
                self._now(),
                overlap=schedule.spec.overlap,
                missed_ticks=schedule.spec.missed_ticks,
                busy=bool(status.active_calls),
            )
            if skip:
                status.last_skip = f"{_text(skip.tick)}: {skip.cause}"

    def _take_in_spec(self, schedule: Schedule, status: ScheduleStatus) -> Rule | None:
        """Sets the state and the next tick, and gives the rule if it ticks."""
        spec, is_new = schedule.spec, status.state is ScheduleState.PENDING
        status.observed_generation, status.message = schedule.metadata.generation, None
        try:
            rule = Rule.parse(spec.cron, spec.time_zone)
        except InvalidRequest as error:
            status.state, status.message = ScheduleState.INVALID, error.detail
            status.rule = status.next_time = None
            return None
        edited, status.rule = status.rule != rule.words(), rule.words()
        if spec.suspend:
            status.state, status.next_time = ScheduleState.SUSPENDED, None
            return None
        if edited or status.next_time is None:
            since = (is_new and schedule.metadata.creation_timestamp) or self._now()
            status.next_time = next(rule.ticks(since), None)
        status.state = ScheduleState.ACTIVE
        if not self._has_function(schedule):
            status.state = ScheduleState.NO_FUNCTION
            status.message = f"There is no Function {spec.function}, so ticks make no call"
        return rule

    async def _collect_results(self, schedule: Schedule, status: ScheduleStatus) -> None:
        for call_id in status.active_calls:
            record = await self._spawner.records.get(_queue(schedule), call_id)
            if record is None or record.ended:
                status.active_calls = [each for each in status.active_calls if each != call_id]
            if record and record.ended:
                status.last_call, status.last_result = call_id, CallPhase(record.phase)

    async def _spawn_tick(self, schedule: Schedule, status: ScheduleStatus, tick: datetime) -> None:
        if schedule.spec.overlap is Overlap.REPLACE:
            for call_id in status.active_calls:
                await self._spawner.records.cancel(_queue(schedule), call_id)
        if await self._spawn(schedule, status, _text(tick), tick):
            status.last_time = tick
        status.due_time = None

    async def _spawn(
        self, schedule: Schedule, status: ScheduleStatus, occasion: str, when: datetime
    ) -> str | None:
        """Gives the call's ID. A refusal that will last goes into the status."""
        meta, spec = schedule.metadata, schedule.spec
        try:
            record = await self._spawner.spawn(
                meta.namespace,
                spec.function,
                Envelope(orjson.dumps(spec.input), new_invocation_id(), tool=spec.tool or ""),
                Identity(f"schedule/{meta.name}", meta.uid, ()),
                key=f"{meta.uid}/{occasion}",
                origin=CallOrigin.SCHEDULE,
            )
        except IdempotencyKeyReused:
            return None  # It was spawned, and then the tool or the input was edited.
        except (NotFound, QueueFull) as refusal:
            status.last_skip = f"{_text(when)}: {refusal.detail}"
            return None
        status.active_calls = [*status.active_calls, record.id][-SCHEDULE_ACTIVE_CALLS:]
        return record.id

    async def _save(self, schedule: Schedule, status: ScheduleStatus) -> None:
        patch = status_patch(schedule, status)
        if patch["status"]:
            saved = await self._store.patch_status(SCHEDULE, *key(schedule), patch)
            self._schedules.remember(saved)
        if status.last_skip != schedule.status.last_skip:
            log.warning("Schedule %s/%s made no call at %s", *key(schedule), status.last_skip)

    def _listen(self, name: Key, schedule: Schedule | None) -> None:
        if listeners := self._listeners.pop(name, None):
            listeners.close()
        if schedule and schedule.status.active_calls:
            listeners = self._listeners[name] = ExitStack()
            for call_id in schedule.status.active_calls:
                ending = self._spawner.records.listening(call_id, lambda _: self.queue.add(name))
                listeners.enter_context(ending)

    def _has_function(self, schedule: Schedule) -> bool:
        return bool(self._directory.function(schedule.metadata.namespace, schedule.spec.function))


def _queue(schedule: Schedule) -> str:
    return queue_of(schedule.metadata.namespace, schedule.spec.function)


def _text(moment: datetime) -> str:
    return moment.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
