# Generated from codegen/runtime/warmrun_api/exchange/connection.py. Do not edit; run `make generate`.
"""One HTTP/1.1 connection of an asyncio program. httptools parses the replies.

We use no client library here. httpx's pool takes time in the square of its requests, and aiohttp
would add eight packages to the client-only distribution and itself sends some requests again.
"""

import asyncio
import selectors
import socket
from contextlib import suppress
from http import HTTPStatus

import httptools

# Reading pauses while this much of a body waits for the caller.
_BUFFER_BYTES = 2**18
# `select` takes only low descriptors, and Windows has no `poll`.
_Selector = getattr(selectors, "PollSelector", selectors.SelectSelector)


class Connection(asyncio.Protocol):
    """Carries one request at a time. Whatever breaks it is raised as an `OSError`."""

    def __init__(self, open_connections: set["Connection"], read_seconds: float | None) -> None:
        # Those of the latest reply, by their names in lower case.
        self.headers: dict[str, str] = {}
        self._open_connections = open_connections
        self._read_seconds = read_seconds
        self._loop = asyncio.get_running_loop()
        self._parser = httptools.HttpResponseParser(self)
        self._changed = asyncio.Event()
        self._status = 0
        self._body = bytearray()
        self._complete = False
        self._keep_alive = False
        self._failure: OSError | None = None
        self._continued = False
        self._writable = asyncio.Event()

    async def request(
        self, method: str, target: str, headers: dict[str, str], body: bytes | None
    ) -> int:
        """Returns the reply's status, once its headers are here."""
        self._status, self._complete, self._keep_alive = 0, False, False
        if body is not None or method != "GET":
            headers = headers | {"Content-Length": str(len(body or b""))}
        self._transport.write(_head(method, target, headers) + (body or b""))
        return await self.status()

    async def offer(self, method: str, target: str, headers: dict[str, str]) -> bool:
        """Starts a request whose body follows in chunks. Returns whether the server wants it."""
        self._status, self._complete, self._continued = 0, False, False
        headers = headers | {"Transfer-Encoding": "chunked", "Expect": "100-continue"}
        self._transport.write(_head(method, target, headers))
        while not (self._status or self._continued):
            await self._wait()
        # A generator may begin its reply before it reads.
        open_reply = self._status == HTTPStatus.OK and "content-length" not in self.headers
        return open_reply or not self._status

    async def write_chunk(self, chunk: bytes) -> None:
        """An empty one ends the body. It waits while the server is behind."""
        if self._transport.is_closing():
            raise ConnectionError("closed before the request was complete")
        self._transport.write(b"%x\r\n%b\r\n" % (len(chunk), chunk))
        await self._writable.wait()

    async def status(self) -> int:
        while not self._status:
            await self._wait()
        return self._status

    async def read(self) -> bytes:
        """The next part of the body, which is empty at its end."""
        while not (self._body or self._complete):
            await self._wait()
        chunk = bytes(self._body)
        self._body.clear()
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
        if not self._keep_alive or self._transport.is_closing():
            return False
        if self._loop is not asyncio.get_running_loop():
            return False
        # A loop that was kept busy has not seen the close yet, so the socket itself is asked.
        with _Selector() as selector:
            selector.register(self._descriptor, selectors.EVENT_READ)
            return not selector.select(0)

    def close(self) -> None:
        self._open_connections.discard(self)
        if not self._loop.is_closed():
            self._transport.abort()

    async def _wait(self) -> None:
        if self._failure:
            raise self._failure
        self._changed.clear()
        async with asyncio.timeout(self._read_seconds):
            await self._changed.wait()

    def _fail(self, failure: OSError) -> None:
        self._failure = self._failure or failure
        self._keep_alive = False
        self._changed.set()
        self._writable.set()

    # asyncio calls these.

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        self._transport = transport
        self._writable.set()
        self._open_connections.add(self)
        plain = transport.get_extra_info("socket")
        self._descriptor: int = plain.fileno()
        with suppress(OSError):
            plain.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)

    def pause_writing(self) -> None:
        self._writable.clear()

    def resume_writing(self) -> None:
        self._writable.set()
        self._changed.set()  # A server that is still reading is not silent.

    def data_received(self, data: bytes) -> None:
        try:
            if self._complete:
                raise httptools.HttpParserError("nothing was asked")
            self._parser.feed_data(data)
        except (httptools.HttpParserError, httptools.HttpParserUpgrade) as error:
            self._fail(ConnectionError(f"the reply is not HTTP: {error}"))
            self.close()
        self._changed.set()

    def connection_lost(self, error: Exception | None) -> None:
        closed_by_server = error is None and self in self._open_connections
        self._open_connections.discard(self)
        # A body with no stated length ends with its connection.
        framed = self.headers.keys() & {"content-length", "transfer-encoding"}
        if self._status and closed_by_server and not framed:
            self._complete = True
        self._fail(ConnectionError(str(error or "closed before the reply was complete")))

    # httptools calls these.

    def on_message_begin(self) -> None:
        self.headers = {}

    def on_header(self, name: bytes, value: bytes) -> None:
        self.headers[name.decode("latin-1").lower()] = value.decode("latin-1")

    def on_headers_complete(self) -> None:
        # An interim reply, such as 103, is followed by the real one.
        if (status := self._parser.get_status_code()) >= HTTPStatus.OK:
            self._status = status
        self._continued |= status == HTTPStatus.CONTINUE

    def on_body(self, chunk: bytes) -> None:
        self._body += chunk
        if len(self._body) - len(chunk) < _BUFFER_BYTES <= len(self._body):
            self._transport.pause_reading()

    def on_message_complete(self) -> None:
        self._complete = bool(self._status)
        self._keep_alive = self._parser.should_keep_alive()


def _head(method: str, target: str, headers: dict[str, str]) -> bytes:
    fields = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    return f"{method} {target} HTTP/1.1\r\n{fields}\r\n".encode()
