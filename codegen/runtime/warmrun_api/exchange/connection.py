"""One HTTP/1.1 connection of an asyncio program."""

import asyncio
from contextlib import suppress
from http import HTTPStatus

from warmrun_api import limits
from warmrun_api.exchange import http1, tcp

# Reading pauses while this much of a body waits for the caller.
_BUFFER_BYTES = 2**18


class Connection(asyncio.Protocol):
    """Carries one request at a time. Whatever breaks it is raised as an `OSError`."""

    def __init__(self, open_connections: set["Connection"], read_seconds: float | None) -> None:
        self.reply = http1.Reply()
        self._open_connections = open_connections
        self._read_seconds = read_seconds
        self._loop = asyncio.get_running_loop()
        self._changed: asyncio.Future[None] | None = None
        self._failure: OSError | None = None
        self._writable = asyncio.Event()

    async def request(
        self, method: str, target: str, headers: dict[str, str], body: bytes | None
    ) -> int:
        """Returns the reply's status, once its headers are here."""
        self.reply.expect()
        self._transport.write(http1.message(method, target, headers, body))
        return await self.status()

    async def offer(self, method: str, target: str, headers: dict[str, str]) -> bool:
        """Starts a request whose body follows in chunks. Returns whether the server wants it."""
        reply = self.reply
        reply.expect()
        tcp.allow_slow_reader(self._transport.get_extra_info("socket"))
        headers = headers | {"Transfer-Encoding": "chunked", "Expect": "100-continue"}
        self._transport.write(http1.head(method, target, headers))
        while not (reply.status or reply.continued):
            await self._wait()
        # A generator may begin its reply before it reads.
        open_reply = reply.status == HTTPStatus.OK and b"content-length" not in reply.headers
        return open_reply or not reply.status

    async def write_chunk(self, chunk: bytes) -> None:
        """An empty one ends the body. It waits while the server is behind."""
        if self._transport.is_closing():
            raise ConnectionError("closed before the request was complete")
        self._transport.write(b"%x\r\n%b\r\n" % (len(chunk), chunk))
        await self._writable.wait()

    async def status(self) -> int:
        while not self.reply.status:
            await self._wait()
        return self.reply.status

    async def read(self) -> bytes:
        """The next part of the body, which is empty at its end."""
        while not (self.reply.body or self.reply.complete):
            await self._wait()
        chunk = self.reply.take()
        if len(chunk) >= _BUFFER_BYTES and not self._failure:
            self._transport.resume_reading()
        return chunk

    async def read_all(self) -> bytes:
        body = bytearray()
        while chunk := await self.read():
            body += chunk
        return bytes(body)

    def is_reusable(self) -> bool:
        """Finds a connection that the server has closed, before a request is lost on it."""
        if self._failure or not self.reply.keep_alive or self._transport.is_closing():
            return False
        # A loop that was kept busy has not seen the close yet, so the socket itself is asked.
        return self._loop is asyncio.get_running_loop() and not self._has_arrivals()

    def close(self) -> None:
        self._open_connections.discard(self)
        if not self._loop.is_closed():
            self._transport.abort()

    async def _wait(self) -> None:
        if self._failure:
            raise self._failure
        self._changed = self._loop.create_future()
        if self._read_seconds is None:
            await self._changed
        else:
            async with asyncio.timeout(self._read_seconds):
                await self._changed

    def _wake(self) -> None:
        if self._changed and not self._changed.done():
            self._changed.set_result(None)

    def _fail(self, failure: OSError) -> None:
        self._failure = self._failure or failure
        self._wake()
        self._writable.set()

    # asyncio calls these.

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        self._transport = transport
        self._writable.set()
        self._open_connections.add(self)
        plain = transport.get_extra_info("socket")
        self._has_arrivals = http1.arrivals_on(plain.fileno())
        with suppress(OSError):
            tcp.give_up_after(plain, limits.CLIENT_SILENCE_SECONDS)

    def pause_writing(self) -> None:
        self._writable.clear()

    def resume_writing(self) -> None:
        self._writable.set()
        self._wake()  # A server that is still reading is not silent.

    def data_received(self, data: bytes) -> None:
        waiting = len(self.reply.body)
        try:
            self.reply.feed(data)
        except ConnectionError as error:
            self._fail(error)
            self.close()
            return
        if waiting < _BUFFER_BYTES <= len(self.reply.body):
            self._transport.pause_reading()
        self._wake()

    def connection_lost(self, error: Exception | None) -> None:
        if error is None and self in self._open_connections:
            self.reply.feed_end()
        self._open_connections.discard(self)
        self._fail(ConnectionError(str(error or "closed before the reply was complete")))
