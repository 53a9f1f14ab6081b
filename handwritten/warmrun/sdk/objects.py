"""Reads, writes and watches the objects of one namespace."""

import math
import time
from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from warmrun.formats.merge_patch import difference
from warmrun.sdk.errors import WaitTimeout
from warmrun.sdk.references import Reference
from warmrun_api.client import Client
from warmrun_api.errors import (
    AlreadyExists,
    Conflict,
    Forbidden,
    InvalidRequest,
    NotFound,
    WatchExpired,
)
from warmrun_api.exchange.replies import Document
from warmrun_api.limits import LIST_PAGE_ITEMS
from warmrun_api.models import Function, Run, WatchEventType
from warmrun_api.resources import RESOURCES, Kind
from warmrun_api.served import METHODS, Object, Writable

Watched = TypeVar("Watched", bound=Writable)

_WATCH_SECONDS = 60
# An autoscaler or `krt cancel` may set these, so a manifest that leaves them out keeps them.
_KEPT_IF_ABSENT = ("replicas", "cancelRequested")


def name_of(found: Object) -> str:
    """The name that can mean no other object, such as `run/hello`."""
    return f"{found.kind.lower()}/{found.metadata.name}"


@dataclass(frozen=True, slots=True)
class Objects:
    api: Client
    namespace: str

    def get(self, name: str) -> Object:
        reference = Reference.parse(name)
        refusal: NotFound | Forbidden = reference.not_found(self.namespace)
        for kind in reference.kinds:
            try:
                return cast(Object, self._send(kind, "get", reference.name))
            except Forbidden as error:
                refusal = error
            except NotFound:
                pass
        raise refusal

    def list(self, kind: Kind, selector: str | None, *, sources: bool) -> Iterator[Object]:
        """Every object with these labels. Without `sources`, their code may be left out."""
        if "watch" not in METHODS[kind]:  # Only the route that watches has pages.
            yield from self._send(kind, "list", label_selector=selector).items
            return
        options = {"label_selector": selector, "limit": LIST_PAGE_ITEMS, "omit_source": not sources}
        token = None
        while True:
            page = self._send(kind, "list", continue_token=token, **options)
            yield from page.items
            if not (token := page.metadata.continue_):
                return

    def workload(self, name: str) -> Function | Run:
        found = self.get(name)
        if not isinstance(found, Function | Run):
            raise NotFound(f"{name} is a {found.kind}. Name a Function or a Run.")
        return found

    def writable(self, name: str) -> Writable:
        found = self.get(name)
        if not isinstance(found, Writable):
            raise NotFound(f"{name} is a {found.kind}, which can only be read here.")
        return found

    def existing(self, manifest: Document) -> Writable | None:
        """The object that the manifest would replace."""
        if name := manifest["metadata"].get("name"):
            with suppress(NotFound):
                return self.writable(f"{manifest['kind']}/{name}")
        return None

    def write(self, manifest: Document, old: Writable | None) -> Writable:
        """Creates the object, or replaces its spec and adds to its labels and annotations."""
        kind = RESOURCES[manifest["kind"]]
        if old is None:
            try:
                return cast(Writable, self._send(kind, "create", manifest))
            except AlreadyExists:
                if (old := self.existing(manifest)) is None:
                    raise
        if old.metadata.deletion_timestamp:
            raise Conflict(f"{name_of(old)} is being deleted. Try again once it is gone.")
        current = old.spec.document()
        kept = {key: current[key] for key in _KEPT_IF_ABSENT if key in current}
        spec = difference(current, kept | manifest["spec"])
        patch = {"metadata": manifest["metadata"], "spec": spec}
        return cast(Writable, self._send(kind, "patch", old.metadata.name, patch))

    def delete(self, found: Writable) -> None:
        self._send(RESOURCES[found.kind], "delete", found.metadata.name)

    def changes(self, found: Watched, timeout: float | None) -> Generator[Watched, None, None]:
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
        self, found: Watched, version: str | None, seconds: int
    ) -> Generator[Watched, None, None]:
        kind = RESOURCES[found.kind]
        events = self._send(kind, "watch", resource_version=version, timeout_seconds=seconds)
        with closing(events):
            for event in events:
                if (
                    isinstance(event.object, type(found))
                    and event.object.metadata.uid == found.metadata.uid
                ):
                    if event.type is WatchEventType.DELETED:
                        raise _deleted(found)
                    yield event.object

    def _send(self, kind: Kind, verb: str, *arguments: object, **options: object) -> Any:
        if verb not in METHODS[kind]:
            raise InvalidRequest(f"the API has no `{verb}` for {kind.plural}")
        return METHODS[kind][verb](self.api, self.namespace, *arguments, **options)


def _deleted(found: Object) -> NotFound:
    return NotFound(f"{name_of(found)} was deleted")
