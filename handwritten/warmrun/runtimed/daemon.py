"""runtimed, put together."""

import asyncio
from collections.abc import AsyncIterator, Collection
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path

from warmrun.common.endpoints import Endpoints
from warmrun.common.tasks import running
from warmrun.contracts.runtime_server import RuntimeServer
from warmrun.runtimed.attempt import Services
from warmrun.runtimed.cores import Cores
from warmrun.runtimed.directory import Dialer, Directory
from warmrun.runtimed.dispatcher import Dispatcher
from warmrun.runtimed.heartbeat import Heartbeat
from warmrun.runtimed.offline import Offline
from warmrun.runtimed.owner import Owner
from warmrun.runtimed.pacing import Pacer
from warmrun.runtimed.source.workspaces import Workspaces
from warmrun.security.authorizer import Authorizer
from warmrun.store.interface import Store
from warmrun.store.kinds import POD
from warmrun.store.pods import RuntimePod
from warmrun_api.errors import WarmrunError
from warmrun_api.models import HostCapability
from warmrun_api.names import CLEANUP_FINALIZER

# For the writes that follow the grace period.
_LAST_WRITES_SECONDS = 3
_PAUSE_SECONDS = 0.05


class Runtimed:
    """Serve `dispatcher` to the gateway and to peers, whom `dial` reaches.

    `heartbeats` sends them, and starts no call without one. `reporter` names us in Events.
    """

    def __init__(
        self,
        *,
        store: Store,
        pod: RuntimePod,
        server: RuntimeServer,
        workspace_root: Path,
        authorizer: Authorizer,
        endpoints: Endpoints,
        heartbeats: bool,
        host_capabilities: Collection[HostCapability] = (),
        pacer: Pacer | None = None,
        dial: Dialer | None = None,
        reporter: str | None = None,
    ) -> None:
        self._store, self._pod, self._server = store, pod, server
        self._heartbeat = Heartbeat(store, pod, server) if heartbeats else None
        self._may_dispatch = self._heartbeat.is_fresh if self._heartbeat else lambda: True
        self._working = False
        self.directory = Directory(store, pod, dial, reporter)
        offline = Offline(store, self.directory, endpoints.gateway_url) if pod.single_use else None
        pacer = pacer or Pacer(Cores())
        services = Services(store, server, Workspaces(workspace_root), pacer, offline)
        self._owner = Owner(self.directory.runs, pod, services, endpoints)
        self.dispatcher = Dispatcher(
            directory=self.directory,
            attempts=self._owner.attempts,
            server=server,
            authorizer=authorizer,
            may_dispatch=self._may_dispatch,
            identifies=HostCapability.USER_INFO in host_capabilities,
        )

    @property
    def ready(self) -> bool:
        advertised = self._heartbeat is None or self._heartbeat.is_current()
        return self._working and self._may_dispatch() and advertised

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Leaving the block lets go of nothing, so that a restart finds every Run in place."""
        runs, pods, attempts = self.directory.runs, self.directory.pods, self._owner.attempts
        beats = [self._heartbeat.run()] if self._heartbeat else []
        async with running(runs.run(), pods.run(), *beats), AsyncExitStack() as stack:
            await runs.synced.wait()
            await pods.synced.wait()
            stack.push_async_callback(attempts.abandon)
            self._owner.inherit()
            await attempts.sweep()
            async with running(self._owner.queue.run(), self._follow_server()):
                self._working = True
                yield

    async def restored(self) -> None:
        """Returns once each function that was Ready before a restart has had one try to load."""
        while any(map(self._owner.is_restoring, self.directory.runs.items.values())):
            await asyncio.sleep(_PAUSE_SECONDS)

    async def drain(self, grace: float) -> None:
        """If the Pod is being deleted, lets go of its Runs within `grace` seconds and a moment."""
        self._working = False
        with suppress(TimeoutError):
            async with asyncio.timeout(grace + _LAST_WRITES_SECONDS):
                if await self._is_deleted():
                    self._owner.leave(grace)
                    while self._holds_a_finalizer():
                        await asyncio.sleep(_PAUSE_SECONDS)

    async def _is_deleted(self) -> bool:
        """A container can also be stopped on its own, and is then started again."""
        try:
            document = await self._store.get(POD, self._pod.namespace, self._pod.name)
        except WarmrunError:
            known = self.directory.pods.items.get((self._pod.namespace, self._pod.name))
            return known is None or known.deleting
        return "deletionTimestamp" in document["metadata"]

    def _holds_a_finalizer(self) -> bool:
        return any(
            self._owner.is_mine(run) and CLEANUP_FINALIZER in run.metadata.finalizers
            for run in self.directory.runs.items.values()
        )

    async def _follow_server(self) -> None:
        while True:
            await self._server.disturbed()
            self._owner.attempts.recheck()
