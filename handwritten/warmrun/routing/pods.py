"""The gateway's `Dataplane` on a cluster: the ready endpoints of each Runtime's Service."""

import asyncio
import logging
import random
from collections.abc import AsyncGenerator, Coroutine
from contextlib import AsyncExitStack
from dataclasses import dataclass
from typing import Self

from warmrun.common.pool_metrics import summed
from warmrun.common.tasks import running
from warmrun.contracts.dataplane import Dataplane, LogQuery
from warmrun.contracts.invoker import Call, Reply, Stream, Target
from warmrun.contracts.spawned import AttemptReport, AttemptRequest
from warmrun.store.informer import Informer
from warmrun.store.interface import Document, Store
from warmrun.store.kinds import ENDPOINT_SLICE, SERVICE_NAME_LABEL
from warmrun.transport.connections.peers import Peers
from warmrun_api.errors import ConnectionLost, OwnerUnreachable
from warmrun_api.models import LogLine, RuntimeMetrics
from warmrun_api.names import RUNTIME_LABEL, RUNTIME_PREFIX

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Slice:
    namespace: str
    runtime: str
    # The addresses of its ready endpoints, by Pod UID.
    hosts: dict[str, str]
    # Those of all its endpoints. A Pod that is unready or going still has its spawned calls.
    all_hosts: dict[str, str]
    # Those of the Pods that are being deleted, and still pass their readiness probes.
    evicted: dict[str, str]

    @classmethod
    def of(cls, document: Document) -> "_Slice":
        metadata = document["metadata"]
        runtime = metadata["labels"][RUNTIME_LABEL]
        ours = metadata["labels"].get(SERVICE_NAME_LABEL) == RUNTIME_PREFIX + runtime
        endpoints = {
            pod_uid: endpoint
            for endpoint in document.get("endpoints") or ()
            if ours and (pod_uid := endpoint.get("targetRef", {}).get("uid"))
            if endpoint.get("addresses")
        }
        all_hosts = {pod_uid: endpoint["addresses"][0] for pod_uid, endpoint in endpoints.items()}
        hosts = {
            pod_uid: host
            for pod_uid, host in all_hosts.items()
            if endpoints[pod_uid].get("conditions", {}).get("ready", True)
        }
        evicted = {
            pod_uid: host
            for pod_uid, host in all_hosts.items()
            if pod_uid not in hosts and endpoints[pod_uid]["conditions"].get("serving")
        }
        return cls(metadata["namespace"], runtime, hosts, all_hosts, evicted)


class RuntimePods:
    """An endpoint that leaves is sent nothing new. Its calls in flight go on."""

    def __init__(self, store: Store, peers: Peers) -> None:
        self._peers = peers
        self._slices = Informer(store, ENDPOINT_SLICE, _Slice.of, selector=RUNTIME_LABEL)
        self._slices.subscribe(self._update)
        self._hosts: dict[tuple[str, str], dict[str, str]] = {}
        self._all_hosts: dict[str, str] = {}
        self._evicted: dict[str, str] = {}

    async def __aenter__(self) -> Self:
        self._loops = AsyncExitStack()
        await self._loops.enter_async_context(running(self._slices.run()))
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._loops.aclose()

    @property
    def ready(self) -> bool:
        return self._slices.synced.is_set()

    def invoke(self, call: Call) -> Coroutine[None, None, Reply | Stream]:
        target = call.target
        # A Function's Run serves on an evicted Pod until its successor is Ready.
        if self._evicted and call.function and (host := self._evicted.get(target.pod_uid)):
            return self._peers.at(host, target.namespace, target.runtime).invoke(call)
        return self._towards(target).invoke(call)

    def spawned(self, request: AttemptRequest) -> Coroutine[None, None, AttemptReport]:
        target = request.call.target
        if (host := self._all_hosts.get(target.pod_uid)) is None:
            raise OwnerUnreachable(f"the Pod of Run {target.name} is no endpoint of its Runtime")
        return self._peers.at(host, target.namespace, target.runtime).spawned(request)

    def logs(self, target: Target, query: LogQuery, token: str) -> AsyncGenerator[LogLine, None]:
        return self._towards(target).logs(target, query, token)

    async def metrics(self, namespace: str, token: str) -> RuntimeMetrics:
        """The sum over the namespace's Pods that answer."""
        asked = [
            self._metrics_of(host, namespace, runtime, token)
            for (each_namespace, runtime), hosts in self._hosts.items()
            if each_namespace == namespace
            for host in hosts.values()
        ]
        return summed([answer for answer in await asyncio.gather(*asked) if answer])

    async def _metrics_of(
        self, host: str, namespace: str, runtime: str, token: str
    ) -> RuntimeMetrics | None:
        try:
            return await self._peers.at(host, namespace, runtime).metrics(namespace, token)
        except (OwnerUnreachable, ConnectionLost) as error:
            log.warning("A Pod's metrics are left out: %s", error, extra={"runtime": runtime})
            return None

    def _towards(self, target: Target) -> Dataplane:
        """The owner if it is ready, and else any ready Pod, which may know better."""
        hosts = self._hosts.get((target.namespace, target.runtime))
        if not hosts:
            raise OwnerUnreachable(f"Runtime {target.runtime} has no ready Pod")
        host = hosts.get(target.pod_uid) or random.choice(list(hosts.values()))
        return self._peers.at(host, target.namespace, target.runtime)

    def _update(self, old: _Slice | None, new: _Slice | None) -> None:
        self._all_hosts = {
            pod_uid: host
            for each in self._slices.items.values()
            for pod_uid, host in each.all_hosts.items()
        }
        self._evicted = {
            pod_uid: host
            for each in self._slices.items.values()
            for pod_uid, host in each.evicted.items()
        }
        for key in {(each.namespace, each.runtime) for each in (old, new) if each}:
            hosts = {
                pod_uid: host
                for each in self._slices.items.values()
                if (each.namespace, each.runtime) == key
                for pod_uid, host in each.hosts.items()
            }
            if hosts:
                self._hosts[key] = hosts
            else:
                self._hosts.pop(key, None)
