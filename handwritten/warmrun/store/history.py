"""The latest writes of the local store, which its watches read."""

import asyncio
from collections import deque
from collections.abc import AsyncGenerator, Mapping
from typing import NamedTuple

from warmrun_api.errors import WatchExpired

KEPT_WRITES = 10_000
KEPT_BYTES = 32 * 1024 * 1024


class Write(NamedTuple):
    """The labels are None where the object did not, or does no longer, exist."""

    kind: str
    namespace: str
    labels_before: Mapping[str, str] | None
    labels_after: Mapping[str, str] | None
    document: bytes


class History:
    def __init__(self, version: int) -> None:
        self.version = version
        self._writes: deque[Write] = deque()
        self._bytes = 0
        self._grown = asyncio.Event()

    def append(self, write: Write) -> None:
        self.version += 1
        self._writes.append(write)
        self._bytes += len(write.document)
        while len(self._writes) > KEPT_WRITES or self._bytes > KEPT_BYTES:
            self._bytes -= len(self._writes.popleft().document)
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
