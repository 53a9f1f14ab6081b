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
from warmrun.runtimed.eviction import Eviction, grace_of
from warmrun.runtimed.heartbeat import Heartbeat
from warmrun.runtimed.offline import Offline
from warmrun.runtimed.owner import Owner
from warmrun.runtimed.pacing import Pacer
from warmrun.runtimed.source.workspaces import Workspaces
from warmrun.security.authorizer import Authorizer
from warmrun.store.events import Events
from warmrun.store.interface import Store
from warmrun.store.kinds import NAMESPACE, POD
from warmrun.store.pods import RuntimePod
from warmrun_api.errors import NotFound, WarmrunError
from warmrun_api.limits import LONGEST_DRAIN_SECONDS
from warmrun_api.models import HostCapability
from warmrun_api.names import CLEANUP_FINALIZER
from warmrun_api.resources import RUNTIME

# For the writes that follow the grace period.
_LAST_WRITES_SECONDS = 3
_PAUSE_SECONDS = 0.05
_RUNTIME_CHECK_SECONDS = 2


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
        self._events = Events(store, reporter)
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

    async def drain(self, grace: float | None = None) -> None:
        """If the Pod is being deleted, lets go of its Runs within `grace` seconds and a moment.

        By default that is what the deletion allows. Until then it stays ready, and so gets calls.
        """
        if (allowed := await self._grace_of_deletion()) is not None:
            grace = allowed if grace is None else grace
            eviction = Eviction(self._pod.name, grace, self._events)
            self._owner.leave(eviction)
            with suppress(TimeoutError):
                async with (
                    asyncio.timeout(grace + _LAST_WRITES_SECONDS),
                    running(self._follow_runtime(eviction)),
                ):
                    while self._holds_a_finalizer():
                        await asyncio.sleep(_PAUSE_SECONDS)
        self._working = False

    async def _grace_of_deletion(self) -> float | None:
        """None if only this container is being stopped. It is then started again."""
        try:
            document = await self._store.get(POD, self._pod.namespace, self._pod.name)
        except WarmrunError:
            known = self.directory.pods.items.get((self._pod.namespace, self._pod.name))
            return LONGEST_DRAIN_SECONDS if known is None or known.deleting else None
        return grace_of(document) if "deletionTimestamp" in document["metadata"] else None

    async def _follow_runtime(self, eviction: Eviction) -> None:
        """Once the Runtime or its namespace is going, no successor is worth waiting for."""
        while not (await self._runtime_is_going() or await self._namespace_is_going()):
            await asyncio.sleep(_RUNTIME_CHECK_SECONDS)
        eviction.expects_successors = False
        self._owner.leave(eviction)
        await asyncio.Future()

    async def _runtime_is_going(self) -> bool:
        try:
            runtime = await self._store.get(RUNTIME, self._pod.namespace, self._pod.runtime)
        except WarmrunError as error:
            return isinstance(error, NotFound)
        return "deletionTimestamp" in runtime["metadata"]

    async def _namespace_is_going(self) -> bool:
        """Kubernetes deletes a namespace's Pods first, and its Runtimes only after those."""
        try:
            namespace = await self._store.get(NAMESPACE, None, self._pod.namespace)
        except WarmrunError:
            return False
        return "deletionTimestamp" in namespace["metadata"]

    def _holds_a_finalizer(self) -> bool:
        return any(
            self._owner.is_mine(run) and CLEANUP_FINALIZER in run.metadata.finalizers
            for run in self.directory.runs.items.values()
        )

    async def _follow_server(self) -> None:
        while True:
            await self._server.disturbed()
            self._owner.attempts.recheck()
