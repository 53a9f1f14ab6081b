"""Finds the queues that have calls and no dispatcher, and gives each a lane."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from warmrun.common.tasks import running, spawn, stop
from warmrun.contracts.spawned import Keeper
from warmrun.contracts.traffic import TrafficSink
from warmrun.durable.lane import Lane
from warmrun.durable.queue import UNHELD
from warmrun.durable.records import Records
from warmrun.formats.durations import seconds
from warmrun.routing.attempts import CallAttempts
from warmrun.routing.directory import Directory
from warmrun.routing.traffic import Reporter
from warmrun.store.interface import Store
from warmrun_api.errors import WarmrunError

log = logging.getLogger(__name__)

# New calls are announced. A lease that runs out is not, and must be looked for.
_SEARCH_SECONDS = 1
_PRUNE_SECONDS = 60
_LAST_WRITES_SECONDS = 2


class Dispatcher:
    """Whoever makes it keeps `directory` current.

    One that is `alone` on its database need not wait for the leases that it held before a restart.
    """

    def __init__(
        self,
        records: Records,
        directory: Directory,
        store: Store,
        keeper: Keeper,
        *,
        alone: bool = False,
        traffic: TrafficSink | None = None,
    ) -> None:
        self._records, self._directory, self._store = records, directory, store
        self._attempts = CallAttempts(directory, keeper)
        self._reporter = Reporter(directory, traffic, is_gateway=False)
        self._alone = alone
        self._lanes: dict[str, tuple[Lane, asyncio.Task[None]]] = {}
        self._news = asyncio.Event()
        self.reaches_database = False

    @asynccontextmanager
    async def running(self, grace: float) -> AsyncIterator[None]:
        """When the block ends, calls get `grace` seconds. The rest stay with their Pods."""
        try:
            with self._records.listening(UNHELD, lambda _: self._news.set()):
                async with running(self._search(), self._prune(), self._reporter.run()):
                    yield
            for lane, _ in self._lanes.values():
                lane.leave(grace)
            if tasks := [task for _, task in self._lanes.values()]:
                await asyncio.wait(tasks, timeout=grace + _LAST_WRITES_SECONDS)
        finally:
            await stop([task for _, task in self._lanes.values()])
            await self._attempts.close()

    async def _search(self) -> None:
        await self._directory.functions.synced.wait()
        await self._directory.runs.synced.wait()
        while True:
            self._news.clear()
            pause = None if self._alone else _SEARCH_SECONDS
            try:
                queues = await (self._records.in_use() if self._alone else self._records.unheld())
                self.reaches_database = True
                for queue in set(queues) - self._lanes.keys():
                    await self._take(queue)
            except WarmrunError as error:
                log.warning("Spawned calls wait: %s", error)
                self.reaches_database, pause = False, _SEARCH_SECONDS
            with suppress(TimeoutError):
                async with asyncio.timeout(pause):
                    await self._news.wait()

    async def _take(self, queue: str) -> None:
        if lease := await self._records.take(queue, force=self._alone):
            lane = Lane(
                queue,
                lease,
                self._records,
                self._attempts,
                self._directory,
                self._store,
                self._reporter,
            )
            self._lanes[queue] = lane, spawn(self._run(queue, lane))

    async def _run(self, queue: str, lane: Lane) -> None:
        try:
            await lane.run()
        except Exception:
            log.exception("Dispatching the calls of Function %s failed, and begins anew", queue)
            await asyncio.sleep(_SEARCH_SECONDS)
        finally:
            del self._lanes[queue]
            self._news.set()

    async def _prune(self) -> None:
        while True:
            await asyncio.sleep(min(_PRUNE_SECONDS, seconds(self._records.settings.retention)))
            try:
                await self._records.prune()
            except WarmrunError as error:
                log.warning("Old call records were not deleted: %s", error)
