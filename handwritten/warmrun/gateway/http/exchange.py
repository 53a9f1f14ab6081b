"""One request and its reply, over plain ASGI."""

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from typing import Any

from starlette.types import Message, Receive, Scope, Send

from warmrun.common.tasks import spawn
from warmrun.telemetry.metrics import counter
from warmrun_api import metrics, names
from warmrun_api.errors import InvalidRequest, RequestTooLarge, Unauthenticated, WarmrunError
from warmrun_api.routes import INVOCATION_ID

JSON = b"application/json"
NDJSON = b"application/x-ndjson"
INVOCATION_ID_HEADER = INVOCATION_ID.wire.lower().encode()
ERROR_HEADER = names.ERROR_HEADER.lower().encode()
REVISION_HEADER = names.REVISION_HEADER.lower().encode()
# A key of the scope. It tells a server that is stopping to let even a GET finish.
NOT_RESUMABLE = "warmrun.not_resumable"
# A key of the scope. It tells the server that the application sets the pace of the request's body.
STREAMS_BODY = "warmrun.streams_body"

Headers = list[tuple[bytes, bytes]]
# Gives the bytes that end a stream which has failed.
ErrorTrailer = Callable[[WarmrunError], bytes]
# Answers the requests for one path, failures included.
Responder = Callable[["Exchange"], Awaitable[None]]

_ERRORS = counter(metrics.HTTP_ERRORS)


class Head:
    """A request's line and headers. Requests that repeat them may share one."""

    # What its route made of it: the arguments for the route's handler.
    arguments: tuple[tuple[str, ...], dict[str, Any]] | None = None

    def __init__(self, scope: Scope) -> None:
        self.headers: dict[bytes, bytes] = dict(scope["headers"])
        # The length of the body, or None if it is not announced, as it need not be from HTTP/2 on.
        self.length: int | None = None
        if b"transfer-encoding" not in self.headers:
            length = self.headers.get(b"content-length")
            if length or scope["http_version"].startswith("1"):
                self.length = int(length or 0)


class Exchange:
    # The route's limit. It is set before the body is read.
    max_body_bytes = 0
    invocation_id = ""
    # What a successful reply carries beside its type and length. Add to it with `add_header`.
    reply_headers: Sequence[tuple[bytes, bytes]] = ()
    started = False
    hung_up = False
    _error_trailer: ErrorTrailer | None = None
    _held_back: tuple[int, Headers] | None = None
    _watcher: asyncio.Task[None] | None = None

    def __init__(
        self, scope: Scope, receive: Receive, send: Send, head: Head | None = None
    ) -> None:
        self.scope = scope
        self.head = head or Head(scope)
        self.headers = self.head.headers
        self._receive = receive
        self._send = send

    @property
    def content_type(self) -> bytes:
        return self.headers.get(b"content-type", b"")

    def token(self) -> str:
        scheme, _, token = self.headers.get(b"authorization", b"").partition(b" ")
        if scheme.lower() != b"bearer" or not token or not token.isascii():
            raise Unauthenticated("send a token in the header `Authorization: Bearer TOKEN`")
        return token.decode().lstrip()

    def body_bytes(self) -> int:
        """The most that `body` may return."""
        length, limit = self.head.length, self.max_body_bytes
        return limit if length is None or length > limit else length

    async def body(self) -> bytes:
        """Reads all of it. From then on, a hang-up cancels the current task."""
        limit = self.max_body_bytes
        if (length := self.head.length or 0) > limit:
            raise RequestTooLarge(f"the body of {length} bytes is over the limit of {limit} bytes")
        parts: list[bytes] = []
        size = 0
        while True:
            message = await self._receive()
            if message["type"] != "http.request":
                raise InvalidRequest("the connection closed before the body had arrived")
            parts.append(message.get("body", b""))
            size += len(parts[-1])
            if size > limit:
                raise RequestTooLarge(f"the body is over the limit of {limit} bytes")
            if not message.get("more_body"):
                self.cancel_on_hang_up()
                return b"".join(parts)

    def stream_body(self, limit: int) -> AsyncIterator[bytes]:
        """The body in parts, which any task may read. Until then, `Expect` gets no answer.

        It has no deadline of its own, so the call's timeout is what bounds a slow sender.
        """
        if (length := self.head.length or 0) > limit:
            raise RequestTooLarge(f"the body of {length} bytes is over the limit of {limit} bytes")
        self.scope[STREAMS_BODY] = True
        return self._body_parts(limit, asyncio.current_task())

    async def _body_parts(
        self, limit: int, answering: asyncio.Task[object] | None
    ) -> AsyncIterator[bytes]:
        size, more = 0, True
        while more:
            message = await self._receive()
            if message["type"] != "http.request":
                raise InvalidRequest("the connection closed before the body had arrived")
            part, more = message.get("body", b""), message.get("more_body", False)
            if (size := size + len(part)) > limit:
                raise RequestTooLarge(f"the body is over the limit of {limit} bytes")
            if not more:
                self.cancel_on_hang_up(answering)
            yield part

    def cancel_on_hang_up(self, task: asyncio.Task[object] | None = None) -> None:
        """Cancels the task, or the current one, if the caller leaves. An unread body is dropped."""
        answering = task or asyncio.current_task()
        assert answering is not None

        async def watch() -> None:
            while (await self._receive())["type"] != "http.disconnect":
                pass
            self.hung_up = True
            answering.cancel()

        self._watcher = self._watcher or spawn(watch())

    def close(self) -> None:
        """Stops watching for a hang-up. A server also reports one once the reply is complete."""
        if self._watcher:
            self._watcher.cancel()
            self._watcher = None

    def add_header(self, name: str, value: str) -> None:
        if not (value.isascii() and value.isprintable()):
            raise ValueError(f"the value of the header {name} is not printable ASCII")
        self.reply_headers = [*self.reply_headers, (name.lower().encode(), value.encode())]

    def name_revision(self, revision: str) -> None:
        """Unlike the other headers, this one also goes with a failure."""
        if revision:
            self.reply_headers = (*self.reply_headers, (REVISION_HEADER, revision.encode()))

    async def reply(self, status: int, body: bytes, content_type: bytes = JSON) -> None:
        await self.send_whole(status, self._headers_for(body, content_type), body)

    async def send_whole(self, status: int, headers: Headers, body: bytes) -> None:
        """The headers must be valid, and give the length of any body."""
        await self.start(status, headers)
        await self.write(body, last=True)

    async def open_stream(self, content_type: bytes, error_trailer: ErrorTrailer | None) -> None:
        """Starts a reply of unknown length.

        A failure from here on is sent as its `error_trailer`. With none, it breaks the reply off.
        """
        self._error_trailer = error_trailer
        unbuffered = [(b"cache-control", b"no-store"), (b"x-accel-buffering", b"no")]
        headers = [(b"content-type", content_type), *unbuffered, *self.reply_headers]
        await self.start(200, self._with_id(headers))

    async def write(self, chunk: bytes, *, last: bool = False) -> None:
        """Waits while the caller is behind with its reading."""
        if last:
            self.close()
        await self._send({"type": "http.response.body", "body": chunk, "more_body": not last})

    async def send(self, message: Message) -> None:
        """For an ASGI application that writes the reply. The connection stays ours to manage."""
        if message["type"] == "http.response.start":
            headers = [each for each in message["headers"] if each[0] != b"connection"]
            if b"content-length" in dict(headers):
                self._held_back = message["status"], headers  # Its body is about to follow.
            else:
                await self.start(message["status"], headers)
            return
        body, last = message.get("body", b""), not message.get("more_body")
        head, self._held_back = self._held_back, None
        if head and last:
            await self.send_whole(*head, body)
            return
        if head:
            await self.start(*head)
        await self.write(body, last=last)

    async def fail(self, error: WarmrunError, extra_headers: Headers | None = None) -> None:
        """Tells the caller. Where it is too late for that, raises: the server then disconnects."""
        if not self.started:
            headers, body = problem_reply(error, self.invocation_id)
            headers += (each for each in self.reply_headers if each[0] == REVISION_HEADER)
            if b"expect" in self.headers:
                headers.append((b"connection", b"close"))  # Its body may never come.
            await self.start(error.status, self._with_id(headers + (extra_headers or [])))
            await self.write(body, last=True)
        elif self._error_trailer:
            await self.write(self._error_trailer(error), last=True)
        elif not self.hung_up:
            raise error

    async def start(self, status: int, headers: Headers) -> None:
        await self._send({"type": "http.response.start", "status": status, "headers": headers})
        self.started = True

    def _headers_for(self, body: bytes, content_type: bytes) -> Headers:
        if not body:
            return self._with_id([*self.reply_headers])
        length = (b"content-length", b"%d" % len(body))
        return self._with_id([(b"content-type", content_type), length, *self.reply_headers])

    def _with_id(self, headers: Headers) -> Headers:
        if self.invocation_id:
            headers.append((INVOCATION_ID_HEADER, self.invocation_id.encode()))
        return headers


def problem_json(error: WarmrunError, invocation_id: str = "") -> bytes:
    problem = error.problem()
    if invocation_id:
        problem["invocationId"] = invocation_id
    # Unlike orjson, this takes any text that an error may quote, a lone surrogate included.
    return json.dumps(problem, separators=(",", ":")).encode()


def problem_reply(error: WarmrunError, invocation_id: str = "") -> tuple[Headers, bytes]:
    """The headers and body that answer a request with `error`, which is counted."""
    _ERRORS.labels(error.code).inc()
    body = problem_json(error, invocation_id)
    headers = [
        (b"content-type", b"application/problem+json"),
        (b"content-length", b"%d" % len(body)),
        (ERROR_HEADER, error.code.encode()),
    ]
    if error.retry_after:
        headers.append((b"retry-after", b"%d" % error.retry_after))
    if isinstance(error, Unauthenticated):
        headers.append((b"www-authenticate", b"Bearer"))
    return headers, body
