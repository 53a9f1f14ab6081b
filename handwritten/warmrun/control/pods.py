"""The Runtime Pods that control knows, and how long each has been silent."""

import asyncio
import logging
from collections import Counter, defaultdict
from collections.abc import Callable

from warmrun.control.index import RunIndex
from warmrun.store.informer import Informer
from warmrun.store.interface import Store
from warmrun.store.kinds import POD
from warmrun.store.pods import RuntimePod
from warmrun.store.runs import Runs
from warmrun_api import limits
from warmrun_api.errors import Conflict, NotFound, WarmrunError
from warmrun_api.models import PodRole, Run
from warmrun_api.names import RUNTIME_LABEL, USED_BY_LABEL

log = logging.getLogger(__name__)

RuntimeKey = tuple[str, str]  # namespace and name


class Pods:
    def __init__(self, store: Store, runs: Runs) -> None:
        self._store = store
        self._runs = RunIndex(runs, lambda run: run.status.assigned_pod_uid)
        self.informer = Informer(store, POD, RuntimePod.parse, selector=RUNTIME_LABEL)
        self.informer.subscribe(self._index)
        self._by_runtime: defaultdict[RuntimeKey, dict[str, RuntimePod]] = defaultdict(dict)
        self._quiet_rounds: Counter[str] = Counter()
        self._listeners: list[Callable[[RuntimePod], None]] = []

    def subscribe(self, listener: Callable[[RuntimePod], None]) -> None:
        """Tells it of each Pod that came, went, changed or turned stale."""
        self._listeners.append(listener)

    def on_loss(self, listener: Callable[[Run], None]) -> None:
        """Tells it of each Run whose Pod is going or gone, whenever that Pod changes."""

        def tell_of_runs(pod: RuntimePod) -> None:
            if pod.deleting or pod.uid not in self._by_runtime[pod.namespace, pod.runtime]:
                for run in self._runs[pod.uid]:
                    listener(run)

        self.subscribe(tell_of_runs)

    def on_role_change(self, listener: Callable[[Run], None]) -> None:
        """Tells it of each Run whose Pod begins or ceases to be emptied."""

        def tell_of_runs(old: RuntimePod | None, new: RuntimePod | None) -> None:
            if old and new and old.role != new.role and PodRole.EMPTYING in (old.role, new.role):
                for run in self._runs[new.uid]:
                    listener(run)

        self.informer.subscribe(tell_of_runs)

    def of(self, runtime: RuntimeKey) -> list[RuntimePod]:
        return list(self._by_runtime.get(runtime, {}).values())

    def holding(self, run: Run) -> RuntimePod | None:
        pods = self._by_runtime.get((run.metadata.namespace, run.spec.runtime), {})
        return pods.get(run.status.assigned_pod_uid or "")

    def keeps(self, run: Run) -> bool:
        """Whether the Run has a Pod that is not being deleted."""
        pod = self.holding(run)
        return pod is not None and not pod.deleting

    def serves(self, run: Run) -> bool:
        """Whether the Run has a Pod that takes calls. An evicted one does while it is healthy."""
        pod = self.holding(run)
        return pod is not None and (not pod.deleting or (pod.ready and not self.is_stale(pod)))

    def is_leaving(self, run: Run) -> bool:
        """Whether the Run's Pod is evicted, or is being emptied."""
        pod = self.holding(run)
        return pod is not None and (pod.deleting or pod.role == PodRole.EMPTYING)

    def schedulable(self, runtime: RuntimeKey) -> list[RuntimePod]:
        return [
            pod
            for pod in self._by_runtime.get(runtime, {}).values()
            if pod.ready
            and not pod.deleting
            and pod.role != PodRole.EMPTYING
            and self._silence(pod) < limits.SCHEDULABLE_HEARTBEAT_SECONDS
        ]

    async def give(self, pod: RuntimePod, run: Run) -> bool:
        """Marks a single-use Pod as the Run's, for good. False if it is another's, or going."""
        name = pod.namespace, pod.name
        while True:
            try:
                document = await self._store.get(POD, *name)
                meta = document["metadata"]
                if USED_BY_LABEL not in meta["labels"] and meta["uid"] == pod.uid:
                    mark = {"labels": {USED_BY_LABEL: run.metadata.uid}}
                    patch = {"metadata": mark | {"resourceVersion": meta["resourceVersion"]}}
                    document = await self._store.patch(POD, *name, patch)
            except NotFound:
                return False
            except Conflict:  # Most likely with a heartbeat.
                continue
            self.informer.remember(document)
            now = RuntimePod.parse(document)
            return now is not None and now.used_by == run.metadata.uid and not now.deleting

    def is_stale(self, pod: RuntimePod) -> bool:
        return self._silence(pod) >= limits.STALE_HEARTBEAT_SECONDS

    async def watch_heartbeats(self) -> None:
        """Ages heartbeats in rounds, so that a paused controller never makes a Pod look dead."""
        while True:
            await asyncio.sleep(limits.HEARTBEAT_SECONDS)
            beating = [pod for pod in self.informer.items.values() if pod.heartbeat]
            await asyncio.gather(*map(self._count_round, beating))

    def _silence(self, pod: RuntimePod) -> int:
        # The first round began before the last heartbeat.
        return max(self._quiet_rounds[pod.uid] - 1, 0) * limits.HEARTBEAT_SECONDS

    async def _count_round(self, pod: RuntimePod) -> None:
        try:
            if self._silence(pod) and not await self._is_provably_silent(pod):
                del self._quiet_rounds[pod.uid]
                return
            self._quiet_rounds[pod.uid] += 1
            if self.is_stale(pod):
                self._tell(pod)
                if not pod.deleting:
                    log.warning("Deleting Pod %s/%s: no heartbeat", pod.namespace, pod.name)
                    await self._store.delete(POD, pod.namespace, pod.name, pod.uid)
        except WarmrunError as error:
            # While the API server is away, no Pod can send a heartbeat.
            del self._quiet_rounds[pod.uid]
            log.warning("Cannot check Pod %s/%s: %s", pod.namespace, pod.name, error)

    async def _is_provably_silent(self, pod: RuntimePod) -> bool:
        """Asks the API server itself, since it may be our watch that has gone quiet."""
        rounds = self._quiet_rounds[pod.uid]
        fresh = RuntimePod.parse(await self._store.get(POD, pod.namespace, pod.name))
        unchanged = fresh is not None and fresh.heartbeat == pod.heartbeat
        return unchanged and self._quiet_rounds[pod.uid] == rounds

    def _index(self, old: RuntimePod | None, new: RuntimePod | None) -> None:
        if old:
            del self._by_runtime[old.namespace, old.runtime][old.uid]
            if new is None or new.heartbeat != old.heartbeat:
                del self._quiet_rounds[old.uid]
        if new:
            self._by_runtime[new.namespace, new.runtime][new.uid] = new
        if pod := new or old:
            self._tell(pod)

    def _tell(self, pod: RuntimePod) -> None:
        for listener in self._listeners:
            listener(pod)
