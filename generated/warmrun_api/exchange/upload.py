# Generated from codegen/runtime/warmrun_api/exchange/upload.py. Do not edit; run `make generate`.
"""Sends a streamed input while its reply is being read, so that both can flow at once."""

import asyncio
import threading
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Iterator
from contextlib import aclosing, suppress
from functools import partial
from typing import Any

from warmrun_api.errors import InputInterrupted, InvalidRequest, WarmrunError
from warmrun_api.exchange.connection import Connection
from warmrun_api.exchange.request import Request, StreamedInput, encode_json

_READ_BYTES = 2**16


class Upload:
    """The input is not touched until the server asks for it, which is when the handler reads.

    So a call that was refused can be sent again whole.
    """

    def __init__(self, request: Request, streamed: StreamedInput) -> None:
        self._request, self._input = request, streamed
        self._task: asyncio.Task[None] | None = None
        self._failure: Exception | None = None

    async def begin(self, connection: Connection, target: str, headers: dict[str, str]) -> int:
        """Returns the reply's status."""
        if await connection.offer(self._request.method, target, headers):
            self._task = asyncio.ensure_future(self._send(connection))
        return await connection.status()

    def stop(self) -> None:
        if self._task:
            self._task.cancel()

    def check(self, error: BaseException) -> None:
        """Raises a better error than that with which the call failed, if there is one."""
        invocation_id = self._request.invocation_id
        if cause := self._failure:
            detail = f"the input broke off: {type(cause).__name__}: {cause}"
            raise InputInterrupted(detail, invocation_id=invocation_id) from cause
        # Once part of the input is sent, a refusal no longer makes a resend safe. A proxy may ask
        # for the body before the server does.
        if self._task and isinstance(error, WarmrunError) and error.executed == "no":
            detail = f"{error.code}: {error.detail}. It is not resent, as its input is spent"
            raise InvalidRequest(detail, invocation_id=invocation_id) from error

    async def _send(self, connection: Connection) -> None:
        with suppress(OSError):  # The reader of the reply finds that too.
            async with aclosing(self._chunks(connection)) as chunks:
                async for chunk in chunks:
                    if chunk:
                        await connection.write_chunk(chunk)
            await connection.write_chunk(b"")

    async def _chunks(self, connection: Connection) -> AsyncGenerator[bytes, None]:
        source = self._input.source
        try:
            if isinstance(source, AsyncIterator):
                async for item in source:
                    yield self._encode(item)
                return
            if self._input.is_file:
                read = getattr(source, "read1", source.read)
                parts: Iterator[bytes] = iter(partial(read, _READ_BYTES), b"")
            else:
                parts = map(self._encode, source)
            async with aclosing(_from_thread(parts)) as batches:
                async for batch in batches:
                    yield batch
        except Exception as error:
            self._failure = error
            # With no last chunk, so that the handler cannot take a part for the whole.
            connection.close()

    def _encode(self, item: Any) -> bytes:
        is_bytes = isinstance(item, bytes | bytearray | memoryview)
        if self._input.form == "bytes":
            if not is_bytes:
                raise TypeError(f"a stream of bytes cannot hold a {type(item).__name__}")
            return bytes(item)
        if is_bytes:
            raise TypeError('an item is bytes, which JSON lacks. Pass stream_input="bytes"')
        return encode_json(item, self._input.max_bytes) + b"\n"


async def _from_thread(parts: Iterator[bytes]) -> AsyncGenerator[bytes, None]:
    """What has come since the last read, joined. The iterator may block, as on a terminal."""
    arrived = asyncio.Event()
    pipe = _Pipe(partial(asyncio.get_running_loop().call_soon_threadsafe, arrived.set))
    threading.Thread(target=pipe.fill, args=(parts,), name="warmrun-input", daemon=True).start()
    try:
        ended = False
        while not ended:
            await arrived.wait()
            arrived.clear()
            batch, ended = pipe.take()
            yield batch
        if pipe.failure:
            raise pipe.failure
    finally:
        pipe.close()


class _Pipe:
    """A bounded buffer from a thread to an event loop, which `notify` wakes."""

    def __init__(self, notify: Callable[[], object]) -> None:
        self.failure: Exception | None = None
        self._notify = notify
        self._buffer = bytearray()
        self._changed = threading.Condition()
        self._ended = self._closed = False

    def fill(self, parts: Iterator[bytes]) -> None:
        try:
            for part in parts:
                with self._changed:
                    if not (self._buffer or self._closed):
                        self._notify()
                    self._buffer += part
                    self._changed.wait_for(lambda: self._closed or len(self._buffer) < _READ_BYTES)
                    if self._closed:
                        return
        except BaseException as error:
            self.failure = error if isinstance(error, Exception) else RuntimeError(repr(error))
        with self._changed:
            self._ended = True
            if not self._closed:
                self._notify()

    def take(self) -> tuple[bytes, bool]:
        """All that it holds, and whether that is the last."""
        with self._changed:
            batch = bytes(self._buffer)
            self._buffer.clear()
            self._changed.notify()
            return batch, self._ended

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()
