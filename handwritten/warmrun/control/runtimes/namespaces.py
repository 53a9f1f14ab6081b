"""What a namespace gets because the chart names it: the gateway's CA, and the built-in Runtimes."""

import hashlib
import json
from collections.abc import Callable

from warmrun.control.runtimes import metadata
from warmrun.control.runtimes.parts import DEPLOYMENT
from warmrun.store.informer import Informer
from warmrun.store.interface import Document
from warmrun.store.kinds import CONFIG_MAP, POD, SECRET
from warmrun.store.kubernetes.store import KubernetesStore
from warmrun_api import names
from warmrun_api.models import ObjectMeta
from warmrun_api.resources import RUNTIME, Kind


class ServedNamespace:
    """Watches only metadata, so the controller holds no value of a user's Secret."""

    def __init__(
        self,
        store: KubernetesStore,
        name: str,
        *,
        runtime_affected: Callable[[str, str], None],
        provision_needed: Callable[[str], None],
    ) -> None:
        self._store = store
        self._name = name
        self._runtime_affected = runtime_affected
        self._provision_needed = provision_needed
        ours = ",".join(map("=".join, metadata.component_labels("runtimed").items()))
        selectors = {SECRET: "", CONFIG_MAP: "", DEPLOYMENT: ours, POD: ours}
        self.informers = {
            kind: Informer(store.metadata_only(), kind, _metadata_of, name, selector)
            for kind, selector in selectors.items()
        }
        for kind in (SECRET, CONFIG_MAP, DEPLOYMENT):
            self.informers[kind].subscribe(self._object_changed)
        self.informers[CONFIG_MAP].subscribe(self._config_map_changed)
        self.informers[POD].subscribe(self._pod_changed)

    @property
    def synced(self) -> bool:
        return all(informer.synced.is_set() for informer in self.informers.values())

    def pods_of(self, runtime: str) -> list[ObjectMeta]:
        return self._labelled(POD, names.RUNTIME_LABEL, runtime)

    def has_deployment(self, runtime: str) -> bool:
        return (self._name, metadata.part_name(runtime)) in self.informers[DEPLOYMENT].items

    def has_pods_of_deployment(self, runtime: str) -> bool:
        """As after an upgrade from a release whose Deployment made the Pods."""
        staying = (pod for pod in self.pods_of(runtime) if not pod.deletion_timestamp)
        owned = any(owner.kind == "ReplicaSet" for pod in staying for owner in pod.owner_references)
        return owned and self.has_deployment(runtime)

    def granted_to(self, runtime: str) -> dict[Kind, list[str]]:
        label = (names.GRANT_LABEL_PREFIX + runtime, names.GRANT_LABEL_VALUE)
        return {
            kind: [found.name for found in self._labelled(kind, *label)]
            for kind in (SECRET, CONFIG_MAP)
        }

    async def provision(self, gateway_ca: bytes, runtimes: dict[str, Document]) -> None:
        anchor = self.informers[CONFIG_MAP].items.get((self._name, names.CONNECTION_CONFIG_MAP))
        if anchor is None:
            return  # The chart is not installed here yet, or no longer.
        trust = {"data": {names.CONNECTION_CA_KEY: gateway_ca.decode() or None}}
        await self._store.patch(CONFIG_MAP, self._name, anchor.name, trust)

        present = {
            found.name: found.annotations.get(names.CHART_DIGEST_ANNOTATION)
            for found in map(_metadata_of, (await self._store.list(RUNTIME, self._name)).items)
        }
        for name, spec in runtimes.items():
            digest = hashlib.sha256(json.dumps([spec, anchor.uid]).encode()).hexdigest()[:16]
            # An edit by hand lasts until the values change, and a user's own Runtime is left alone.
            if name not in present or present[name] not in (None, digest):
                await self._apply_runtime(name, spec, digest, anchor)
        for name, from_chart in present.items():
            if from_chart and name not in runtimes:
                await self._store.delete(RUNTIME, self._name, name)

    async def _apply_runtime(
        self, name: str, spec: Document, digest: str, anchor: ObjectMeta
    ) -> None:
        head = {
            "name": name,
            "labels": metadata.component_labels("runtime"),
            "annotations": {names.CHART_DIGEST_ANNOTATION: digest},
            # So that it goes when the chart does.
            "ownerReferences": [metadata.owner(CONFIG_MAP, anchor)],
        }
        await self._store.apply(RUNTIME, self._name, {"metadata": head, "spec": spec})

    def _labelled(self, kind: Kind, label: str, value: str) -> list[ObjectMeta]:
        items = self.informers[kind].items
        return [items[key] for key in sorted(items) if items[key].labels.get(label) == value]

    def _object_changed(self, old: ObjectMeta | None, new: ObjectMeta | None) -> None:
        for runtime in _runtimes_concerned(old) | _runtimes_concerned(new):
            self._runtime_affected(self._name, runtime)

    def _pod_changed(self, old: ObjectMeta | None, new: ObjectMeta | None) -> None:
        if old is None or new is None:  # Anything else is mostly a heartbeat.
            self._object_changed(old, new)

    def _config_map_changed(self, _: ObjectMeta | None, new: ObjectMeta | None) -> None:
        if new and new.name == names.CONNECTION_CONFIG_MAP:
            self._provision_needed(self._name)


def _metadata_of(document: Document) -> ObjectMeta:
    fields = document["metadata"]
    return ObjectMeta.model_validate(fields | {"managedFields": None})


def _runtimes_concerned(found: ObjectMeta | None) -> set[str]:
    """The Runtimes that an object is granted to, or is a part of."""
    labels = found.labels if found else {}
    prefix = names.GRANT_LABEL_PREFIX
    runtimes = {label.removeprefix(prefix) for label in labels if label.startswith(prefix)}
    if metadata.component_labels("runtimed").items() <= labels.items():
        runtimes.add(labels.get(names.RUNTIME_LABEL, ""))
    return runtimes - {""}
