"""The store of `krt dev`. A write never awaits, so each is atomic within the process."""

import re
from collections.abc import AsyncGenerator, Iterator, Mapping
from contextlib import aclosing, contextmanager
from pathlib import Path

import orjson

from warmrun.common.metadata import timestamp
from warmrun.formats.merge_patch import merged
from warmrun.store import admission
from warmrun.store.database import Database
from warmrun.store.history import History, Write
from warmrun.store.interface import Change, Document, Listing, Page
from warmrun_api.errors import AlreadyExists, Conflict, InvalidRequest, NotFound, RequestTooLarge
from warmrun_api.limits import STORED_OBJECT_BYTES
from warmrun_api.models import WatchEventType
from warmrun_api.resources import Kind

# By whether the watch's selector matched before the write, and after it.
_EVENT_TYPES = {
    (False, True): WatchEventType.ADDED,
    (True, True): WatchEventType.MODIFIED,
    (True, False): WatchEventType.DELETED,
}
_BY_NAME = "kind = ? AND namespace = ? AND name = ?"
_PAGE_BYTES = 2 * 1024 * 1024
# The list's version, and the namespace and name that the page ended with.
_TOKEN = re.compile(r"([0-9]{1,20})/([^/]+)/([^/]+)")


class SqliteStore:
    def __init__(self, path: Path) -> None:
        self._database = Database(path)
        [(version,)] = self._database.execute("SELECT resource_version FROM clock")
        self._history = History(version)
        self._uncommitted: list[Write] = []

    def close(self) -> None:
        self._database.close()

    async def create(self, kind: Kind, namespace: str, document: Document) -> Document:
        new = admission.created(kind, namespace, document)
        name = new["metadata"]["name"]
        if self._find(kind, namespace, name):
            raise AlreadyExists(f"{kind.name} {name} already exists in namespace {namespace}")
        with self._transaction():
            stored = self._write(None, new)
            owner = _owner_uid(new)
            if owner and not self._database.execute("SELECT 1 FROM objects WHERE uid = ?", owner):
                self._delete(stored)
            return stored

    async def get(self, kind: Kind, namespace: str | None, name: str) -> Document:
        if document := self._find(kind, namespace, name):
            return document
        raise NotFound(f"there is no {kind.name} {name} in namespace {namespace}")

    async def list(self, kind: Kind, namespace: str | None, selector: str = "") -> Listing:
        wanted = admission.selector(selector)
        documents = self._select(
            "kind = ? AND namespace = coalesce(?, namespace)", kind.name, namespace
        )
        items = [document for document in documents if wanted.matches(_labels(document))]
        return Listing(items, str(self._history.version))

    async def page(
        self, kind: Kind, namespace: str | None, selector: str, limit: int, token: str = ""
    ) -> Page:
        """A later page may show changes since the first, which a watch then repeats."""
        wanted = admission.selector(selector)
        version, *after = _parse_token(token) if token else (str(self._history.version), "", "")
        rest = self._database.execute(
            "SELECT namespace, name FROM objects WHERE kind = ? AND (namespace, name) > (?, ?) "
            "AND namespace = coalesce(?, namespace) ORDER BY namespace, name LIMIT ?",
            *(kind.name, *after, namespace, limit + 1),
        )
        items, size, read = [], 0, 0
        while read < min(len(rest), limit) and size < _PAGE_BYTES:
            [(text,)] = self._database.execute(
                f"SELECT document FROM objects WHERE {_BY_NAME}", kind.name, *rest[read]
            )
            size, read, document = size + len(text), read + 1, orjson.loads(text)
            if wanted.matches(_labels(document)):
                items.append(document)
        next_token = "/".join((version, *rest[read - 1])) if read < len(rest) else ""
        return Page(items, version, next_token)

    async def patch(self, kind: Kind, namespace: str, name: str, patch: Document) -> Document:
        old = await self.get(kind, namespace, name)
        new = admission.patched(kind, old, patch)
        with self._transaction():
            if "deletionTimestamp" in new["metadata"] and not new["metadata"].get("finalizers"):
                self._remove(old)
                return new
            return old if new == old else self._write(old, new)

    async def patch_status(
        self, kind: Kind, namespace: str, name: str, patch: Document
    ) -> Document:
        old = await self.get(kind, namespace, name)
        new = admission.status_patched(kind, old, patch)
        # Do not flush: a status lost in a power cut is computed again, and flushing would stall
        # calls.
        with self._transaction(flush=False):
            return old if new == old else self._write(old, new)

    async def delete(self, kind: Kind, namespace: str, name: str, uid: str | None = None) -> None:
        document = await self.get(kind, namespace, name)
        if uid not in (None, document["metadata"]["uid"]):
            raise Conflict(f"{kind.name} {name} is no longer the one with UID {uid}")
        with self._transaction():
            self._delete(document)

    async def watch(
        self, kind: Kind, namespace: str | None, resource_version: str, selector: str = ""
    ) -> AsyncGenerator[Change, None]:
        wanted = admission.selector(selector)
        async with aclosing(self._history.after(int(resource_version))) as writes:
            async for write in writes:
                if write.kind == kind.name and namespace in (None, write.namespace):
                    before, after = (
                        labels is not None and wanted.matches(labels)
                        for labels in (write.labels_before, write.labels_after)
                    )
                    if before or after:
                        yield Change(_EVENT_TYPES[before, after], write.document())

    def _find(self, kind: Kind, namespace: str | None, name: str) -> Document | None:
        found = self._select(_BY_NAME, kind.name, namespace, name)
        return next(found, None)

    def _select(self, condition: str, *values: object) -> Iterator[Document]:
        query = f"SELECT document FROM objects WHERE {condition} ORDER BY namespace, name"
        return (orjson.loads(text) for (text,) in self._database.execute(query, *values))

    @contextmanager
    def _transaction(self, *, flush: bool = True) -> Iterator[None]:
        """Watches learn of the writes only once they are committed."""
        self._uncommitted.clear()
        with self._database.transaction(flush=flush):
            yield
            if self._uncommitted:
                self._database.execute("UPDATE clock SET resource_version = ?", self._version())
        for write in self._uncommitted:
            self._history.append(write)
        self._uncommitted.clear()

    def _version(self) -> int:
        return self._history.version + len(self._uncommitted)

    def _record(self, old: Document | None, new: Document, *, removed: bool = False) -> Document:
        """Gives the document the next version, and notes the write for the history."""
        stamped: Document = merged(new, {"metadata": {"resourceVersion": str(self._version() + 1)}})
        before, after = _labels(old) if old else None, None if removed else _labels(new)
        self._uncommitted.append(Write.of(stamped, before, after))
        return stamped

    def _write(self, old: Document | None, new: Document) -> Document:
        text, meta = orjson.dumps(self._record(old, new)), new["metadata"]
        if len(text) > STORED_OBJECT_BYTES:
            raise RequestTooLarge(
                f"the object would have {len(text)} bytes, and the limit is {STORED_OBJECT_BYTES}"
            )
        self._database.execute(
            "REPLACE INTO objects VALUES (?, ?, ?, ?, ?, ?)",
            *(new["kind"], meta["namespace"], meta["name"], meta["uid"], _owner_uid(new), text),
        )
        stored: Document = orjson.loads(text)
        return stored

    def _delete(self, document: Document) -> None:
        meta = document["metadata"]
        if not meta.get("finalizers"):
            self._remove(document)
        elif "deletionTimestamp" not in meta:
            marked = merged(document, {"metadata": {"deletionTimestamp": timestamp()}})
            self._write(document, marked)

    def _remove(self, document: Document) -> None:
        uid = document["metadata"]["uid"]
        self._record(document, document, removed=True)
        self._database.execute("DELETE FROM objects WHERE uid = ?", uid)
        for dependent in self._select("owner_uid = ?", uid):
            self._delete(dependent)


def _parse_token(token: str) -> tuple[str, ...]:
    if match := _TOKEN.fullmatch(token):
        return match.groups()
    raise InvalidRequest("continue: is not the `metadata.continue` of a list")


def _labels(document: Document) -> Mapping[str, str]:
    return dict(document["metadata"].get("labels", {}))


def _owner_uid(document: Document) -> str | None:
    return next((owner["uid"] for owner in document["metadata"].get("ownerReferences", ())), None)
