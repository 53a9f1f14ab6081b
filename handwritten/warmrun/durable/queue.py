"""Every change of a Function's call records. Each runs in a transaction, under the queue's lock.

A method that refuses does so before it writes, since other changes share its transaction.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from warmrun.contracts.invoker import Reply
from warmrun.durable.record import Record, encode_error, encode_result
from warmrun.durable.tables import (
    SAVE,
    SUMMARY,
    WHOLE,
    WITHOUT_INPUT,
    Transaction,
    marks,
    select,
)
from warmrun.formats.durations import seconds
from warmrun_api.errors import (
    CallExpired,
    Cancelled,
    Conflict,
    IdempotencyKeyReused,
    QueueFull,
    WarmrunError,
)
from warmrun_api.limits import DISPATCHER_LEASE_SECONDS
from warmrun_api.machines.call import CallEvent, next_phase
from warmrun_api.models import CallPhase
from warmrun_api.settings import CallsSettings

# Announced when a queue has work and no dispatcher. The other topics are queues and call IDs.
UNHELD = "unheld"
RENEWAL_SECONDS = DISPATCHER_LEASE_SECONDS / 4
# The rows that one change may sweep up, so that it holds the lock only briefly.
_SWEEP_ROWS = 500
_DUE = "WHERE queue = ? AND due = 1 ORDER BY priority DESC, id"


class Settlement(NamedTuple):
    """How one try of a call ended. If the call is queued again, it first waits for `delay`."""

    record: Record
    event: CallEvent
    outcome: Reply | WarmrunError
    delay: float = 0


class Offer(NamedTuple):
    """Room for one call."""

    placement: str
    revision: str


class Round(NamedTuple):
    """What a dispatcher writes at once."""

    settlements: Sequence[Settlement] = ()
    offers: Sequence[Offer] = ()
    # The Function whose Runs make the offers. If there are none for a lasting reason, `obstacle`
    # gives it.
    function_uid: str = ""
    obstacle: str = ""


class Progress(NamedTuple):
    """What a dispatcher learns each time that it writes."""

    claimed: list[Record]
    # Whether more calls may be due.
    more: bool
    # Whether the next call is for another Function of the same name.
    strays: bool
    active: int
    wake_time: float | None
    cancels: int


class Queue:
    def __init__(self, transaction: Transaction, name: str, settings: CallsSettings) -> None:
        self._transaction = transaction
        self._state = transaction.queues[name]
        self._name = name
        self._now = transaction.now
        self._settings = settings

    # What callers do

    def submit(self, record: Record) -> Record:
        """Gives the earlier record, if the key names one."""
        if earlier := self._transaction.keyed.get(record.key_digest):
            if earlier.input_digest != record.input_digest:
                raise IdempotencyKeyReused(
                    f"that Idempotency-Key names {earlier.id}, which has another input or tool"
                )
            return earlier
        self._require_room(record.size)
        self._state.active += 1
        self._state.active_bytes += record.size
        self._transaction.defer(SAVE, record)
        if record.key_digest:
            self._transaction.keyed[record.key_digest] = record
        self._wake_at(record.wake_time)
        self._call_dispatcher()
        return record

    def add_ended(self, record: Record) -> Record:
        self._state.kept += 1
        self._state.kept_bytes += record.size
        self._transaction.defer(SAVE, record)
        self._trim()
        return record

    def cancel(self, call_id: str) -> Record | None:
        """A running call is only marked. Its dispatcher stops it, and records how it ended."""
        query = f"{WITHOUT_INPUT} WHERE queue = ? AND id = ?"
        record = next(iter(self._select(query, self._name, call_id)), None)
        if record is None or record.ended:
            return record
        record = record._replace(cancel_requested=1)
        if record.phase == CallPhase.QUEUED:
            record = self._end_unsent(record, CallEvent.WITHDRAWN, Cancelled("it was cancelled"))
            self._trim()
            return record
        self._state.cancels += 1
        self._call_dispatcher()
        return self._save(record)

    # What dispatchers do

    def take(self, *, force: bool) -> int | None:
        """A new lease, unless another still lasts."""
        if self._state.lease_end > self._now and not force:
            return None
        self._state.lease += 1
        self._state.lease_end = self._now + DISPATCHER_LEASE_SECONDS
        return self._state.lease

    def release(self, lease: int) -> None:
        self._require_lease(lease)
        self._state.lease += 1
        self._state.lease_end = 0
        if self._state.active:
            self._call_dispatcher()

    def advance(self, lease: int, work: Round) -> Progress:
        """Renews the lease, records how tries ended, and claims a call for each offer."""
        self._require_lease(lease)
        state = self._state
        # A round that changes nothing then writes nothing.
        if state.lease_end < self._now + DISPATCHER_LEASE_SECONDS - RENEWAL_SECONDS / 2:
            state.lease_end = self._now + DISPATCHER_LEASE_SECONDS
        state.obstacle = work.obstacle.replace("\0", "")  # PostgreSQL stores no NUL.
        if work.settlements:
            self._settle(work.settlements)
        if state.wake_time is not None and state.wake_time <= self._now:
            self._wake()
        self._trim()
        due = self._due(len(work.offers))
        ours = [record for record in due if record.function_uid == work.function_uid]
        return Progress(
            claimed=self._claim(ours, work.offers),
            more=len(due) == len(work.offers) if work.offers else self._any_due(),
            strays=len(ours) < len(due),
            active=state.active,
            wake_time=state.wake_time,
            cancels=state.cancels,
        )

    def cancel_deleted(self, function_uid: str) -> bool:
        """Cancels queued calls of a Function that is gone. True if there may be more."""
        query = f"{SUMMARY} WHERE queue = ? AND phase = ? AND function_uid = ? LIMIT {_SWEEP_ROWS}"
        records = self._select(query, self._name, CallPhase.QUEUED.value, function_uid)
        for record in records:
            self._end_unsent(record, CallEvent.STOPPED, Cancelled("its Function was deleted"))
        self._trim()
        return len(records) == _SWEEP_ROWS

    def prune(self) -> bool:
        """Deletes records that are past their retention. True if there may be more."""
        rows = self._oldest(_SWEEP_ROWS, self._now - seconds(self._settings.retention))
        self._delete(rows)
        return len(rows) == _SWEEP_ROWS

    def _require_room(self, size: int) -> None:
        state, settings = self._state, self._settings
        if state.active >= settings.max_queued:
            limit = f"{settings.max_queued} calls"
        elif state.active_bytes + size > settings.max_queued_bytes:
            limit = f"{settings.max_queued_bytes} bytes"
        else:
            return
        raise QueueFull(f"the queue of Function {self._name} is at its limit of {limit}")

    def _require_lease(self, lease: int) -> None:
        if lease != self._state.lease:
            raise Conflict(f"another dispatcher has taken over Function {self._name}")

    def _settle(self, settlements: Sequence[Settlement]) -> None:
        ids = [settlement.record.id for settlement in settlements]
        query = (
            "SELECT id, sends, phase, cancel_requested FROM calls "
            f"WHERE queue = ? AND id IN ({marks(ids)})"
        )
        running = {
            (call_id, sends): cancel
            for call_id, sends, phase, cancel in self._transaction.execute(
                query, [self._name, *ids]
            )
            if phase == CallPhase.RUNNING
        }
        for record, event, outcome, delay in settlements:
            if (cancel := running.pop((record.id, record.sends), None)) is None:
                continue
            if cancel:
                record = record._replace(cancel_requested=cancel)
            if isinstance(outcome, WarmrunError) and outcome.executed == "no":
                record = record._replace(attempts=record.attempts - 1)
            if event in (CallEvent.REFUSED, CallEvent.RETRIED):
                self._requeue(record, event, outcome, delay)
            elif event is CallEvent.LOST and cancel:
                self._end(record, CallEvent.STOPPED, outcome)
            else:
                self._end(record, event, outcome)

    def _requeue(
        self, record: Record, event: CallEvent, outcome: Reply | WarmrunError, delay: float
    ) -> None:
        if record.cancel_requested:
            self._end_unsent(record, CallEvent.STOPPED, Cancelled("it was cancelled"))
            return
        record = self._moved(record, event, outcome)
        if event is CallEvent.RETRIED:
            record = record._replace(expiry_time=self._now + delay + seconds(self._settings.expiry))
        wake_time = min(self._now + delay, record.expiry_time)
        self._save(record._replace(wake_time=wake_time))
        self._wake_at(wake_time)

    def _wake(self) -> None:
        """Lets calls start whose time has come, and ends those that have waited too long."""
        query = f"{SUMMARY} WHERE queue = ? AND wake_time <= ? ORDER BY wake_time LIMIT ?"
        for record in self._select(query, self._name, self._now, _SWEEP_ROWS):
            if record.expiry_time <= self._now:
                why = f": {self._state.obstacle}" if self._state.obstacle else ""
                cause = CallExpired(f"no Run took the call within {self._settings.expiry}{why}")
                self._end_unsent(record, CallEvent.EXPIRED, cause)
            else:
                self._save(record._replace(due=1, wake_time=record.expiry_time))
        query = "SELECT min(wake_time) FROM calls WHERE queue = ? AND wake_time IS NOT NULL"
        [(self._state.wake_time,)] = self._transaction.execute(query, [self._name])

    def _due(self, count: int) -> list[Record]:
        query = f"{WHOLE} {_DUE} LIMIT ?"
        return self._select(query, self._name, count) if count else []

    def _any_due(self) -> bool:
        query = f"SELECT id FROM calls {_DUE} LIMIT 1"
        return bool(self._state.active and self._transaction.execute(query, [self._name]))

    def _claim(self, due: Sequence[Record], offers: Sequence[Offer]) -> list[Record]:
        in_time = [record for record in due if record.expiry_time > self._now]
        return [
            self._save(
                record._replace(
                    phase=next_phase(CallPhase(record.phase), CallEvent.CLAIMED).value,
                    due=0,
                    wake_time=None,
                    sends=record.sends + 1,
                    attempts=record.attempts + 1,
                    placement=offer.placement,
                    revision=offer.revision,
                    dispatch_time=self._now,
                )
            )
            for record, offer in zip(in_time, offers, strict=False)
        ]

    def _end_unsent(self, record: Record, event: CallEvent, cause: WarmrunError) -> Record:
        """Ends a call that no Run has. Its error still says whether an earlier try may have run."""
        cause.executed = "unknown" if record.attempts else "no"
        if record.error:
            cause.detail += f". Its last try gave: {record.problem()['detail']}"
        return self._end(record, event, cause)

    def _end(self, record: Record, event: CallEvent, outcome: Reply | WarmrunError) -> Record:
        record = self._save(self._moved(record, event, outcome, completion_time=self._now))
        state = self._state
        state.active -= 1
        state.active_bytes -= record.size
        state.kept += 1
        state.kept_bytes += record.size
        self._transaction.topics[record.id] = record
        return record

    def _moved(
        self,
        record: Record,
        event: CallEvent,
        outcome: Reply | WarmrunError,
        completion_time: float | None = None,
    ) -> Record:
        if isinstance(outcome, Reply):
            error, result = None, encode_result(outcome)
        else:
            error, result = encode_error(outcome, record.invocation_id), None
        growth = len(error or result or b"") - len(record.error or b"")
        self._state.active_bytes += growth
        return record._replace(
            phase=next_phase(CallPhase(record.phase), event).value,
            due=0,
            wake_time=None,
            completion_time=completion_time,
            size=record.size + growth,
            error=error,
            result=result,
        )

    def _trim(self) -> None:
        """Deletes the oldest records while too much is kept. The newest always stays."""
        state, settings = self._state, self._settings
        rows, size = state.kept - settings.max_kept, state.kept_bytes - settings.max_kept_bytes
        if rows <= 0 and size <= 0:
            return
        count = min(state.kept - 1 if size > 0 else rows, _SWEEP_ROWS)
        excess: list[tuple[str, int]] = []
        for row in self._oldest(count, float("inf")):
            if len(excess) >= rows and size <= 0:
                break
            excess.append(row)
            size -= row[1]
        self._delete(excess)

    def _oldest(self, count: int, before: float) -> Collection[tuple[str, int]]:
        query = (
            "SELECT id, size FROM calls WHERE queue = ? AND completion_time < ? "
            "ORDER BY completion_time LIMIT ?"
        )
        return self._transaction.execute(query, [self._name, before, count])

    def _delete(self, rows: Collection[tuple[str, int]]) -> None:
        if rows:
            ids, sizes = zip(*rows, strict=True)
            statement = f"DELETE FROM calls WHERE queue = ? AND id IN ({marks(ids)})"
            self._transaction.defer(statement, [self._name, *ids])
            self._state.kept -= len(ids)
            self._state.kept_bytes -= sum(sizes)

    def _wake_at(self, time: float | None) -> None:
        earliest = self._state.wake_time
        if time is not None and (earliest is None or time < earliest):
            self._state.wake_time = time

    def _call_dispatcher(self) -> None:
        self._transaction.topics[self._name] = None
        if self._state.lease_end <= self._now:
            self._transaction.topics[UNHELD] = None

    def _save(self, record: Record) -> Record:
        self._transaction.defer(SAVE, (*record[:-1], None))  # The input never changes.
        return record

    def _select(self, query: str, *values: object) -> list[Record]:
        return select(self._transaction, query, *values)
