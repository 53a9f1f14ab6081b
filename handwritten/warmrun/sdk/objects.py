"""Reads, writes and watches the Functions and Runs of one namespace."""

import math
import time
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from dataclasses import dataclass
from typing import TypeVar

from warmrun.formats.merge_patch import difference
from warmrun.sdk.errors import WaitTimeout
from warmrun.sdk.references import Reference
from warmrun_api.client import Client
from warmrun_api.errors import AlreadyExists, Conflict, Forbidden, NotFound, WatchExpired
from warmrun_api.exchange.replies import Document
from warmrun_api.models import Function, Run, Runtime, WatchEventType
from warmrun_api.resources import FUNCTION, RUN, RUNTIME, Kind

Workload = TypeVar("Workload", bound=Function | Run)

_WATCH_SECONDS = 60
# Others set these, so a manifest that leaves them out does not mean to undo them.
_KEPT_IF_ABSENT = ("replicas", "cancelRequested")


def name_of(found: Function | Run | Runtime) -> str:
    """The name that can mean no other object, such as `run/hello`."""
    return f"{found.kind.lower()}/{found.metadata.name}"


@dataclass(frozen=True, slots=True)
class Objects:
    api: Client
    namespace: str

    def get(self, name: str) -> Function | Run | Runtime:
        reference = Reference.parse(name)
        readers: dict[Kind, Callable[[str, str], Function | Run | Runtime]] = {
            FUNCTION: self.api.get_function,
            RUN: self.api.get_run,
            RUNTIME: self.api.get_runtime,
        }
        refusal: NotFound | Forbidden = reference.not_found(self.namespace)
        for kind in reference.kinds:
            try:
                return readers[kind](self.namespace, reference.name)
            except Forbidden as error:
                refusal = error
            except NotFound:
                pass
        raise refusal

    def workload(self, name: str) -> Function | Run:
        found = self.get(name)
        if isinstance(found, Runtime):
            raise NotFound(f"{name} is a Runtime. Name a Function or a Run.")
        return found

    def existing(self, manifest: Document) -> Function | Run | None:
        """The object that the manifest would replace."""
        if name := manifest["metadata"].get("name"):
            with suppress(NotFound):
                return self.workload(f"{manifest['kind']}/{name}")
        return None

    def write(self, manifest: Document, old: Function | Run | None) -> Function | Run:
        """Creates the object, or replaces its spec and adds to its labels and annotations."""
        if old is None:
            create = (
                self.api.create_run if manifest["kind"] == RUN.name else self.api.create_function
            )
            try:
                return create(self.namespace, manifest)
            except AlreadyExists:
                if (old := self.existing(manifest)) is None:
                    raise
        if old.metadata.deletion_timestamp:
            raise Conflict(f"{name_of(old)} is being deleted. Try again once it is gone.")
        current = old.spec.document()
        kept = {key: current[key] for key in _KEPT_IF_ABSENT if key in current}
        spec = difference(current, kept | manifest["spec"])
        patch = {"metadata": manifest["metadata"], "spec": spec}
        change = self.api.patch_run if isinstance(old, Run) else self.api.patch_function
        return change(self.namespace, old.metadata.name, patch)

    def changes(self, found: Workload, timeout: float | None) -> Generator[Workload, None, None]:
        """The object, then each later state of it. Raises `NotFound` once it is gone."""
        deadline = math.inf if timeout is None else time.monotonic() + timeout
        version: str | None = found.metadata.resource_version
        yield found
        while (left := deadline - time.monotonic()) > 0:
            try:
                yield from self._watch(found, version, math.ceil(min(left, _WATCH_SECONDS)))
                expired = False
            except WatchExpired:
                expired = True
            # A deletion between two watches would go unseen.
            latest = self.get(name_of(found))
            if not isinstance(latest, type(found)) or latest.metadata.uid != found.metadata.uid:
                raise _deleted(found)
            yield (found := latest)
            version = None if expired else found.metadata.resource_version
        state = found.status.message if isinstance(found, Run) else ""
        raise WaitTimeout(f"gave up on {name_of(found)} after {timeout:g} s. {state}".strip())

    def _watch(
        self, found: Workload, version: str | None, seconds: int
    ) -> Generator[Workload, None, None]:
        watch = self.api.watch_runs if isinstance(found, Run) else self.api.watch_functions
        events = watch(self.namespace, resource_version=version, timeout_seconds=seconds)
        with closing(events):
            for event in events:
                if (
                    isinstance(event.object, type(found))
                    and event.object.metadata.uid == found.metadata.uid
                ):
                    if event.type is WatchEventType.DELETED:
                        raise _deleted(found)
                    yield event.object


def _deleted(found: Function | Run) -> NotFound:
    return NotFound(f"{name_of(found)} was deleted")
