"""The reconcilers, put together. Only one plane should run at a time."""

import asyncio
from collections.abc import Iterable
from typing import Any

from warmrun.common.endpoints import Endpoints
from warmrun.common.tasks import running
from warmrun.control.controllers import controllers
from warmrun.control.functions.controller import Functions
from warmrun.control.pods import Pods
from warmrun.control.runs.expiry import Expiry
from warmrun.control.runs.fences import Fences
from warmrun.control.runs.offline import OfflinePolicies
from warmrun.control.runs.recovery import Recovery
from warmrun.control.runs.scheduler import Scheduler
from warmrun.control.runtimes.pod_controller import PodController
from warmrun.control.scaling.traffic import Traffic
from warmrun.store.events import Events
from warmrun.store.informer import Informer
from warmrun.store.interface import Store
from warmrun.store.runs import Runs, without_code


class ControlPlane:
    """`heartbeats` deletes Pods that fall silent. `reporter` names us in Kubernetes Events.

    Secrets and ConfigMaps are watched in `namespaces`, and through `metadata` if that is given.
    `more_pods` says that `pod_controller` will be given the Runtimes, and so can add Pods.
    """

    def __init__(
        self,
        store: Store,
        endpoints: Endpoints,
        *,
        heartbeats: bool,
        more_pods: bool = False,
        reporter: str | None = None,
        metadata: Store | None = None,
        namespaces: Iterable[str | None] = (None,),
    ) -> None:
        self._heartbeats = heartbeats
        runs = Runs(store, without_code, reporter=reporter)
        self._pods = pods = Pods(store, runs)
        self.traffic = Traffic()
        functions = Functions(
            store,
            runs,
            pods,
            endpoints,
            self.traffic,
            Events(store, reporter),
            metadata=metadata or store,
            namespaces=namespaces,
        )
        self._unawaited = functions.value_informers
        self.functions = functions
        self.autoscaler = functions.autoscaler
        others = list(controllers(store, reporter))
        scheduler = Scheduler(runs, pods, more_pods=more_pods)
        self.pod_controller = PodController(store, runs, pods, scheduler, Events(store, reporter))
        self._informers: tuple[Informer[Any], ...] = (
            runs,
            pods.informer,
            *functions.informers,
            *{c.objects for c in others},
        )
        self._queues = (
            scheduler.queue,
            self.pod_controller.queue,
            Recovery(runs, pods, Fences(store, pods)).queue,
            Expiry(store, runs).queue,
            OfflinePolicies(store, runs).queue,
            functions.queue,
            *(controller.queue for controller in others),
        )

    async def run(self) -> None:
        """Runs until it is cancelled. A plane runs once."""
        async with running(*(informer.run() for informer in (*self._informers, *self._unawaited))):
            # With incomplete caches, Pods would look lost and Runs missing.
            for informer in self._informers:
                await informer.synced.wait()
            async with running(*(queue.run() for queue in self._queues)):
                await (self._pods.watch_heartbeats() if self._heartbeats else asyncio.Future())
