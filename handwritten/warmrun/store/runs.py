"""A cache of Runs, and the writes that reconcilers make to them. Each checks the version."""

import logging
from collections.abc import Callable

from warmrun.common.metadata import timestamp
from warmrun.formats.merge_patch import difference, merged
from warmrun.store.informer import Informer, Key
from warmrun.store.interface import Document, Store
from warmrun.store.kinds import EVENT
from warmrun_api.base import Model
from warmrun_api.errors import WarmrunError
from warmrun_api.machines.run_events import Event
from warmrun_api.machines.run_reconcilers import Reconciler
from warmrun_api.models import Function, OwnerReference, Run, RunStatus
from warmrun_api.names import CLEANUP_FINALIZER
from warmrun_api.resources import FUNCTION, RUN

log = logging.getLogger(__name__)

EVENT_MESSAGE_CHARS = 1024
_LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration"


def key(resource: Run | Function) -> Key:
    return resource.metadata.namespace, resource.metadata.name


def without_source(document: Document) -> Document:
    """A Run or Function without its source, which `kubectl apply` also copies to an annotation."""
    patch: Document = {"spec": {"source": None}}
    if _LAST_APPLIED in document["metadata"].get("annotations", ()):
        patch["metadata"] = {"annotations": {_LAST_APPLIED: None}}
    slim: Document = merged(document, patch)
    return slim


def without_code(document: Document) -> Run:
    """A Run without its bulk, for those who do not run it."""
    slim = without_source(document)
    return Run.model_validate(slim | {"spec": slim["spec"] | {"env": []}})


def owning_function(run: Run) -> OwnerReference | None:
    owners = run.metadata.owner_references
    return next((o for o in owners if o.controller and o.kind == FUNCTION.name), None)


def status_patch(resource: Run | Function, status: Model) -> Document:
    return {
        "metadata": {"resourceVersion": resource.metadata.resource_version},
        "status": difference(resource.status.document(), status.document()),
    }


class Runs(Informer[Run]):
    """With a `reporter`, each move that a user should know of also becomes a Kubernetes Event."""

    def __init__(
        self,
        store: Store,
        parse: Callable[[Document], Run | None],
        namespace: str | None = None,
        reporter: str | None = None,
    ) -> None:
        super().__init__(store, RUN, parse, namespace)
        self._reporter = reporter

    async def save(self, run: Run, status: RunStatus, event: Event) -> None:
        self.remember(await self._store.patch_status(RUN, *key(run), status_patch(run, status)))
        log.info(
            "Run %s/%s is %s: %s",
            *(*key(run), status.phase, event.reason),
            extra={"runtime": run.spec.runtime, "run_uid": run.metadata.uid},
        )
        if event.warning and self._reporter:
            await self._report(run, event)

    async def patch(self, run: Run, patch: Document) -> None:
        metadata = patch.get("metadata", {}) | {"resourceVersion": run.metadata.resource_version}
        self.remember(await self._store.patch(RUN, *key(run), patch | {"metadata": metadata}))

    async def add_finalizer(self, run: Run) -> None:
        finalizers = [*run.metadata.finalizers, CLEANUP_FINALIZER]
        await self.patch(run, {"metadata": {"finalizers": finalizers}})

    async def remove_finalizer(self, run: Run) -> None:
        others = [name for name in run.metadata.finalizers if name != CLEANUP_FINALIZER]
        if others != run.metadata.finalizers:
            await self.patch(run, {"metadata": {"finalizers": others or None}})

    async def _report(self, run: Run, event: Event) -> None:
        meta, now = run.metadata, timestamp()
        document = {
            "apiVersion": EVENT.api_version,
            "kind": EVENT.name,
            "metadata": {"generateName": f"{meta.name[:50].rstrip('.-')}-"},
            "involvedObject": {
                "apiVersion": RUN.api_version,
                "kind": RUN.name,
                "namespace": meta.namespace,
                "name": meta.name,
                "uid": meta.uid,
            },
            "type": "Warning",
            "reason": event.reason,
            "message": event.message[-EVENT_MESSAGE_CHARS:],
            "source": {"component": self._reporter},
            "firstTimestamp": now,
            "lastTimestamp": now,
            "count": 1,
        }
        try:
            await self._store.create(EVENT, meta.namespace, document)
        except WarmrunError as error:
            log.warning("Cannot record an Event for Run %s/%s: %s", *key(run), error)


class RunsReconciler(Reconciler):
    """Saves the generated loop's moves through a cache of Runs."""

    def __init__(self, runs: Runs) -> None:
        self.runs = runs

    async def save(self, run: Run, status: RunStatus, event: Event) -> None:
        await self.runs.save(run, status, event)
