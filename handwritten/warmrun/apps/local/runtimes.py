"""The local Runtimes. Each is one stored Pod that never goes stale and keeps its UID."""

from collections.abc import AsyncGenerator, Collection, Coroutine, Mapping

from warmrun.common.pool_metrics import summed
from warmrun.contracts.dataplane import Dataplane, LogQuery
from warmrun.contracts.features import OWN_FEATURES
from warmrun.contracts.invoker import Call, Reply, Stream, Target
from warmrun.contracts.spawned import AttemptReport, AttemptRequest
from warmrun.pool.memory import Memory
from warmrun.store.interface import Document, Store
from warmrun.store.kinds import POD
from warmrun.store.pods import RuntimePod, heartbeat_condition, pod_labels
from warmrun_api import names
from warmrun_api.conditions import with_condition
from warmrun_api.errors import NotFound, OwnerUnreachable
from warmrun_api.limits import LOCAL_RUNS_PER_POD
from warmrun_api.models import HostCapability, Language, LogLine, RuntimeMetrics, RuntimeStatus
from warmrun_api.resources import RUNTIME, Kind

NAMESPACE = "default"


async def ensure_runtime(
    store: Store, language: Language, capabilities: Collection[HostCapability]
) -> RuntimePod:
    name = language.value
    capacity = {
        names.RUNS_RESOURCE: str(LOCAL_RUNS_PER_POD),
        names.MEMORY_RESOURCE: f"{Memory().total() >> 20}Mi",
    }
    # Clients of release 5afa502 read this object, and refuse a capability that they do not know.
    listed = set(capabilities) - {HostCapability.INVOKE}
    spec = {
        "builtin": name,
        "capacity": {"resources": capacity},
        "hostCapabilities": sorted(capability.value for capability in listed),
        "template": {"spec": {"containers": [{"name": "runtime", "image": "local"}]}},
    }
    ready = with_condition([], "Ready", True, "Local")
    status = RuntimeStatus(
        wanted_replicas=1, replicas=1, ready_replicas=1, updated_replicas=1, conditions=ready
    ).document()
    await _ensure(store, RUNTIME, {"metadata": {"name": name}, "spec": spec}, status)

    metadata = {
        "name": f"{names.RUNTIME_PREFIX}{name}-local",
        "labels": pod_labels(name),
        "annotations": {names.CAPACITY_ANNOTATION_PREFIX + key: capacity[key] for key in capacity},
    }
    conditions = [{"type": "Ready", "status": "True"}, heartbeat_condition(OWN_FEATURES)]
    stored = await _ensure(store, POD, {"metadata": metadata}, {"conditions": conditions})
    pod = RuntimePod.parse(stored)
    assert pod is not None
    return pod


async def _ensure(store: Store, kind: Kind, document: Document, status: Document) -> Document:
    name = document["metadata"]["name"]
    try:
        await store.patch(kind, NAMESPACE, name, document)
    except NotFound:
        header = {"apiVersion": kind.api_version, "kind": kind.name}
        await store.create(kind, NAMESPACE, header | document)
    return await store.patch_status(kind, NAMESPACE, name, {"status": status})


class LocalRuntimes:
    """The gateway's way to each local runtimed: a plain call."""

    def __init__(self, dataplanes: Mapping[str, Dataplane]) -> None:
        self._dataplanes = dataplanes

    def invoke(self, call: Call) -> Coroutine[None, None, Reply | Stream]:
        return self._of(call.target).invoke(call)

    def spawned(self, request: AttemptRequest) -> Coroutine[None, None, AttemptReport]:
        return self._of(request.call.target).spawned(request)

    def logs(self, target: Target, query: LogQuery, token: str) -> AsyncGenerator[LogLine, None]:
        return self._of(target).logs(target, query, token)

    async def metrics(self, namespace: str, token: str) -> RuntimeMetrics:
        dataplanes = self._dataplanes.values() if namespace == NAMESPACE else ()
        return summed([await dataplane.metrics(namespace, token) for dataplane in dataplanes])

    def _of(self, target: Target) -> Dataplane:
        if dataplane := self._dataplanes.get(target.runtime):
            return dataplane
        raise OwnerUnreachable(f"there is no local Runtime {target.runtime}")
