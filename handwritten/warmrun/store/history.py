"""The latest writes of the local store, which its watches read."""

import asyncio
from collections import Counter, deque
from collections.abc import AsyncGenerator, Mapping
from typing import NamedTuple

import orjson

from warmrun.formats.merge_patch import merged
from warmrun.store.interface import Document
from warmrun_api.errors import WatchExpired

KEPT_WRITES = 10_000
KEPT_BYTES = 8 * 1024 * 1024

# The fields of a `spec.source`.
_Source = tuple[tuple[str, str], ...]


class Write(NamedTuple):
    """The labels are None where the object did not, or does no longer, exist."""

    kind: str
    namespace: str
    labels_before: Mapping[str, str] | None
    labels_after: Mapping[str, str] | None
    # The source is kept apart from the rest, so that all writes of an object can share one copy.
    rest: bytes
    source: _Source

    @classmethod
    def of(
        cls, document: Document, before: Mapping[str, str] | None, after: Mapping[str, str] | None
    ) -> "Write":
        source = tuple(document.get("spec", {}).get("source", {}).items())
        rest = merged(document, {"spec": {"source": None}}) if source else document
        # orjson leaves room to spare in what it returns, and a copy has none.
        text = bytes(memoryview(orjson.dumps(rest)))
        return cls(document["kind"], document["metadata"]["namespace"], before, after, text, source)

    def document(self) -> Document:
        document: Document = orjson.loads(self.rest)
        if self.source:
            document["spec"]["source"] = dict(self.source)
        return document


class History:
    def __init__(self, version: int) -> None:
        self.version = version
        self._writes: deque[Write] = deque()
        self._sources: dict[_Source, _Source] = {}
        self._uses: Counter[_Source] = Counter()
        self._bytes = 0
        self._grown = asyncio.Event()

    def append(self, write: Write) -> None:
        self.version += 1
        source = self._sources.setdefault(write.source, write.source)
        self._writes.append(write._replace(source=source))
        self._uses[source] += 1
        self._bytes += len(write.rest) + (_size(source) if self._uses[source] == 1 else 0)
        while len(self._writes) > KEPT_WRITES or self._bytes > KEPT_BYTES:
            self._drop_oldest()
        self._grown.set()
        self._grown.clear()

    async def after(self, version: int) -> AsyncGenerator[Write, None]:
        while True:
            behind = self.version - version
            if not 0 <= behind <= len(self._writes):
                raise WatchExpired(f"resourceVersion {version} is not in the history; list again")
            if behind:
                version += 1
                yield self._writes[-behind]
            else:
                await self._grown.wait()

    def _drop_oldest(self) -> None:
        write = self._writes.popleft()
        self._bytes -= len(write.rest)
        self._uses[write.source] -= 1
        if not self._uses[write.source]:
            del self._uses[write.source], self._sources[write.source]
            self._bytes -= _size(write.source)


def _size(source: _Source) -> int:
    return sum(len(value) for _, value in source)
