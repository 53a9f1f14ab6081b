"""A streamed body, as a handler reads it. Its names are public: see docs/reference/functions.md."""

import asyncio
import sys
from collections import deque
from collections.abc import Callable
from typing import Any, Protocol, Self

from .channel import Channel
from .failures import CallError
from .frames import Kind, chunk_cost
from .launch import Contract
from .values import parse


class ChannelReader(Protocol):
    """The server, which reads the channel for whoever waits."""

    channel: Channel
    contract: Contract

    def wait(self, done: Callable[[], object]) -> None: ...

    async def wait_async(self, number: int, done: Callable[[], object]) -> None: ...


class ByteStream:
    """Gives chunks of bytes to `for` and to `async for`. The caller sends only as they are read.

    If the body breaks off, reading raises `ConnectionAbortedError`, so a part never passes for the
    whole.
    """

    def __init__(self, server: ChannelReader, number: int) -> None:
        self._server, self._number = server, number
        self._chunks: deque[bytes] = deque()
        self._aborted = False
        self._window = self._owed = server.contract.window_bytes
        # What `read` has taken and not yet returned.
        self._buffer = bytearray()

    def put(self, chunk: bytes) -> None:
        self._chunks.append(chunk)

    def abort(self) -> None:
        self._aborted = True

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> bytes:
        if chunk := self._unbuffer() or self._next_chunk():
            return chunk
        raise StopIteration

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> bytes:
        if chunk := self._unbuffer() or await self._next_chunk_async():
            return chunk
        raise StopAsyncIteration

    def read(self, size: int | None = -1) -> Any:
        """As a binary file's `read`. In a coroutine, it returns an awaitable."""
        wanted = sys.maxsize if size is None or size < 0 else size
        if asyncio._get_running_loop():
            return self._read_async(wanted)
        while len(self._buffer) < wanted and (chunk := self._next_chunk()):
            self._buffer += chunk
        return self._unbuffer(wanted)

    async def _read_async(self, wanted: int) -> bytes:
        while len(self._buffer) < wanted and (chunk := await self._next_chunk_async()):
            self._buffer += chunk
        return self._unbuffer(wanted)

    def _unbuffer(self, size: int = sys.maxsize) -> bytes:
        data = bytes(self._buffer[:size])
        del self._buffer[:size]
        return data

    def _next_chunk(self) -> bytes:
        if not self._ask():
            self._server.wait(self._has_news)
        return self._take()

    async def _next_chunk_async(self) -> bytes:
        if not self._ask():
            await self._server.wait_async(self._number, self._has_news)
        return self._take()

    def _ask(self) -> bool:
        """Grants the credit that is due. Returns whether there is something to take."""
        if self._owed >= self._window // 2 and not self._aborted:
            self._server.channel.send(Kind.CREDIT, self._number, self._owed)
            self._owed = 0
        return self._has_news()

    def _has_news(self) -> bool:
        return bool(self._chunks or self._aborted)

    def _take(self) -> bytes:
        if not self._chunks:
            raise ConnectionAbortedError("the call ended before all of its input had come")
        if chunk := self._chunks[0]:  # The empty one stays, to end every later read too.
            self._owed += chunk_cost(self._chunks.popleft())
        return chunk


class ItemStream:
    """Gives the JSON value on each line of a `ByteStream`. Blank lines are passed over."""

    def __init__(self, chunks: ByteStream, max_line_bytes: int) -> None:
        self._chunks, self._limit = chunks, max_line_bytes
        self._lines: deque[bytearray] = deque()
        self._unfinished = bytearray()
        self._number = 0
        self._ended = False

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Any:
        while self._needs_more():
            self._split(next(self._chunks, b""))
        return self._take(StopIteration)

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Any:
        while self._needs_more():
            self._split(await anext(self._chunks, b""))
        return self._take(StopAsyncIteration)

    def _needs_more(self) -> bool:
        while self._lines and not self._lines[0].strip():
            self._lines.popleft()
            self._number += 1
        return not (self._lines or self._ended)

    def _split(self, chunk: bytes) -> None:
        self._unfinished += chunk or b"\n"
        if b"\n" in chunk or not chunk:
            *lines, self._unfinished = self._unfinished.split(b"\n")
            self._lines += lines
        elif len(self._unfinished) > self._limit:
            raise self._refusal(self._number + 1, f"is over the limit of {self._limit} bytes")
        self._ended = not chunk

    def _take(self, end: type[Exception]) -> Any:
        if not self._lines:
            raise end
        line = self._lines.popleft()
        self._number += 1
        if len(line) > self._limit:
            raise self._refusal(self._number, f"is over the limit of {self._limit} bytes")
        try:
            return parse(line.decode().removeprefix("\ufeff"))
        except (ValueError, RecursionError) as error:
            raise self._refusal(self._number, f"is not JSON: {error}") from None

    def _refusal(self, number: int, complaint: str) -> CallError:
        return CallError("InputInterrupted", f"line {number} of the input {complaint}")
