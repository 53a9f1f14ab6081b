"""The one interface to stored objects. It behaves as the Kubernetes API does.

Failures are `NotFound`, `AlreadyExists`, `Conflict`, `InvalidRequest`, `RequestTooLarge`,
`WatchExpired`, `Unauthenticated`, `Forbidden` and `StoreUnavailable`.
"""

from collections.abc import AsyncGenerator
from typing import Any, NamedTuple, Protocol

from warmrun_api.models import WatchEventType
from warmrun_api.resources import Kind

Document = dict[str, Any]


class Listing(NamedTuple):
    items: list[Document]
    resource_version: str


class Page(NamedTuple):
    """Part of a list. All its pages have one version, and the last has an empty token."""

    items: list[Document]
    resource_version: str
    next_token: str


class Change(NamedTuple):
    """One event of a watch. A bookmark's document holds only `metadata.resourceVersion`."""

    type: WatchEventType
    document: Document


class Store(Protocol):
    """A namespace of None means all of them. A selector is in label selector syntax."""

    async def create(self, kind: Kind, namespace: str, document: Document) -> Document:
        """Stores a new object, without its status. Unknown fields are refused."""

    async def get(self, kind: Kind, namespace: str | None, name: str) -> Document: ...

    async def list(self, kind: Kind, namespace: str | None, selector: str = "") -> Listing: ...

    async def page(
        self, kind: Kind, namespace: str | None, selector: str, limit: int, token: str = ""
    ) -> Page:
        """At most `limit` objects, and perhaps fewer. `WatchExpired` if the token is too old."""

    async def patch(self, kind: Kind, namespace: str, name: str, patch: Document) -> Document:
        """Merges into all but the status. A `metadata.resourceVersion` must be current."""

    async def patch_status(
        self, kind: Kind, namespace: str, name: str, patch: Document
    ) -> Document:
        """As `patch`, for the status alone."""

    async def delete(self, kind: Kind, namespace: str, name: str, uid: str | None = None) -> None:
        """Deletes the object once it has no finalizer, and then what it owns.

        `Conflict` if `uid` is given and the object has another.
        """

    def watch(
        self, kind: Kind, namespace: str | None, resource_version: str, selector: str = ""
    ) -> AsyncGenerator[Change, None]:
        """Yields the changes after `resource_version`. It may end at any time; then resume it."""
