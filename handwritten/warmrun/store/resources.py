"""A cache of one of our kinds, and the writes that reconcilers make. Each checks the version."""

import logging
from collections.abc import Callable
from typing import Any

from warmrun.formats.merge_patch import difference
from warmrun.store.events import Events
from warmrun.store.informer import Informer, Key
from warmrun.store.interface import Document, Store
from warmrun_api.base import Model
from warmrun_api.core.reconcilers import Event, Stored, Subject
from warmrun_api.resources import Kind

log = logging.getLogger(__name__)


def key(resource: Stored) -> Key:
    return resource.metadata.namespace, resource.metadata.name


def status_patch(resource: Stored, status: Model) -> Document:
    return {
        "metadata": {"resourceVersion": resource.metadata.resource_version},
        "status": difference(resource.status.document(), status.document()),
    }


class Resources(Informer[Subject]):
    """With a `reporter`, each move that a user should know of also becomes a Kubernetes Event."""

    def __init__(
        self,
        store: Store,
        kind: Kind,
        parse: Callable[[Document], Subject | None],
        namespace: str | None = None,
        reporter: str | None = None,
    ) -> None:
        super().__init__(store, kind, parse, namespace)
        self._events = Events(store, reporter)

    async def save(self, subject: Subject, status: Any, event: Event) -> None:
        patch = status_patch(subject, status)
        self.remember(await self._store.patch_status(self._kind, *key(subject), patch))
        log.info(
            "%s %s/%s is %s: %s",
            *(self._kind.name, *key(subject), status.phase, event.reason),
            extra=self._log_fields(subject),
        )
        if event.warning:
            await self._events.record(
                self._kind, subject, event.reason, event.message, warning=True
            )

    async def patch(self, subject: Subject, patch: Document) -> None:
        version = {"resourceVersion": subject.metadata.resource_version}
        patch = patch | {"metadata": patch.get("metadata", {}) | version}
        self.remember(await self._store.patch(self._kind, *key(subject), patch))

    def _log_fields(self, subject: Subject, /) -> dict[str, str]:
        return {}
