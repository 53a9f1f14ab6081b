"""A cache of one kind of object, kept current by a watch."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import aclosing
from typing import Generic, TypeVar

from warmrun.store.interface import Document, Store
from warmrun.store.paging import pages
from warmrun_api.errors import WarmrunError, WatchExpired
from warmrun_api.models import WatchEventType
from warmrun_api.resources import Kind

log = logging.getLogger(__name__)

T = TypeVar("T")
Key = tuple[str, str]  # namespace and name

FIRST_PAUSE = 0.05
LONGEST_PAUSE = 2.0


def key_of(document: Document) -> Key:
    return document["metadata"].get("namespace", ""), document["metadata"]["name"]


class Informer(Generic[T]):
    """`parse` keeps what its user needs of a document, or gives None to leave the object out."""

    def __init__(
        self,
        store: Store,
        kind: Kind,
        parse: Callable[[Document], T | None],
        namespace: str | None = None,
        selector: str = "",
    ) -> None:
        self.items: dict[Key, T] = {}
        self.synced = asyncio.Event()
        self._store, self._kind, self._parse = store, kind, parse
        self._namespace, self._selector = namespace, selector
        self._listeners: list[Callable[[T | None, T | None], None]] = []
        self._seen: dict[Key, tuple[str, int]] = {}  # UID and version
        self._version = 0
        # What we knew before the list that is being read.
        self._unconfirmed: set[Key] = set()

    def subscribe(self, listener: Callable[[T | None, T | None], None]) -> None:
        """Tells it each change as old and new. A name used again is a deletion, then an add."""
        self._listeners.append(listener)

    def remember(self, document: Document) -> None:
        """Takes in the result of our own write, so that we never act on what came before it."""
        if _version_of(document) > self._version:
            self._put(document)

    async def run(self) -> None:
        listed, pause = False, FIRST_PAUSE
        while True:
            try:
                if not listed:
                    await self._list()
                    listed = True
                await self._watch()
                pause = FIRST_PAUSE
            except WatchExpired:
                listed = False
            except WarmrunError as error:
                # The store may come back from a backup. It would accept a watch from our version,
                # and stay silent until its own had caught up.
                listed = False
                log.warning("Cannot watch %s: %s", self._kind.plural, error)
                pause = min(pause * 2, LONGEST_PAUSE)
            await asyncio.sleep(pause)

    async def _list(self) -> None:
        """Replaces the cache with a fresh list, even if a restore has lowered its versions."""
        listed: set[Key] = set()
        self._unconfirmed = set(self._seen)
        async for page in pages(self._store, self._kind, self._namespace, self._selector):
            self._version = int(page.resource_version)
            for document in page.items:
                listed.add(key_of(document))
                self._put(document, overrule=key_of(document) in self._unconfirmed)
        for key in self._seen.keys() - listed:
            if key in self._unconfirmed or self._seen[key][1] <= self._version:
                self._drop(key)
        self.synced.set()

    async def _watch(self) -> None:
        watch = self._store.watch(self._kind, self._namespace, str(self._version), self._selector)
        async with aclosing(watch) as changes:
            async for event, document in changes:
                self._version = _version_of(document)
                if event is WatchEventType.DELETED:
                    key = key_of(document)
                    if key in self._seen and self._seen[key][1] <= self._version:
                        self._drop(key)
                elif event is not WatchEventType.BOOKMARK:
                    self._put(document)

    def _put(self, document: Document, overrule: bool = False) -> None:
        key, uid, version = key_of(document), document["metadata"]["uid"], _version_of(document)
        known_uid, known_version = self._seen.get(key, (uid, 0))
        if version <= known_version and not overrule:
            return
        if uid != known_uid:
            self._drop(key)
        self._unconfirmed.discard(key)
        self._seen[key] = uid, version
        try:
            item = self._parse(document)
        except (ValueError, LookupError, TypeError) as error:
            # One unreadable object must not blind us to the others. Its content may be secret.
            log.error("Cannot read %s %s/%s: %s", self._kind.name, *key, type(error).__name__)
            item = None
        if version != known_version or item != self.items.get(key):
            self._change(key, item)

    def _drop(self, key: Key) -> None:
        del self._seen[key]
        self._change(key, None)

    def _change(self, key: Key, new: T | None) -> None:
        old = self.items.get(key)
        if new is not None:
            self.items[key] = new
        elif self.items.pop(key, None) is None:
            return
        for listener in self._listeners:
            listener(old, new)


def _version_of(document: Document) -> int:
    # Within one kind, both stores give versions that are rising integers.
    return int(document["metadata"]["resourceVersion"])
