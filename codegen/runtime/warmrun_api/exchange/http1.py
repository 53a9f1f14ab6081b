"""HTTP/1.1, as the blocking and the asyncio connections both speak it. httptools parses it.

We use no client library here. httpx's pool takes time in the square of its requests, aiohttp would
add eight packages to the client-only distribution and itself sends some requests again, and
http.client takes longer over a reply's headers than the server takes over the call.
"""

import selectors
from collections.abc import Callable
from urllib.parse import SplitResult

import httptools

# `select` takes only low descriptors, and Windows has no `poll`.
_Selector = getattr(selectors, "PollSelector", selectors.SelectSelector)
_CONTINUE, _OK = 100, 200


def host_of(address: SplitResult) -> str:
    host = address.netloc.rpartition("@")[2]
    return host if host.isascii() else host.encode("idna").decode()


def head(method: str, target: str, headers: dict[str, str]) -> bytes:
    fields = "\r\n".join(map(": ".join, headers.items()))
    return f"{method} {target} HTTP/1.1\r\n{fields}\r\n\r\n".encode()


def message(method: str, target: str, headers: dict[str, str], body: bytes | None) -> bytes:
    if body is not None or method != "GET":
        headers = headers | {"Content-Length": str(len(body or b""))}
    return head(method, target, headers) + (body or b"")


def arrivals_on(descriptor: int) -> Callable[[], object]:
    """Gives a test for whether anything waits to be read, such as the server's close."""
    selector = _Selector()
    selector.register(descriptor, selectors.EVENT_READ)
    return lambda: selector.select(0)


class Reply:
    """The reply to a connection's latest request, as far as it has arrived."""

    def __init__(self) -> None:
        # By their names in lower case.
        self.headers: dict[bytes, bytes] = {}
        # What has not been taken yet.
        self.body = bytearray()
        self.on_body = self.body.extend
        self._parser = httptools.HttpResponseParser(self)
        self.expect()

    def expect(self) -> None:
        """A request is about to be sent."""
        self.status = 0
        self.complete = self.continued = self.keep_alive = False

    def header(self, name: bytes) -> str:
        return self.headers.get(name, b"").decode("latin-1")

    def take(self) -> bytes:
        chunk = bytes(self.body)
        self.body.clear()
        return chunk

    def feed(self, data: bytes) -> None:
        """Bytes after a whole reply spoil the connection, but not that reply."""
        try:
            self._parser.feed_data(data)
        except (httptools.HttpParserError, httptools.HttpParserUpgrade) as error:
            self.keep_alive = False
            if not self.complete:
                raise ConnectionError(f"the reply is not HTTP: {error}") from None

    def feed_end(self) -> None:
        """The server has closed the connection, which ends a body of no stated length."""
        self.keep_alive = False
        if self.status and not self.headers.keys() & {b"content-length", b"transfer-encoding"}:
            self.complete = True

    # httptools calls these, and `on_body`.

    def on_message_begin(self) -> None:
        if self.complete:
            raise ConnectionError("nothing was asked")
        self.headers = {}

    def on_header(self, name: bytes, value: bytes) -> None:
        self.headers[name.lower()] = value

    def on_headers_complete(self) -> None:
        # An interim reply, such as 103, is followed by the real one.
        if (status := self._parser.get_status_code()) >= _OK:
            self.status = status
        self.continued |= status == _CONTINUE

    def on_message_complete(self) -> None:
        self.complete = bool(self.status)
        self.keep_alive = self.complete and self._parser.should_keep_alive()
