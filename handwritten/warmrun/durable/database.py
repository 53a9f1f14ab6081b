"""What call records need of a database, and the thread that keeps it off the event loop."""

import asyncio
import logging
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from time import monotonic
from typing import Any, Generic, Protocol, TypeVar

from warmrun_api.errors import DatabaseUnavailable, Internal, WarmrunError
from warmrun_api.limits import DATABASE_SECONDS

log = logging.getLogger(__name__)

Job = TypeVar("Job")
# Larger groups save little more, and make their first job wait.
_GROUP_JOBS = 256


class Connection(Protocol):
    """Blocks. Statements have `?` for each value, and every failure is a `WarmrunError`."""

    # Ends a SELECT whose rows no other transaction may change.
    for_update: str

    def execute(self, statement: str, values: Sequence[object] = ()) -> list[Any]: ...

    def execute_many(self, statement: str, rows: Sequence[Sequence[object]]) -> None: ...

    def transaction(self) -> AbstractContextManager[None]:
        """Commits to disk when the block ends.

        A failure's type says whether the commit may have happened.
        """

    def announce(self, topics: Collection[str]) -> None:
        """Tells the other programs that listen, once the transaction has committed."""

    def interrupt(self) -> None:
        """From another thread: makes a wait for a server that has stopped answering fail."""

    def close(self) -> None: ...


class Database(Protocol):
    @property
    def exists(self) -> bool:
        """False until the first connection, for a database that is made on demand."""

    def connect(self) -> Connection:
        """Blocks, and brings the tables up to date."""

    async def listen(self, hear: Callable[[Collection[str] | None], None]) -> None:
        """Passes on the topics that other programs announce. None means that some were missed."""


class Batcher(Generic[Job]):
    """Runs jobs on one connection, in a thread. Those that arrive meanwhile form the next group.

    `perform` gives each job's result, or its own refusal. If it raises, the whole group fails.
    """

    def __init__(
        self, database: Database, perform: Callable[[Connection, list[Job]], list[Any]]
    ) -> None:
        self._database = database
        self._perform = perform
        self._connection: Connection | None = None
        self._waiting: list[tuple[Job, asyncio.Future[Any]]] = []
        self._arrived = asyncio.Event()

    def submit(self, job: Job) -> asyncio.Future[Any]:
        """A job that is cancelled before its group begins is left out."""
        future = asyncio.get_running_loop().create_future()
        self._waiting.append((job, future))
        self._arrived.set()
        return future

    async def run(self) -> None:
        thread = ThreadPoolExecutor(1, "call-records")
        try:
            while True:
                await self._arrived.wait()
                group = [each for each in self._waiting[:_GROUP_JOBS] if not each[1].done()]
                del self._waiting[:_GROUP_JOBS]
                if not self._waiting:
                    self._arrived.clear()
                if group:
                    await self._run_group(thread, group)
        finally:
            await asyncio.wrap_future(thread.submit(self._disconnect))
            thread.shutdown(wait=False)

    async def _run_group(
        self, thread: ThreadPoolExecutor, group: list[tuple[Job, asyncio.Future[Any]]]
    ) -> None:
        jobs = [job for job, _ in group]
        loop = asyncio.get_running_loop()
        watchdog = loop.call_later(DATABASE_SECONDS, self._interrupt)
        results = await loop.run_in_executor(thread, self._attempt, jobs)
        watchdog.cancel()
        for (_, future), result in zip(group, results, strict=True):
            if future.done():
                continue
            if isinstance(result, WarmrunError):
                future.set_exception(result)
            else:
                future.set_result(result)

    def _attempt(self, jobs: list[Job]) -> list[Any]:
        reused, began = self._connection is not None, monotonic()
        try:
            self._connection = self._connection or self._database.connect()
            return self._perform(self._connection, jobs)
        except WarmrunError as error:
            failure = error
        except Exception:
            log.exception("A group of reads or writes of call records failed")
            failure = Internal("the call records failed; the server's log has the cause")
        self._disconnect()
        # A connection may have broken while it was idle, as when its server restarted.
        if reused and isinstance(failure, DatabaseUnavailable) and monotonic() - began < 1:
            return self._attempt(jobs)
        return [type(failure)(failure.detail) for _ in jobs]

    def _interrupt(self) -> None:
        if connection := self._connection:
            connection.interrupt()

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None
