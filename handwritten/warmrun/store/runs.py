"""A cache of Runs, with the writes that only a Run's reconcilers make."""

from collections.abc import Callable

from warmrun.formats.merge_patch import merged
from warmrun.store.interface import Document, Store
from warmrun.store.resources import Resources
from warmrun.store.resources import key as key
from warmrun_api.core.reconcilers import Event
from warmrun_api.machines.run_reconcilers import Reconciler
from warmrun_api.models import Isolation, OwnerReference, Run, RunStatus
from warmrun_api.names import CLEANUP_FINALIZER
from warmrun_api.resources import FUNCTION, RUN

_LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration"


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


def isolation_of(run: Run) -> Isolation | None:
    return run.spec.mode.function.isolation if run.spec.mode.function else None


class Runs(Resources[Run]):
    def __init__(
        self,
        store: Store,
        parse: Callable[[Document], Run | None],
        namespace: str | None = None,
        reporter: str | None = None,
    ) -> None:
        super().__init__(store, RUN, parse, namespace, reporter)

    def _log_fields(self, run: Run, /) -> dict[str, str]:
        return {"runtime": run.spec.runtime, "run_uid": run.metadata.uid}

    async def add_finalizer(self, run: Run) -> None:
        finalizers = [*run.metadata.finalizers, CLEANUP_FINALIZER]
        await self.patch(run, {"metadata": {"finalizers": finalizers}})

    async def remove_finalizer(self, run: Run) -> None:
        others = [name for name in run.metadata.finalizers if name != CLEANUP_FINALIZER]
        if others != run.metadata.finalizers:
            await self.patch(run, {"metadata": {"finalizers": others or None}})


class RunsReconciler(Reconciler):
    """Saves the generated loop's moves through a cache of Runs."""

    def __init__(self, runs: Runs) -> None:
        self.runs = runs

    async def save(self, run: Run, status: RunStatus, event: Event) -> None:
        await self.runs.save(run, status, event)
