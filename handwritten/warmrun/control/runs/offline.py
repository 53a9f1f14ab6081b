"""Gives the Pod of a Run with no network a NetworkPolicy, once its runtimed asks for one."""

from ipaddress import ip_network

from warmrun.store.informer import Key
from warmrun.store.interface import Document, Store
from warmrun.store.kinds import ENDPOINT_SLICE, NETWORK_POLICY, POD, SERVICE_NAME_LABEL
from warmrun.store.runs import Runs, key
from warmrun.store.workqueue import WorkQueue
from warmrun_api import names
from warmrun_api.errors import AlreadyExists
from warmrun_api.machines.run import HOLDING_CAPACITY
from warmrun_api.models import Run

# The API server's addresses can change.
_RESYNC_SECONDS = 15


class OfflinePolicies:
    def __init__(self, store: Store, runs: Runs) -> None:
        self._store, self._runs = store, runs
        self.queue = WorkQueue(self._reconcile)
        runs.subscribe(self._consider)

    def _consider(self, old: Run | None, new: Run | None) -> None:
        if new and _asks(new) and not (old and _asks(old)):
            self.queue.add(key(new))

    async def _reconcile(self, run_key: Key) -> None:
        run = self._runs.items.get(run_key)
        if run is None or not _asks(run):
            return
        api_server = f"{SERVICE_NAME_LABEL}=kubernetes"
        slices = await self._store.list(ENDPOINT_SLICE, "default", api_server)
        policy, namespace = offline_policy(run, slices.items), run.metadata.namespace
        try:
            await self._store.create(NETWORK_POLICY, namespace, policy)
        except AlreadyExists:
            await self._store.patch(NETWORK_POLICY, namespace, policy["metadata"]["name"], policy)
        self.queue.add_after(run_key, _RESYNC_SECONDS)


def offline_policy(run: Run, api_server: list[Document]) -> Document:
    """Lets the Pod connect only to those EndpointSlices, which runtimed needs. Not even to DNS."""
    pod, uid = run.status.assigned_pod, run.status.assigned_pod_uid
    egress = [
        {
            "to": [{"ipBlock": {"cidr": str(ip_network(address))}}],
            "ports": [{"port": port["port"]} for port in each["ports"]],
        }
        for each in api_server
        for endpoint in each.get("endpoints") or ()
        for address in endpoint["addresses"]
    ]
    return {
        "apiVersion": NETWORK_POLICY.api_version,
        "kind": NETWORK_POLICY.name,
        "metadata": {
            "name": f"offline-{uid}",
            "labels": {names.RUNTIME_LABEL: run.spec.runtime},
            # The Pod's, so that it lasts as long as anything that the Run has started.
            "ownerReferences": [
                {"apiVersion": POD.api_version, "kind": POD.name, "name": pod, "uid": uid}
            ],
        },
        "spec": {
            "podSelector": {"matchLabels": {names.USED_BY_LABEL: run.metadata.uid}},
            "policyTypes": ["Egress"],
            "egress": egress,
        },
    }


def _asks(run: Run) -> bool:
    pod_uid = run.metadata.annotations.get(names.OFFLINE_ANNOTATION, "")
    return run.status.phase in HOLDING_CAPACITY and pod_uid == run.status.assigned_pod_uid
