"""One try of one Run on this Pod. It works in the background; the owner reads how it stands."""

import asyncio
import logging
import time
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeVar

from warmrun.common.tasks import spawn, stop
from warmrun.contracts.runtime_server import RuntimeServer, Workload
from warmrun.runtimed.environment import Environment, environment_of
from warmrun.runtimed.failure import Failure
from warmrun.runtimed.offline import Offline
from warmrun.runtimed.pacing import Pacer
from warmrun.runtimed.source.revisions import with_stored_source
from warmrun.runtimed.source.workspaces import Workspaces
from warmrun.store.interface import Store
from warmrun_api.errors import ConnectionLost, OwnerUnreachable, WarmrunError
from warmrun_api.limits import RUNTIME_SERVER_WAIT_SECONDS
from warmrun_api.models import Run, RunReason

log = logging.getLogger(__name__)

T = TypeVar("T")

SERVER_AWAY: tuple[type[WarmrunError], ...] = (OwnerUnreachable, ConnectionLost)
_PAUSE_SECONDS = 0.1


@dataclass(frozen=True)
class Services:
    """What an attempt works with."""

    store: Store
    server: RuntimeServer
    workspaces: Workspaces
    pacer: Pacer
    # Only in a single-use Pod. Elsewhere the Runtime Server turns a Run's network off.
    offline: Offline | None = None


class Attempt(ABC):
    def __init__(self, run: Run, services: Services, changed: Callable[[], None]) -> None:
        self.run = run
        self.number = run.status.attempt
        self.progress = ""
        self.failure: Failure | None = None
        self._services, self._changed = services, changed
        self._environment = Environment()
        self._stopped = False
        self.task = spawn(self._try())

    def update(self, run: Run) -> None:
        self.run = run

    async def stop(self, drain_seconds: float) -> None:
        """Leaves nothing of the attempt in the Runtime Server. It may be called again."""
        await stop([self.task])
        if not self._stopped:
            await self._release(drain_seconds)
            self._stopped = True

    @abstractmethod
    async def _work(self) -> None:
        """Raises `Failure`, unless it succeeds."""

    @abstractmethod
    async def _release(self, drain_seconds: float) -> None: ...

    async def _try(self) -> None:
        try:
            await self._work()
        except Exception as error:
            self.failure = self._failure_of(error)
        self._changed()

    def _failure_of(self, error: Exception) -> Failure:
        """The error as it may go into the Run's status."""
        masked = self._environment.masked
        if isinstance(error, Failure):
            return Failure(error.reason, masked(error.message), error.exit_code)
        if isinstance(error, WarmrunError):
            return Failure(RunReason.RUNTIME_EXECUTE, masked(error.detail))
        about = {"runtime": self.run.spec.runtime, "run_uid": self.run.metadata.uid}
        log.error("An attempt broke", exc_info=error, extra=about)
        return Failure(RunReason.RUNTIME_EXECUTE, masked(f"A fault in warmrun: {error!r}"))

    def _report(self, progress: str) -> None:
        self.progress = self._environment.masked(progress)
        self._changed()

    async def _prepare(self) -> Workload:
        self._environment = await environment_of(self.run, self._services.store)
        run, workspaces = self.run, self._services.workspaces
        if run.spec.source_revision and not workspaces.has(run):
            run = await with_stored_source(run, self._services.store)
        return Workload(
            run_uid=self.run.metadata.uid,
            namespace=self.run.metadata.namespace,
            run_name=self.run.metadata.name,
            working_dir=await workspaces.prepare(run, self._report),
            env=self._environment.values,
            secret_variables=tuple(self._environment.secret_variables),
        )


async def retry_while_away(
    request: Callable[[], Awaitable[T]], despite: tuple[type[WarmrunError], ...] = SERVER_AWAY
) -> T:
    """Repeats a request to a Runtime Server that is restarting."""
    deadline = None
    while True:
        began = time.monotonic()
        try:
            return await request()
        except despite:
            # If a request stayed open that long, the server was up meanwhile, so restart the
            # deadline.
            if deadline is None or time.monotonic() - began > RUNTIME_SERVER_WAIT_SECONDS:
                deadline = time.monotonic() + RUNTIME_SERVER_WAIT_SECONDS
            if time.monotonic() > deadline:
                raise
        await asyncio.sleep(_PAUSE_SECONDS)
