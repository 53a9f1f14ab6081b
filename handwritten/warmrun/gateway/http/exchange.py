"""One request and its reply, over plain ASGI."""

from collections.abc import Callable

from starlette.types import Receive, Scope, Send

from warmrun.gateway.http import shortcuts
from warmrun.gateway.problems import Headers, problem_reply
from warmrun_api.errors import InvalidRequest, RequestTooLarge, Unauthenticated, WarmrunError
from warmrun_api.routes import INVOCATION_ID

JSON = b"application/json"
NDJSON = b"application/x-ndjson"
INVOCATION_ID_HEADER = INVOCATION_ID.wire.lower().encode()

LastWords = Callable[[WarmrunError], bytes]


class Exchange:
    def __init__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self.scope = scope
        self.headers: dict[bytes, bytes] = dict(scope["headers"])
        self.reply_headers: Headers = []
        self.invocation_id = ""
        self.max_body_bytes = 0
        self.started = False
        self._cycle = scope.pop(shortcuts.CYCLE)
        self._receive = receive
        self._send = send
        self._last_words: LastWords | None = None

    @property
    def content_type(self) -> bytes:
        return self.headers.get(b"content-type", b"")

    def token(self) -> str:
        scheme, _, token = self.headers.get(b"authorization", b"").partition(b" ")
        if scheme.lower() != b"bearer" or not token or not token.isascii():
            raise Unauthenticated("send a token in the header `Authorization: Bearer TOKEN`")
        return token.decode().lstrip()

    def body_bytes(self) -> int:
        """The most that the body may come to. Refuses one that says that it is too large."""
        if b"transfer-encoding" in self.headers:
            return self.max_body_bytes
        length = int(self.headers.get(b"content-length", 0))
        if length > self.max_body_bytes:
            raise RequestTooLarge(
                f"the body of {length} bytes is over the limit of {self.max_body_bytes} bytes"
            )
        return length

    async def body(self) -> bytes:
        whole = shortcuts.whole_body(self._cycle)
        if whole is not None and len(whole) <= self.max_body_bytes:
            return whole
        limit = self.body_bytes()
        parts: list[bytes] = []
        size = 0
        while True:
            message = await self._receive()
            if message["type"] != "http.request":
                raise InvalidRequest("the connection closed before the body had arrived")
            parts.append(message["body"])
            size += len(parts[-1])
            if size > limit:
                raise RequestTooLarge(f"the body is over the limit of {limit} bytes")
            if not message["more_body"]:
                return b"".join(parts)

    async def reply(self, status: int, body: bytes, content_type: bytes = JSON) -> None:
        headers = [(b"content-type", content_type), (b"content-length", b"%d" % len(body))]
        if body and shortcuts.reply_at_once(self._cycle, status, self._with_own(headers), body):
            self.started = True
            return
        await self._start(status, headers if body else [])
        await self._send({"type": "http.response.body", "body": body})

    async def open_stream(self, content_type: bytes, last_words: LastWords | None) -> None:
        """Starts a reply of unknown length.

        A failure from here on is sent as its `last_words`. With none, it breaks the reply off.
        """
        self._last_words = last_words
        unbuffered = [(b"cache-control", b"no-store"), (b"x-accel-buffering", b"no")]
        await self._start(200, [(b"content-type", content_type), *unbuffered])

    async def write(self, chunk: bytes, *, last: bool = False) -> None:
        """Waits while the caller is behind with its reading."""
        # uvicorn learns of a hang-up a moment after the transport, which logs each write till then.
        self._cycle.disconnected |= self._cycle.transport.is_closing()
        await self._send({"type": "http.response.body", "body": chunk, "more_body": not last})

    async def fail(self, error: WarmrunError) -> None:
        if not self.started:
            await self._refuse(error)
        elif self._last_words:
            await self.write(self._last_words(error), last=True)
        else:
            self._cycle.disconnected = True
            self._cycle.transport.close()

    async def _refuse(self, error: WarmrunError) -> None:
        headers, body = problem_reply(error, self.invocation_id)
        headers.append((b"content-length", b"%d" % len(body)))
        if b"expect" in self.headers:
            headers.append((b"connection", b"close"))  # its body may never come
        await self._start(error.status, headers)
        await self.write(body, last=True)

    async def _start(self, status: int, headers: Headers) -> None:
        headers = self._with_own(headers)
        await self._send({"type": "http.response.start", "status": status, "headers": headers})
        self.started = True

    def _with_own(self, headers: Headers) -> Headers:
        headers = headers + self.reply_headers
        if self.invocation_id:
            headers.append((INVOCATION_ID_HEADER, self.invocation_id.encode()))
        return headers
