"""The SQL that both databases share: reads, and the transaction that a group of writes makes."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, fields
from operator import attrgetter
from time import time
from typing import Any

from warmrun.durable.database import Connection
from warmrun.durable.record import Record


@dataclass(slots=True)
class QueueState:
    """One row of the table `call_queues`. Whoever changes a Function's records locks it first."""

    name: str
    # The calls that have not ended, and those that have.
    active: int
    active_bytes: int
    kept: int
    kept_bytes: int
    # No queued call has an earlier `wake_time`.
    wake_time: float | None
    # Why no Run can take its calls, or empty.
    obstacle: str
    # Rises whenever a running call is to be cancelled.
    cancels: int
    # Rises whenever a dispatcher takes the queue, which voids every earlier lease.
    lease: int
    lease_end: float


_STATE = [field.name for field in fields(QueueState)]
_state_values = attrgetter(*_STATE[1:], "name")
_SAVE_STATE = f"UPDATE call_queues SET {', '.join(f'{n} = ?' for n in _STATE[1:])} WHERE name = ?"


def marks(values: Collection[object]) -> str:
    return ", ".join("?" * len(values))


def _select_without(*omitted: str) -> str:
    columns = ("NULL" if name in omitted else name for name in Record._fields)
    return f"SELECT {', '.join(columns)} FROM calls"


WHOLE = _select_without()
WITHOUT_INPUT = _select_without("input")
SUMMARY = _select_without("input", "result")
_CHANGING = (
    *("phase", "due", "wake_time", "sends", "attempts", "placement", "revision"),
    *("cancel_requested", "dispatch_time", "completion_time", "size", "error", "result"),
    "expiry_time",
)
# Adds a record or changes it. Unlike an UPDATE, this form can take many records at once.
SAVE = (
    f"INSERT INTO calls ({', '.join(Record._fields)}) VALUES ({marks(Record._fields)}) "
    f"ON CONFLICT (queue, id) DO UPDATE SET {', '.join(f'{n} = excluded.{n}' for n in _CHANGING)}"
)


def select(connection: "Connection | Transaction", query: str, *values: object) -> list[Record]:
    return list(map(Record._make, connection.execute(query, values)))


def page(
    connection: Connection,
    queue: str,
    phases: Collection[str],
    submitter: str | None,
    before: str | None,
    limit: int,
) -> list[Record]:
    """One query for each phase, since an index gives only one phase's records in order."""
    found: list[Record] = []
    each_phase: Collection[str | None] = set(phases) or [None]
    for phase in each_phase:
        filters = {"queue =": queue, "phase =": phase, "submitter =": submitter, "id <": before}
        given = {test: value for test, value in filters.items() if value is not None}
        where = " AND ".join(f"{test} ?" for test in given)
        query = f"{SUMMARY} WHERE {where} ORDER BY id DESC LIMIT ?"
        found += select(connection, query, *given.values(), limit)
    return sorted(found, key=attrgetter("id"), reverse=True)[:limit]


class Transaction:
    """Holds the locks of some queues, and knows the records that some idempotency keys name.

    It makes few statements, since each costs a round trip to PostgreSQL, and with SQLite a wait for
    Python's global lock.
    """

    def __init__(
        self, connection: Connection, queues: Collection[str], keys: Sequence[str]
    ) -> None:
        self._connection = connection
        self._deferred: list[tuple[str, list[Sequence[object]]]] = []
        self.now = time()
        # What to announce after the commit, with the record if that is known in full.
        self.topics: dict[str, Record | None] = {}
        self.queues = self._lock(sorted(queues))
        self._saved = set(map(_state_values, self.queues.values()))
        query = f"{WITHOUT_INPUT} WHERE key_digest IN ({marks(keys)})"
        self.keyed = {each.key_digest: each for each in select(self, query, *keys)} if keys else {}

    def execute(self, statement: str, values: Sequence[object] = ()) -> list[Any]:
        self._flush()
        return self._connection.execute(statement, values)

    def defer(self, statement: str, values: Sequence[object]) -> None:
        if self._deferred and self._deferred[-1][0] == statement:
            self._deferred[-1][1].append(values)
        else:
            self._deferred.append((statement, [values]))

    def finish(self) -> None:
        for values in set(map(_state_values, self.queues.values())) - self._saved:
            self.defer(_SAVE_STATE, values)
        self._flush()
        self._connection.announce(self.topics)

    def _flush(self) -> None:
        for statement, rows in self._deferred:
            self._connection.execute_many(statement, rows)
        self._deferred.clear()

    def _lock(self, names: list[str]) -> dict[str, QueueState]:
        """Always in the order of their names, so that two programs do not wait for each other."""
        query = (
            f"SELECT {', '.join(_STATE)} FROM call_queues WHERE name IN ({marks(names)}) "
            f"ORDER BY name {self._connection.for_update}"
        )
        while len(rows := self._connection.execute(query, names)) < len(names):
            missing = sorted(set(names) - {row[0] for row in rows})
            create = "INSERT INTO call_queues (name) VALUES (?) ON CONFLICT DO NOTHING"
            self._connection.execute_many(create, [(name,) for name in missing])
        return {row[0]: QueueState(*row) for row in rows}
