"""The routes that manage Runs, Functions and Runtimes, with the rights of the caller's token.

New objects and selectors are checked here first, so that a cluster refuses what `krt dev` refuses,
and in the same words.
"""

import asyncio
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing, suppress
from dataclasses import dataclass

from warmrun.store import admission
from warmrun.store.interface import Document, Store
from warmrun.store.paging import pages
from warmrun.store.runs import without_source
from warmrun_api.handlers import ObjectsHandlers
from warmrun_api.models import WatchEventType
from warmrun_api.resources import FUNCTION, RUN, RUNTIME, Kind

StoreFor = Callable[[str], Store]
Events = AsyncGenerator[Document, None]


class Objects(ObjectsHandlers):
    def __init__(self, store_for: StoreFor) -> None:
        self._store_for = store_for

    async def create_run(self, token: str, *, namespace: str, body: Document) -> Document:
        return await _create(self._store_for(token), RUN, namespace, body)

    async def list_runs(
        self,
        token: str,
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
        view = _View(self._store_for(token), RUN, namespace, label_selector or "", omit_source)
        if watch:
            return view.events(resource_version, timeout_seconds)
        return await view.listing(limit, continue_token or "")

    async def get_run(self, token: str, *, namespace: str, name: str) -> Document:
        return await self._store_for(token).get(RUN, namespace, name)

    async def patch_run(self, token: str, *, namespace: str, name: str, body: Document) -> Document:
        return await self._store_for(token).patch(RUN, namespace, name, body)

    async def delete_run(self, token: str, *, namespace: str, name: str) -> None:
        await self._store_for(token).delete(RUN, namespace, name)

    async def create_function(self, token: str, *, namespace: str, body: Document) -> Document:
        return await _create(self._store_for(token), FUNCTION, namespace, body)

    async def list_functions(
        self,
        token: str,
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
        view = _View(self._store_for(token), FUNCTION, namespace, label_selector or "", omit_source)
        if watch:
            return view.events(resource_version, timeout_seconds)
        return await view.listing(limit, continue_token or "")

    async def get_function(self, token: str, *, namespace: str, name: str) -> Document:
        return await self._store_for(token).get(FUNCTION, namespace, name)

    async def patch_function(
        self, token: str, *, namespace: str, name: str, body: Document
    ) -> Document:
        return await self._store_for(token).patch(FUNCTION, namespace, name, body)

    async def delete_function(self, token: str, *, namespace: str, name: str) -> None:
        await self._store_for(token).delete(FUNCTION, namespace, name)

    async def list_runtimes(
        self, token: str, *, namespace: str, label_selector: str | None
    ) -> Document:
        view = _View(self._store_for(token), RUNTIME, namespace, label_selector or "")
        return await view.listing()

    async def get_runtime(self, token: str, *, namespace: str, name: str) -> Document:
        return await self._store_for(token).get(RUNTIME, namespace, name)


async def _create(store: Store, kind: Kind, namespace: str, document: Document) -> Document:
    admission.created(kind, namespace, document)
    return await store.create(kind, namespace, document)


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
        items: list[Document] = []
        async for page in pages(self.store, self.kind, self.namespace, self.selector, limit, token):
            items += map(self._shown, page.items)
        more = {"continue": page.next_token} if page.next_token else {}
        return {"metadata": {"resourceVersion": page.resource_version, **more}, "items": items}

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
