"""One HTTP connection: uvicorn's protocol, with the bounds that it leaves out.

No timer is set for a request. The server asks every connection once a second whether it is overdue.
"""

import asyncio
from itertools import chain
from time import monotonic

from httptools import HttpParserError
from uvicorn._types import ASGI3Application
from uvicorn.protocols.http.httptools_impl import (
    HttpToolsProtocol,
    RequestResponseCycle,
)

from warmrun.gateway.http.shortcuts import CYCLE, head_of
from warmrun.gateway.problems import problem_reply
from warmrun_api import limits
from warmrun_api.errors import (
    Busy,
    HeadersTooLarge,
    InvalidRequest,
    RequestTimeout,
    WarmrunError,
)

NEVER = float("inf")
# Closing at once could reset the connection, and lose the refusal before the caller reads it.
_LINGER_SECONDS = 2
_HEADER_PUNCTUATION = len(b": \r\n")

_SLOW_HEADERS = RequestTimeout(f"the headers took over {limits.HEADER_SECONDS} s to arrive")
_SLOW_BODY = RequestTimeout(f"the body took over {limits.BODY_SECONDS} s to arrive")
_LARGE_HEADERS = HeadersTooLarge(f"the headers are over the limit of {limits.HEADER_BYTES} bytes")
_MALFORMED = InvalidRequest("the request is not valid HTTP/1.1")
_UPGRADE = InvalidRequest("the gateway speaks only HTTP/1.1; send no `Upgrade` header")
_CROWDED = Busy(f"the gateway is at its limit of {limits.OPEN_CONNECTIONS} open connections")
_PIPELINED = Busy(f"over {limits.PIPELINED_REQUESTS} requests wait on this connection")


class Connection(HttpToolsProtocol):
    # When the part of a request that is arriving will be late, and what to say then.
    _due = NEVER
    _lateness = _SLOW_HEADERS
    _closes_at = NEVER
    _idle_until = NEVER
    # Headers, chunk extensions and trailers received since the last byte of a body.
    _framing_bytes = 0
    _refused = False
    _current: RequestResponseCycle | None = None
    _task: asyncio.Task[None] | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._closes_at = monotonic() + limits.HEADER_SECONDS
        if len(self.connections) > limits.OPEN_CONNECTIONS:
            self._refuse(_CROWDED)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._abandon_request()

    def data_received(self, data: bytes) -> None:
        if self._refused:
            return
        self._idle_until = NEVER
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
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._framing_bytes = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._framing_bytes = 0
        self._due = NEVER
        if self.cycle.response_complete:
            self.cycle.more_body = False
            self.on_response_complete()  # it was answered early, and is idle only now
            return
        super().on_message_complete()
        if not self.pipeline:
            self.flow.resume_reading()  # or a hang-up after a large body would go unseen

    def on_response_complete(self) -> None:
        if self.transport.is_closing():
            return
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
        if not self._refused:
            self._closes_at = NEVER

    def shutdown(self) -> None:
        if not self.transport.is_closing():
            super().shutdown()

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: ASGI3Application) -> None:
        self._current = cycle.scope[CYCLE] = cycle  # type: ignore[literal-required]
        self._task = self.loop.create_task(cycle.run_asgi(app))

    @property
    def answering(self) -> bool:
        """Whether closing now would lose a reply, or a part of one."""
        working = self._task is not None and not self._task.done()
        return working or self.transport.get_write_buffer_size() > 0

    def check(self, now: float) -> None:
        """Ends the connection if its caller sends or reads too slowly, or has left it idle."""
        if now > self._closes_at:
            self.transport.abort()
        elif now > self._due:
            self._refuse(self._lateness)
        elif now > self._idle_until:
            self.transport.close()

    def interrupt(self, method: str | None = None) -> None:
        """Cancels the request that is being answered; with `method`, only one of that method."""
        current = self._current
        if self._task is None or current is None or current.response_complete:
            return
        if method in (None, current.scope["method"]):
            self._task.cancel()

    def _abandon_request(self) -> None:
        if self._current is not None:
            self._current.disconnected = True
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
        headers += [(b"content-length", b"%d" % len(body)), (b"connection", b"close")]
        self.transport.write(head_of(error.status, headers) + body)
