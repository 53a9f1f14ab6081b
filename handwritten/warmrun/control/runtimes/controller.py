"""Reconciles each Runtime with its parts, and then hands it to the controller of its Pods."""

import asyncio
import json
import logging
from contextlib import suppress
from dataclasses import dataclass
from time import monotonic

from warmrun.common.peers import runtime_peer
from warmrun.common.tasks import running
from warmrun.control.runtimes import parts
from warmrun.control.runtimes.certificates import Certificates
from warmrun.control.runtimes.metadata import identity_secret_name, part_name
from warmrun.control.runtimes.namespaces import ServedNamespace
from warmrun.control.runtimes.pod_controller import PodController, Template, Templates
from warmrun.control.runtimes.single_use import single_use_template
from warmrun.control.runtimes.status import Verdict
from warmrun.store.informer import Key, key_of
from warmrun.store.kinds import SERVICE
from warmrun.store.kubernetes.operator import run_operator
from warmrun.store.kubernetes.store import KubernetesStore
from warmrun.store.workqueue import WorkQueue
from warmrun_api import names
from warmrun_api.errors import Forbidden, InvalidRequest, NotFound, WarmrunError
from warmrun_api.models import Runtime, RuntimeReason
from warmrun_api.resources import RUNTIME, Kind
from warmrun_api.settings import ControllerSettings

logger = logging.getLogger(__name__)

# Some of a Runtime's objects, and the Secrets of the chart's namespace, are not watched. A periodic
# resync covers them.
_RESYNC_SECONDS = 300
_TRUST_SECONDS = 20
_SWEEP_SECONDS = 60
_RETRY_SECONDS = 1


@dataclass
class _Applied:
    inputs: tuple[object, ...]
    until: float
    outcome: Templates | Verdict | None = None

    @property
    def fresh_for(self) -> float:
        return max(self.until - monotonic(), 0)


class RuntimeController:
    def __init__(
        self,
        store: KubernetesStore,
        home: str,
        settings: ControllerSettings,
        certificates: Certificates,
        pods: PodController,
    ) -> None:
        self.certificates = certificates
        self._pods = pods
        self.trusted = asyncio.Event()
        self._store = store
        self._home = home
        self._settings = settings
        self._known: dict[Key, str | None] = {}  # The version that was last reconciled.
        self._applied: dict[Key, _Applied] = {}
        self._runtimes = WorkQueue(self._reconcile)
        self._provisions = WorkQueue(self._provision)
        self._served = {
            name: ServedNamespace(
                store, name, runtime_affected=self._reapply, provision_needed=self._provisions.add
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

    def _reapply(self, namespace: str, name: str) -> None:
        self._applied.pop((namespace, name), None)
        self._notice(namespace, name)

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
                    self._reapply(*key)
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
            self._applied.pop(key, None)
            self._pods.forget(key)
            if served:
                self._provisions.add(namespace)  # It may have been one of the chart's.
            return
        self._known[key] = runtime.metadata.resource_version
        if runtime.metadata.deletion_timestamp:
            self._pods.forget(key)
        elif served is None:
            message = f"Add {namespace} to the chart's `namespaces` value."
            self._pods.follow(runtime, (RuntimeReason.NAMESPACE_NOT_SERVED, message))
        elif not served.synced:
            self._runtimes.add_after(key, _RETRY_SECONDS)
        else:
            self._pods.follow(runtime, await self._converge(runtime, served))

    async def _converge(self, runtime: Runtime, served: ServedNamespace) -> Templates | Verdict:
        """Most changes of a Runtime are of its status, and leave its parts as they are."""
        meta, key = runtime.metadata, (runtime.metadata.namespace, runtime.metadata.name)
        inputs = meta.uid, meta.generation, runtime.status.wanted_replicas
        applied = self._applied.get(key)
        if not (applied and applied.outcome and applied.inputs == inputs and applied.fresh_for):
            lasts = min(_RESYNC_SECONDS, self.certificates.check_seconds)
            # Store it before applying, so that a change during the apply can invalidate it.
            applied = self._applied[key] = _Applied(inputs, monotonic() + lasts)
            try:
                applied.outcome = await self._apply_parts(runtime, served)
            except (InvalidRequest, Forbidden) as refusal:
                applied.outcome = RuntimeReason.REFUSED, str(refusal)
        self._runtimes.add_after(key, applied.fresh_for)
        assert applied.outcome
        return applied.outcome

    async def _apply_parts(self, runtime: Runtime, served: ServedNamespace) -> Templates:
        """Returns what the Pods are made from. They then find all else in place."""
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
        if served.has_pods_of_deployment(name):  # They are emptied first.
            stored = await self._store.get(parts.DEPLOYMENT, namespace, wanted.name)
        else:
            stored = await self._store.apply(parts.DEPLOYMENT, namespace, deployment)
        templates = deployment["spec"]["template"], single_use_template(runtime, self._settings)
        return Templates(*(Template(parts.with_restart(each, stored)) for each in templates))

    async def _refuse_to_take_over(self, kind: Kind, namespace: str, runtime: str) -> None:
        with suppress(NotFound):
            found = (await self._store.get(kind, namespace, part_name(runtime)))["metadata"]
            if found.get("labels", {}).get(names.RUNTIME_LABEL) != runtime:
                raise InvalidRequest(
                    f"{kind.name} {found['name']} exists, and is not this Runtime's. Rename either."
                )
