"""Carries a streamed body over one hop, in flat memory.

The receiver grants credit, and the sender reads its source only while it has some. The first grant
waits for the receiver's own reader, so nothing is read until the far end of all hops asks.
"""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable

from warmrun.worker.frames import chunk_cost
from warmrun_api.errors import WarmrunError
from warmrun_api.limits import STREAM_WINDOW_BYTES

_CHUNK_BYTES = STREAM_WINDOW_BYTES // 2


class Window:
    """The bytes that a sender may still send."""

    def __init__(self, size: int = 0) -> None:
        self._size = size
        self._grown = asyncio.Event()

    def grow(self, credit: int) -> None:
        self._size += credit
        self._grown.set()

    async def spend(self, cost: int) -> None:
        """Returns once there is room for more."""
        self._size -= cost
        while self._size <= 0:
            self._grown.clear()
            await self._grown.wait()


async def send_body(
    body: AsyncIterator[bytes], window: Window, send: Callable[[bytes], object]
) -> None:
    """Start it at the first grant. It ends with an empty chunk, or raises what `body` does."""
    async for data in body:
        for start in range(0, len(data), _CHUNK_BYTES):
            send(chunk := data[start : start + _CHUNK_BYTES])
            await window.spend(chunk_cost(chunk))
    send(b"")


class ReceivedBody:
    """The chunks that have arrived, as a stream."""

    def __init__(self, grant: Callable[[int], object]) -> None:
        self._grant = grant
        self._chunks: deque[bytes | WarmrunError] = deque()
        self._arrived = asyncio.Event()
        self._owed = STREAM_WINDOW_BYTES

    def put(self, chunk: bytes | WarmrunError) -> None:
        self._chunks.append(chunk)
        self._arrived.set()

    def __aiter__(self) -> "ReceivedBody":
        return self

    async def __anext__(self) -> bytes:
        if self._owed >= _CHUNK_BYTES:
            self._grant(self._owed)
            self._owed = 0
        while not self._chunks:
            self._arrived.clear()
            await self._arrived.wait()
        chunk = self._chunks[0]
        if isinstance(chunk, WarmrunError):
            raise chunk
        if not chunk:
            raise StopAsyncIteration
        self._chunks.popleft()
        self._owed += chunk_cost(chunk)
        return chunk
