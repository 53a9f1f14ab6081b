"""Proof that a Run's owner can start no further call. Nothing moves a Run without it."""

from typing import NamedTuple

from warmrun.control.pods import Pods
from warmrun.store.interface import Store
from warmrun.store.kinds import ENDPOINT_SLICE, POD, SERVICE_NAME_LABEL
from warmrun.store.pods import RuntimePod
from warmrun_api.errors import NotFound
from warmrun_api.models import Run, RunReason
from warmrun_api.names import CLEANUP_FINALIZER, RUNTIME_PREFIX


class Fence(NamedTuple):
    reason: RunReason
    message: str


class Fences:
    def __init__(self, store: Store, pods: Pods) -> None:
        self._store, self._pods = store, pods

    async def around(self, run: Run) -> Fence | None:
        name, pod = run.status.assigned_pod, self._pods.holding(run)
        if pod is None:
            if await self._is_gone(run):
                return Fence(RunReason.POD_GONE, f"Pod {name} no longer exists")
        elif pod.deleting:
            # An owner adds the finalizer before it starts, and removes it after it has let go.
            if CLEANUP_FINALIZER not in run.metadata.finalizers:
                return Fence(RunReason.POD_TERMINATING, f"Pod {name} is being deleted")
            if self._pods.is_stale(pod) and not await self._is_an_endpoint(pod):
                return Fence(RunReason.POD_UNHEALTHY, f"Pod {name} stopped sending heartbeats")
        return None

    async def _is_gone(self, run: Run) -> bool:
        """Asks the API server itself, since our watch of Pods may be behind that of Runs."""
        try:
            pod = await self._store.get(POD, run.metadata.namespace, run.status.assigned_pod or "")
        except NotFound:
            return True
        return bool(pod["metadata"]["uid"] != run.status.assigned_pod_uid)

    async def _is_an_endpoint(self, pod: RuntimePod) -> bool:
        service = f"{SERVICE_NAME_LABEL}={RUNTIME_PREFIX}{pod.runtime}"
        slices = await self._store.list(ENDPOINT_SLICE, pod.namespace, service)
        return any(
            endpoint.get("targetRef", {}).get("uid") == pod.uid
            and endpoint.get("conditions", {}).get("ready") is not False
            for endpoint_slice in slices.items
            for endpoint in endpoint_slice.get("endpoints") or ()
        )
