"""Call records, whichever database holds them.

Writes are committed in groups, and each is answered only once it is on disk. Those who wait for a
change are woken by its announcement.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Collection, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import partial
from time import time
from typing import Any, NamedTuple, TypeVar

from warmrun.common.tasks import running
from warmrun.durable import tables
from warmrun.durable.database import Batcher, Connection, Database
from warmrun.durable.queue import Progress, Queue, Round
from warmrun.durable.record import Record
from warmrun.formats.durations import seconds
from warmrun_api.errors import Conflict, IdempotencyKeyReused, QueueFull, StoreUnavailable
from warmrun_api.models import CallPhase
from warmrun_api.settings import CallsSettings

T = TypeVar("T")
# Is given the record of a call that has ended, if this program ended it.
Listener = Callable[[Record | None], object]


class _Write(NamedTuple):
    queue: str
    change: Callable[[Queue], Any]
    # The digest of the idempotency key that the change asks about.
    key: str | None


_MOST_COUNTED = 10_000


class Records:
    """Every method may raise `DatabaseUnavailable`, and a write also `DatabaseFull`.

    After those, nothing was written. After `StoreUnavailable`, it may have been.
    """

    def __init__(self, database: Database, settings: CallsSettings) -> None:
        self.settings = settings
        self._database = database
        self._writes = Batcher(database, self._commit)
        self._reads = Batcher(database, _read_each)
        # A list may be slow, and must not hold up those who wait for a result.
        self._lists = Batcher(database, _read_each)
        self._listeners: dict[str, list[Listener]] = {}
        self._hurries = 0

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._loop = asyncio.get_running_loop()
        batchers = (self._writes.run(), self._reads.run(), self._lists.run())
        async with running(*batchers, self._database.listen(self._hear)):
            yield

    @contextmanager
    def listening(self, topic: str, listener: Listener) -> Iterator[None]:
        """A topic is a call that ends, a queue that has news for its dispatcher, or `UNHELD`."""
        self._listeners.setdefault(topic, []).append(listener)
        try:
            yield
        finally:
            self._listeners[topic].remove(listener)
            if not self._listeners[topic]:
                del self._listeners[topic]

    # For callers

    async def submit(self, record: Record) -> Record:
        """Raises `QueueFull` or `IdempotencyKeyReused`. A known key gives the earlier record."""
        return await self._write(
            record.queue, lambda queue: queue.submit(record), record.key_digest
        )

    async def add_ended(self, record: Record) -> Record:
        return await self._write(record.queue, lambda queue: queue.add_ended(record))

    async def cancel(self, name: str, call_id: str) -> Record | None:
        return await self._write(name, lambda queue: queue.cancel(call_id))

    async def get(self, queue: str, call_id: str, *, with_input: bool = False) -> Record | None:
        query = f"{tables.WHOLE if with_input else tables.WITHOUT_INPUT} WHERE queue = ? AND id = ?"
        rows = await self._rows(self._reads, query, queue, call_id)
        return Record._make(rows[0]) if rows else None

    async def wait(
        self, queue: str, call_id: str, timeout: float, submitter: str | None = None
    ) -> Record | None:
        """The record once its call has ended, or as it stands after `timeout` seconds.

        With a `submitter`, anybody else's record counts as absent.
        """
        news: asyncio.Queue[Record | None] = asyncio.Queue()
        deadline, hurries = self._loop.time() + timeout, self._hurries
        with self.listening(call_id, news.put_nowait):
            record = await self.get(queue, call_id)
            if record is None or submitter not in (None, record.submitter):
                return None
            while record and not record.ended:
                if self._loop.time() >= deadline or self._hurries != hurries:
                    break
                record = None
                with suppress(TimeoutError):
                    async with asyncio.timeout_at(deadline):
                        record = await news.get()
                record = record or await self.get(queue, call_id)
        return record

    def hurry(self) -> None:
        """Ends each wait that is under way, so that a server that stops is not held up by them."""
        self._hurries += 1
        self._hear(None)

    async def obstacle(self, queue: str) -> str:
        """Why no Run can take the Function's calls, as far as its dispatcher knows."""
        rows = await self._rows(
            self._reads, "SELECT obstacle FROM call_queues WHERE name = ?", queue
        )
        return str(rows[0][0]) if rows else ""

    async def page(
        self,
        queue: str,
        limit: int,
        *,
        phases: Collection[str] = (),
        submitter: str | None = None,
        before: str | None = None,
    ) -> list[Record]:
        """The newest records with an ID below `before`, without their inputs and results."""
        if not self._database.exists:
            return []
        records: list[Record] = await self._lists.submit(
            lambda connection: tables.page(connection, queue, phases, submitter, before, limit)
        )
        return records

    # For dispatchers. With a lease that is no longer the current one, a write raises `Conflict`.

    async def unheld(self) -> list[str]:
        """The queues with calls that have not ended, and with no lease."""
        query = "SELECT name FROM call_queues WHERE active > 0 AND lease_end <= ?"
        return [name for (name,) in await self._rows(self._reads, query, time())]

    async def in_use(self) -> list[str]:
        """The queues with such calls, or with a lease that was never released."""
        query = "SELECT name FROM call_queues WHERE active > 0 OR lease_end > 0"
        return [name for (name,) in await self._rows(self._reads, query)]

    async def take(self, name: str, *, force: bool = False) -> int | None:
        return await self._write(name, partial(Queue.take, force=force))

    async def release(self, name: str, lease: int) -> None:
        await self._write(name, lambda queue: queue.release(lease))

    async def advance(self, name: str, lease: int, work: Round) -> Progress:
        return await self._write(name, lambda queue: queue.advance(lease, work))

    async def running_calls(self, queue: str) -> list[Record]:
        query = f"{tables.SUMMARY} WHERE queue = ? AND phase = ?"
        rows = await self._rows(self._reads, query, queue, CallPhase.RUNNING.value)
        return list(map(Record._make, rows))

    async def count_due(self, queue: str) -> int:
        """The calls that wait only for a Run. It stops counting where no Function could keep up."""
        due = f"SELECT 1 FROM calls WHERE queue = ? AND due = 1 LIMIT {_MOST_COUNTED}"
        [(count,)] = await self._rows(self._reads, f"SELECT count(*) FROM ({due}) AS due", queue)
        return int(count)

    async def function_uids(self, queue: str) -> set[str]:
        """The Functions of this name that have queued calls."""
        query = "SELECT DISTINCT function_uid FROM calls WHERE queue = ? AND phase = ?"
        rows = await self._rows(self._lists, query, queue, CallPhase.QUEUED.value)
        return {uid for (uid,) in rows}

    async def cancel_deleted(self, name: str, function_uid: str) -> bool:
        return await self._write(name, lambda queue: queue.cancel_deleted(function_uid))

    async def prune(self) -> None:
        """Deletes the records that are past their retention."""
        query = (
            "SELECT name FROM call_queues WHERE (SELECT min(completion_time) FROM calls "
            "WHERE queue = name AND completion_time IS NOT NULL) < ?"
        )
        oldest = time() - seconds(self.settings.retention)
        for (name,) in await self._rows(self._lists, query, oldest):
            while await self._write(name, Queue.prune):
                pass

    async def _rows(self, batcher: Batcher[Any], query: str, *values: object) -> list[Any]:
        if not self._database.exists:
            return []
        rows: list[Any] = await batcher.submit(lambda connection: connection.execute(query, values))
        return rows

    def _write(
        self, queue: str, change: Callable[[Queue], T], key: str | None = None
    ) -> asyncio.Future[T]:
        return self._writes.submit(_Write(queue, change, key))

    def _commit(self, connection: Connection, writes: list[_Write]) -> list[Any]:
        queues, keys = {each.queue for each in writes}, [each.key for each in writes if each.key]
        try:
            with connection.transaction():
                transaction = tables.Transaction(connection, queues, keys)
                results = [self._apply(transaction, write) for write in writes]
                transaction.finish()
        except StoreUnavailable:
            self._loop.call_soon_threadsafe(self._hear, None)  # It may have been committed.
            raise
        if transaction.topics:
            self._loop.call_soon_threadsafe(self._tell, transaction.topics)
        return results

    def _apply(self, transaction: tables.Transaction, write: _Write) -> Any:
        try:
            return write.change(Queue(transaction, write.queue, self.settings))
        except (Conflict, IdempotencyKeyReused, QueueFull) as refusal:
            return refusal

    def _hear(self, topics: Collection[str] | None) -> None:
        self._tell(dict.fromkeys(self._listeners if topics is None else topics))

    def _tell(self, topics: dict[str, Record | None]) -> None:
        for topic, record in topics.items():
            for listener in self._listeners.get(topic, ()):
                listener(record)


def _read_each(connection: Connection, reads: list[Callable[[Connection], Any]]) -> list[Any]:
    return [read(connection) for read in reads]
