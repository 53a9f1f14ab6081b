"""The routes that manage objects of every kind, with the rights of the caller's token.

New objects and selectors are checked here first, so that a cluster refuses what `krt dev` refuses,
and in the same words.
"""

import asyncio
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing, suppress
from dataclasses import dataclass

from warmrun.durable.spawner import Spawner
from warmrun.store import admission
from warmrun.store.interface import Document, Page, Store
from warmrun.store.paging import pages
from warmrun.store.runs import without_source
from warmrun_api.handlers import ObjectsHandlers
from warmrun_api.models import WatchEventType
from warmrun_api.resources import SCHEDULE, Kind

StoreFor = Callable[[str], Store]
Events = AsyncGenerator[Document, None]


class Objects(ObjectsHandlers):
    def __init__(self, store_for: StoreFor, spawner: Spawner) -> None:
        self._store_for = store_for
        self._spawner = spawner

    async def serve_create(
        self, token: str, kind: Kind, *, namespace: str, body: Document
    ) -> Document:
        admission.created(kind, namespace, body)
        if kind == SCHEDULE:
            self._spawner.require_database()
        return await self._store_for(token).create(kind, namespace, body)

    async def serve_list(
        self, token: str, kind: Kind, *, namespace: str, label_selector: str | None
    ) -> Document:
        return await _View(self._store_for(token), kind, namespace, label_selector or "").listing()

    async def serve_watch(
        self,
        token: str,
        kind: Kind,
        *,
        namespace: str,
        label_selector: str | None,
        watch: bool | None,
        resource_version: str | None,
        timeout_seconds: int | None,
        limit: int | None,
        continue_token: str | None,
        omit_source: bool | None,
    ) -> Document | Events:
        view = _View(self._store_for(token), kind, namespace, label_selector or "", omit_source)
        if watch:
            return view.events(resource_version, timeout_seconds)
        return await view.listing(limit, continue_token or "")

    async def serve_get(self, token: str, kind: Kind, *, namespace: str, name: str) -> Document:
        return await self._store_for(token).get(kind, namespace, name)

    async def serve_patch(
        self, token: str, kind: Kind, *, namespace: str, name: str, body: Document
    ) -> Document:
        admission.check_spec(kind, body)
        return await self._store_for(token).patch(kind, namespace, name, body)

    async def serve_delete(self, token: str, kind: Kind, *, namespace: str, name: str) -> None:
        await self._store_for(token).delete(kind, namespace, name)


@dataclass(frozen=True)
class _View:
    """The objects that one request selects."""

    store: Store
    kind: Kind
    namespace: str
    selector: str
    omit_source: bool | None = None

    def __post_init__(self) -> None:
        admission.selector(self.selector)

    async def listing(self, limit: int | None = None, token: str = "") -> Document:
        """A list of several pages is read as it is sent, so that only one page is in memory."""
        rest = pages(self.store, self.kind, self.namespace, self.selector, limit, token)
        first = await anext(rest)
        metadata = {"resourceVersion": first.resource_version}

        async def items(page: Page | None) -> AsyncGenerator[Document, None]:
            while page:
                for item in page.items:
                    yield self._shown(item)
                next_token, page = page.next_token, await anext(rest, None)
            if next_token:
                metadata["continue"] = next_token

        if first.next_token:
            return {"items": items(first), "metadata": metadata}
        return {"metadata": metadata, "items": [item async for item in items(first)]}

    async def events(self, version: str | None, seconds: int | None) -> Events:
        deadline = asyncio.get_running_loop().time() + seconds if seconds else None
        if version is None:
            async for page in pages(self.store, self.kind, self.namespace, self.selector):
                for item in page.items:
                    yield self._event(WatchEventType.ADDED, item, page.resource_version)
            version = page.resource_version
        changes = self.store.watch(self.kind, self.namespace, version, self.selector)
        async with aclosing(changes):
            with suppress(TimeoutError, StopAsyncIteration):
                while True:
                    async with asyncio.timeout_at(deadline):
                        change, item = await anext(changes)
                    yield self._event(change, item, item["metadata"]["resourceVersion"])

    def _event(self, change: WatchEventType, item: Document, version: str) -> Document:
        event = {"type": change, "resourceVersion": version}
        return event if change == WatchEventType.BOOKMARK else event | {"object": self._shown(item)}

    def _shown(self, item: Document) -> Document:
        return without_source(item) if self.omit_source else item
