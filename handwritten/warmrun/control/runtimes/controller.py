"""Reconciles each Runtime with its parts."""

import asyncio
import json
import logging
from contextlib import suppress

from warmrun.common.peers import runtime_peer
from warmrun.common.tasks import running
from warmrun.control.runtimes import parts
from warmrun.control.runtimes.certificates import Certificates
from warmrun.control.runtimes.metadata import identity_secret_name, part_name
from warmrun.control.runtimes.namespaces import ServedNamespace
from warmrun.store.informer import Key, key_of
from warmrun.store.interface import Document
from warmrun.store.kinds import SERVICE
from warmrun.store.kubernetes.operator import run_operator
from warmrun.store.kubernetes.store import KubernetesStore
from warmrun.store.workqueue import WorkQueue
from warmrun_api import names
from warmrun_api.conditions import with_condition
from warmrun_api.errors import Forbidden, InvalidRequest, NotFound, WarmrunError
from warmrun_api.models import Runtime, RuntimeReason, RuntimeStatus
from warmrun_api.resources import RUNTIME, Kind
from warmrun_api.settings import ControllerSettings

logger = logging.getLogger(__name__)

# Nothing watches the lesser parts, or the Secrets of the chart's namespace.
_RESYNC_SECONDS = 300
_TRUST_SECONDS = 20
_SWEEP_SECONDS = 60
_RETRY_SECONDS = 1


class RuntimeController:
    def __init__(self, store: KubernetesStore, home: str, settings: ControllerSettings) -> None:
        self.certificates = Certificates(store, home, settings)
        self.trusted = asyncio.Event()
        self._store = store
        self._home = home
        self._settings = settings
        self._known: dict[Key, str | None] = {}  # The version that was last reconciled.
        self._runtimes = WorkQueue(self._reconcile)
        self._provisions = WorkQueue(self._provision)
        self._served = {
            name: ServedNamespace(
                store, name, runtime_affected=self._notice, provision_needed=self._provisions.add
            )
            for name in settings.namespaces
        }

    async def run(self) -> None:
        informers = [i for served in self._served.values() for i in served.informers.values()]
        async with running(
            run_operator(self._store.api, RUNTIME, None, self._notice),
            self._sweep(),
            self._keep_trust(),
            *(informer.run() for informer in informers),
        ):
            await self.trusted.wait()
            async with running(self._provisions.run()):
                await self._runtimes.run()

    def _notice(self, namespace: str, name: str) -> None:
        self._runtimes.add((namespace, name))

    async def _sweep(self) -> None:
        """Finds what kopf has missed: its watch stays silent after etcd is restored."""
        while True:
            await asyncio.sleep(_SWEEP_SECONDS)
            try:
                listing = await self._store.metadata_only().list(RUNTIME, None)
            except WarmrunError as error:
                logger.warning("Cannot list Runtimes: %s", error)
                continue
            found = {key_of(each): each["metadata"]["resourceVersion"] for each in listing.items}
            for key, _ in found.items() ^ self._known.items():
                self._runtimes.add(key)

    async def _keep_trust(self) -> None:
        spread = None
        while True:
            try:
                await self.certificates.refresh()
            except (WarmrunError, ValueError) as error:
                logger.warning(
                    "Cannot renew certificates from %s: %s", names.AUTHORITY_SECRET, error
                )
                await asyncio.sleep(_RETRY_SECONDS)
                continue
            self.trusted.set()
            if spread != self.certificates.trust:
                spread = self.certificates.trust
                for namespace in self._served:
                    self._provisions.add(namespace)
                for key in self._known:
                    self._runtimes.add(key)
            await asyncio.sleep(min(_TRUST_SECONDS, self.certificates.check_seconds))

    async def _provision(self, namespace: str) -> None:
        runtimes = json.loads(self._settings.runtimes)
        await self._served[namespace].provision(self.certificates.trust.callers, runtimes)

    async def _reconcile(self, key: Key) -> None:
        namespace, _ = key
        served = self._served.get(namespace)
        try:
            runtime = Runtime.model_validate(await self._store.get(RUNTIME, *key))
        except NotFound:
            self._known.pop(key, None)
            if served:
                self._provisions.add(namespace)  # It may have been one of the chart's.
            return
        self._known[key] = runtime.metadata.resource_version
        self._runtimes.add_after(key, min(_RESYNC_SECONDS, self.certificates.check_seconds))
        if runtime.metadata.deletion_timestamp:
            return
        if served is None:
            message = f"Add {namespace} to the chart's `namespaces` value."
            await self._report(runtime, RuntimeReason.NAMESPACE_NOT_SERVED, message)
        elif not served.synced:
            self._runtimes.add_after(key, _RETRY_SECONDS)
        else:
            await self._converge(runtime, served)

    async def _converge(self, runtime: Runtime, served: ServedNamespace) -> None:
        try:
            deployment = await self._apply_parts(runtime, served)
        except (InvalidRequest, Forbidden) as refusal:
            await self._report(runtime, RuntimeReason.REFUSED, str(refusal))
            return
        status = deployment.get("status", {})
        ready = status.get("readyReplicas", 0)
        reason = RuntimeReason.PODS_READY if ready else RuntimeReason.NO_READY_POD
        message = " ".join(
            [f"{ready} of {runtime.spec.replicas} Pods are ready.", *_troubles(status)]
        )
        await self._report(runtime, reason, message, ready)

    async def _apply_parts(self, runtime: Runtime, served: ServedNamespace) -> Document:
        """Returns the Deployment, which comes last so that its Pods find all else in place."""
        namespace, name = runtime.metadata.namespace, runtime.metadata.name
        wanted = parts.Parts(runtime, self._settings)
        deployment = wanted.deployment()
        documents = [
            (SERVICE, wanted.service()),
            (parts.BUDGET, wanted.budget()),
            *wanted.rights(served.pods_of(name), served.granted_to(name)),
        ]
        if not served.has_deployment(name):
            for kind in (parts.DEPLOYMENT, parts.NETWORK_POLICY, *dict(documents)):
                await self._refuse_to_take_over(kind, namespace, name)
        if self._settings.network_policies:
            documents.append((parts.NETWORK_POLICY, wanted.network_policy(self._home)))
        else:
            with suppress(NotFound):
                await self._store.delete(parts.NETWORK_POLICY, namespace, wanted.name)
        for kind, document in documents:
            await self._store.apply(kind, namespace, document)
        identity = wanted.head() | {"name": identity_secret_name(name)}
        await self.certificates.keep_identity(namespace, identity, runtime_peer(namespace, name))
        return await self._store.apply(parts.DEPLOYMENT, namespace, deployment)

    async def _refuse_to_take_over(self, kind: Kind, namespace: str, runtime: str) -> None:
        with suppress(NotFound):
            found = (await self._store.get(kind, namespace, part_name(runtime)))["metadata"]
            if found.get("labels", {}).get(names.RUNTIME_LABEL) != runtime:
                raise InvalidRequest(
                    f"{kind.name} {found['name']} exists, and is not this Runtime's. Rename either."
                )

    async def _report(
        self, runtime: Runtime, reason: RuntimeReason, message: str, ready: int | None = None
    ) -> None:
        old, meta = runtime.status, runtime.metadata
        holds = reason is RuntimeReason.PODS_READY
        new = RuntimeStatus(
            ready_replicas=old.ready_replicas if ready is None else ready,
            conditions=with_condition(old.conditions, "Ready", holds, reason, message),
        )
        if new.document() != old.document():
            patch = {
                "metadata": {"resourceVersion": meta.resource_version},
                "status": new.document(),
            }
            await self._store.patch_status(RUNTIME, meta.namespace, meta.name, patch)


def _troubles(deployment_status: Document) -> list[str]:
    """Why Pods cannot be made or do not come up, in Kubernetes' words."""
    bad = {("ReplicaFailure", "True"), ("Progressing", "False")}
    conditions = deployment_status.get("conditions", ())
    return [c.get("message", "") for c in conditions if (c["type"], c["status"]) in bad]
