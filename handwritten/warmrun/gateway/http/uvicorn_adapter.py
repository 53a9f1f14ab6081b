"""The one module that knows uvicorn's internals: its HTTP protocol, with bounds and a fast path.

No timer is set for a request. The server asks every connection once a second whether it is overdue.

The fast path is optional, and changes no reply. It skips Starlette's middleware and ASGI's
messages for the usual request, which arrives and leaves in one piece. Through ASGI, a reply's head
and body take two TLS records, two system calls and two wake-ups of the caller. A request that
repeats a recent head also skips the parser, but is authorized and admitted like any other.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from email.utils import formatdate
from functools import lru_cache, partial
from itertools import chain
from time import monotonic
from typing import Any, cast
from urllib.parse import unquote

from httptools import HttpParserError, parse_url
from starlette.types import ASGIApp, Receive, Scope
from uvicorn import Config
from uvicorn._types import ASGI3Application
from uvicorn.protocols.http.flow_control import HIGH_WATER_LIMIT
from uvicorn.protocols.http.httptools_impl import (
    STATUS_LINE,
    HttpToolsProtocol,
    RequestResponseCycle,
)
from uvicorn.server import ServerState

from warmrun.gateway.http.exchange import (
    INVOCATION_ID_HEADER,
    JSON,
    NOT_RESUMABLE,
    STREAMS_BODY,
    Exchange,
    Head,
    Headers,
    Responder,
    problem_reply,
)
from warmrun.gateway.http.heads import KnownHead, RecentHeads
from warmrun_api import limits
from warmrun_api.errors import (
    Busy,
    HeadersTooLarge,
    InvalidRequest,
    RequestTimeout,
    WarmrunError,
)

log = logging.getLogger(__name__)

# Gives who answers a path, or None where the request must go through the application.
FastPath = Callable[[str], Responder | None]

NEVER = float("inf")
# Closing at once could reset the connection, and lose the refusal before the caller reads it.
_LINGER_SECONDS = 2
_END_OF_HEAD = b"\r\n\r\n"
_HEADER_PUNCTUATION = len(b": \r\n")

_SLOW_HEADERS = RequestTimeout(f"the headers took over {limits.HEADER_SECONDS} s to arrive")
_SLOW_BODY = RequestTimeout(f"the body took over {limits.BODY_SECONDS} s to arrive")
_LARGE_HEADERS = HeadersTooLarge(f"the headers are over the limit of {limits.HEADER_BYTES} bytes")
_MALFORMED = InvalidRequest("the request is not valid HTTP/1.1")
_UPGRADE = InvalidRequest("the gateway speaks only HTTP/1.1; send no `Upgrade` header")
_PIPELINED = Busy(f"over {limits.PIPELINED_REQUESTS} requests wait on this connection")


class Adapter:
    """Makes the connections of one server, and holds what they share."""

    def __init__(self, app: ASGIApp, most_connections: int, fast_path: FastPath | None) -> None:
        self.app = app
        self.most_connections = most_connections
        self.fast_path = fast_path
        self.recent_heads = RecentHeads()
        self.state = ServerState()
        self.config = Config(
            app,
            interface="asgi3",
            lifespan="off",
            ws="none",
            log_config=None,
            log_level="error",
            access_log=False,
            proxy_headers=False,
        )
        self.config.load()

    def __len__(self) -> int:
        return len(self.state.connections)

    def new_connection(self) -> "Connection":
        return Connection(self)

    def connections(self) -> list["Connection"]:
        return [each for each in self.state.connections if isinstance(each, Connection)]

    def tick(self) -> None:
        """Call it once a second."""
        self.recent_heads.expire(monotonic())
        self.state.default_headers = [(b"date", formatdate(usegmt=True).encode())]

    def begin_lame_duck(self, seconds: float) -> None:
        """From now on, each connection closes after its next reply."""
        self.state.lame_duck = True
        for connection in self.connections():
            connection.retire(seconds)


class Connection(HttpToolsProtocol):
    # The last request whose head has arrived. `_current` is the one that is being answered.
    cycle: "_Cycle"
    # When the part of a request that is arriving will be late, and what to say then.
    _due = NEVER
    _lateness = _SLOW_HEADERS
    _closes_at = NEVER
    _idle_until = NEVER
    # Headers, chunk extensions and trailers received since the last byte of a body.
    _framing_bytes = 0
    _mid_request = False
    _refused = False
    _current: RequestResponseCycle | None = None
    _task: asyncio.Task[None] | None = None
    # Set if the current request is on the fast path.
    _responder: Responder | None = None
    # The bytes that were last seen waiting for the caller, and since when.
    _unsent = (0, 0.0)

    def __init__(self, adapter: Adapter) -> None:
        super().__init__(adapter.config, adapter.state, {})
        self._adapter = adapter

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._closes_at = monotonic() + limits.HEADER_SECONDS
        if len(self.connections) > (most := self._adapter.most_connections):
            self._refuse(Busy(f"the gateway is at its limit of {most} open connections"))

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._abandon_request()

    def data_received(self, data: bytes) -> None:
        if self._refused:
            return
        idle = self._idle_until != NEVER and self._due == NEVER and not self._mid_request
        self._idle_until = NEVER
        if not idle:
            self._parse(data)
            return
        heads = self._adapter.recent_heads
        text, end, body = data.partition(_END_OF_HEAD)
        if (known := heads.known.get(text)) and end and len(body) == known.head.length:
            self._repeat(known, body)
            return
        self._parse(data)
        if end and not known and heads.is_worth_keeping(text):
            self._keep(text, body)

    def _repeat(self, known: KnownHead, body: bytes) -> None:
        scope = {**known.scope, "client": self.client, "server": self.server}
        self.cycle = cycle = _Cycle(self, scope, body, keep_alive=True)
        cycle.more_body = False
        self._start(cycle, known.responder, known.head)

    def _keep(self, text: bytes, body: bytes) -> None:
        """Caches the head, if the head and the body were exactly one plain request."""
        cycle = self.cycle
        whole = cycle.body == body and not (self._mid_request or self.pipeline or self._refused)
        plain = cycle.keep_alive and not cycle.waiting_for_100_continue
        if whole and plain and self._responder and not cycle.response_complete:
            self._adapter.recent_heads.keep(text, cast(Scope, cycle.scope), self._responder)

    def _parse(self, data: bytes) -> None:
        if self._due == NEVER:
            self._due = monotonic() + limits.HEADER_SECONDS
            self._lateness = _SLOW_HEADERS
            if not self.flow.write_paused:
                self._closes_at = NEVER
        self._framing_bytes += len(data)
        try:
            self.parser.feed_data(data)
        except HttpParserError:
            self._refuse(_MALFORMED)
        if self._framing_bytes > limits.HEADER_BYTES:
            self._refuse(_LARGE_HEADERS)

    def on_message_begin(self) -> None:
        self._mid_request = True
        self.url, self.headers, self.expect_100_continue = b"", [], False

    def on_headers_complete(self) -> None:
        text_bytes = len(self.url) + sum(map(len, chain.from_iterable(self.headers)))
        if text_bytes + _HEADER_PUNCTUATION * len(self.headers) > limits.HEADER_BYTES:
            self._refuse(_LARGE_HEADERS)
        elif len(self.pipeline) >= limits.PIPELINED_REQUESTS:
            self._refuse(_PIPELINED)
        elif self.parser.should_upgrade():
            self._refuse(_UPGRADE)  # the parser would skip its body
        if self._refused:
            raise ConnectionRefusedError  # stops the parser
        self._framing_bytes = 0
        self._due = monotonic() + limits.BODY_SECONDS
        self._lateness = _SLOW_BODY
        earlier, scope = self.cycle, self._scope()
        keep_alive = scope["http_version"] != "1.0" and self.parser.should_keep_alive()
        self.cycle = cycle = _Cycle(self, scope, bytearray(), keep_alive)
        cycle.waiting_for_100_continue = self.expect_100_continue
        if earlier is None or earlier.response_complete:
            self._start_asgi_task(cycle, self.app)
        else:
            self.flow.pause_reading()
            self.pipeline.appendleft((cycle, self.app))

    def _scope(self) -> Scope:
        url = parse_url(self.url)
        path = url.path.decode("ascii")
        return {
            "type": "http",
            "asgi": {"version": "3.0", "spec_version": "2.3"},
            "http_version": self.parser.get_http_version(),
            "server": self.server,
            "client": self.client,
            "scheme": self.scheme,
            "method": self.parser.get_method().decode("ascii"),
            "root_path": "",
            "path": unquote(path) if "%" in path else path,
            "raw_path": url.path,
            "query_string": url.query or b"",
            "headers": self.headers,
        }

    def on_body(self, body: bytes) -> None:
        self._framing_bytes = 0
        cycle = self.cycle
        if not cycle.response_complete:
            cycle.body += body
            if len(cycle.body) > HIGH_WATER_LIMIT:
                self.flow.pause_reading()
            cycle.wake()

    def on_message_complete(self) -> None:
        self._mid_request = False
        self._framing_bytes = 0
        self._due = NEVER
        cycle = self.cycle
        cycle.more_body = False
        if cycle.response_complete:
            self.on_response_complete()  # it was answered early, and is idle only now
            return
        cycle.wake()
        if self.flow.read_paused and not self.pipeline:
            self.flow.resume_reading()  # or a hang-up after a large body would go unseen

    def on_response_complete(self) -> None:
        if self.transport.is_closing():
            return
        if self.flow.read_paused:
            self.flow.resume_reading()
        if self.pipeline:
            self._start_asgi_task(*self.pipeline.pop())
        else:
            self._idle_until = monotonic() + limits.KEEP_ALIVE_SECONDS

    def pause_writing(self) -> None:
        super().pause_writing()
        self._closes_at = monotonic() + limits.STALLED_READER_SECONDS

    def resume_writing(self) -> None:
        super().resume_writing()
        self._unsent = (0, 0.0)
        if not self._refused:
            self._closes_at = NEVER

    def shutdown(self) -> None:
        if not self.transport.is_closing():
            super().shutdown()

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: ASGI3Application) -> None:
        fast_path = self._adapter.fast_path
        self._start(cycle, fast_path(cycle.scope["path"]) if fast_path else None, None)

    def _start(
        self, cycle: RequestResponseCycle, responder: Responder | None, head: Head | None
    ) -> None:
        self._current, self._responder = cycle, responder
        self._task = asyncio.Task(self._answer(cycle, responder, head), loop=self.loop, name="http")

    async def _answer(
        self, cycle: RequestResponseCycle, responder: Responder | None, head: Head | None
    ) -> None:
        try:
            if responder:
                await responder(_FastExchange(cycle, head))
            else:
                scope, receive = cast(Scope, cycle.scope), cast(Receive, cycle.receive)
                await self._adapter.app(scope, receive, partial(_send, cycle))
        except (asyncio.CancelledError, WarmrunError):
            pass  # We interrupted it, or it breaks its reply off on purpose.
        except Exception:
            log.exception("A request failed", extra={"path": cycle.scope["path"]})
        cycle.on_response = _nothing  # It holds this connection, which holds the cycle.
        if not cycle.response_complete and not cycle.disconnected:
            cycle.disconnected = True
            self.transport.close()

    @property
    def resumable(self) -> bool:
        """Whether the request that is being answered, or was last, can be asked for again."""
        scope = self._current.scope if self._current else None
        return scope is not None and scope["method"] == "GET" and NOT_RESUMABLE not in scope

    @property
    def answering(self) -> bool:
        """Whether closing now would lose a reply, or a part of one."""
        working = self._task is not None and not self._task.done()
        return working or self._unsent_bytes() > 0

    def _unsent_bytes(self) -> int:
        return self.transport.get_write_buffer_size() if self in self.connections else 0

    def stalled_seconds(self, now: float) -> float:
        """How long the caller has read none of its pending reply. Each call of this is a sample."""
        size = self._unsent_bytes()
        if size != self._unsent[0]:
            self._unsent = size, now
        return now - self._unsent[1] if size else 0

    def abort(self) -> None:
        if self in self.connections:
            self.transport.abort()

    def check(self, now: float) -> None:
        """Ends the connection if its caller sends or reads too slowly, or has left it idle."""
        if now > self._closes_at:
            self.transport.abort()
        elif self._streams_body():
            # Its time starts again once it has been answered, for the rest to be dropped.
            self._due = now + limits.BODY_SECONDS
        elif now > self._due:
            self._refuse(self._lateness)
        elif now > self._idle_until:
            self.transport.close()

    def _streams_body(self) -> bool:
        cycle = self._current
        if cycle is None or self._refused or STREAMS_BODY not in cycle.scope:
            return False
        return cycle.more_body and not cycle.response_complete

    def interrupt(self) -> None:
        """Cancels the request that is being answered."""
        if self._task and self._current and not self._current.response_complete:
            self._task.cancel()

    def _abandon_request(self) -> None:
        if self._current is not None:
            self._current.disconnected = True
            self._current.message_event.set()  # An ASGI application learns of it from `receive`.
        if self._responder:
            self.interrupt()
        self._current = None

    def _refuse(self, error: WarmrunError) -> None:
        """Reads no more, and says why unless that could pass for the answer to another request."""
        if self._refused:
            return
        self._refused = True
        self._due = NEVER
        current = self._current
        if current is not None and not current.response_complete:
            if current.response_started or not current.more_body:
                last_whole = current if self.cycle.more_body else self.cycle
                last_whole.keep_alive = False
                return
            self._abandon_request()
        self._closes_at = monotonic() + _LINGER_SECONDS
        if current is not None and current.response_complete and current.more_body:
            return  # it has had its answer
        headers, body = problem_reply(error)
        self.transport.write(_head(error.status, [*headers, (b"connection", b"close")]) + body)


class _Cycle(RequestResponseCycle):
    """uvicorn's `receive` and `send`. What only those need is made when they are first used."""

    access_log = False
    chunked_encoding = None
    expected_content_length = 0

    def __init__(self, connection: Connection, scope: Any, body: Any, keep_alive: bool) -> None:
        state = connection.server_state
        self.scope, self.body = scope, body
        self.transport, self.flow = connection.transport, connection.flow
        self.default_headers = state.default_headers
        self.on_response = connection.on_response_complete
        self.keep_alive = keep_alive and not state.lame_duck
        self.more_body = True
        self.disconnected = self.waiting_for_100_continue = False
        self.response_started = self.response_complete = False
        self._event: asyncio.Event | None = None

    @property
    def message_event(self) -> asyncio.Event:  # type: ignore[override]
        if self._event is None:
            self._event = asyncio.Event()
            if self.body or not self.more_body:
                self._event.set()
        return self._event

    def wake(self) -> None:
        """More of the request has arrived."""
        if self._event:
            self._event.set()


class _FastExchange(Exchange):
    """Falls back on ASGI's messages wherever a request or a reply needs uvicorn's care."""

    def __init__(self, cycle: Any, head: Head | None) -> None:
        Exchange.__init__(self, cycle.scope, cycle.receive, cycle.send, head)
        self._cycle: RequestResponseCycle = cycle

    async def write(self, chunk: bytes, *, last: bool = False) -> None:
        _notice_hang_up(self._cycle)
        await super().write(chunk, last=last)

    def cancel_on_hang_up(self, task: asyncio.Task[object] | None = None) -> None:
        """The connection does this itself, with no task to watch for it."""

    async def body(self) -> bytes:
        cycle = self._cycle
        if cycle.more_body or len(cycle.body) > self.max_body_bytes:
            return await super().body()
        return bytes(cycle.body)

    async def reply(self, status: int, body: bytes, content_type: bytes = JSON) -> None:
        if body and self.invocation_id:
            headers = self._cycle.default_headers
            form = _call_reply(status, content_type, *headers, *self.reply_headers)
            if self._send_at_once(form % (len(body), self.invocation_id.encode(), body)):
                return
        await super().reply(status, body, content_type)

    async def send_whole(self, status: int, headers: Headers, body: bytes) -> None:
        head = _head(status, self._cycle.default_headers + headers)
        if not (body and self._send_at_once(head + body)):
            await super().send_whole(status, headers, body)

    def _send_at_once(self, reply: bytes) -> bool:
        """Returns False, with nothing sent, if the connection needs more care than that."""
        cycle = self._cycle
        if cycle.disconnected or cycle.flow.write_paused or not cycle.keep_alive:
            return False
        cycle.transport.write(reply)
        self.started = cycle.response_started = cycle.response_complete = True
        cycle.on_response()
        return True


def _nothing() -> None:
    pass


def _send(cycle: RequestResponseCycle, message: Any) -> Awaitable[None]:
    _notice_hang_up(cycle)
    return cycle.send(message)


def _notice_hang_up(cycle: RequestResponseCycle) -> None:
    """Marks a hang-up at once.

    uvicorn notices it later, and until then each write logs an error.
    """
    cycle.disconnected |= cycle.transport.is_closing()


@lru_cache(maxsize=256)
def _call_reply(status: int, content_type: bytes, *headers: tuple[bytes, bytes]) -> bytes:
    """A format, which takes the body's length, the call's ID and the body."""
    same = [(b"content-type", content_type), *headers]
    escaped = [(name, value.replace(b"%", b"%%")) for name, value in same]
    own = [(b"content-length", b"%d"), (INVOCATION_ID_HEADER, b"%b")]
    return _head(status, escaped + own) + b"%b"


def _head(status: int, headers: Headers) -> bytes:
    """The caller vouches for the headers: none may hold unchecked text."""
    return b"%b%b\r\n\r\n" % (STATUS_LINE[status], b"\r\n".join(map(b": ".join, headers)))
