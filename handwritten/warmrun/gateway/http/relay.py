"""Passes an app's response on to its caller, once it is known to be valid HTTP."""

import re
from contextlib import aclosing

from warmrun.contracts.invoker import Reply, Stream
from warmrun.gateway.http.exchange import (
    ERROR_HEADER,
    INVOCATION_ID_HEADER,
    NOT_RESUMABLE,
    Exchange,
    Headers,
)
from warmrun_api.errors import InvalidOutput

_HEADER = re.compile(r"([-!#$%&'*+.^_`|~0-9A-Za-z]+): ([\t\x20-\x7e\x80-\xff]*)")
# The server writes these itself.
_OURS = frozenset({b"date", b"transfer-encoding", ERROR_HEADER, INVOCATION_ID_HEADER})
_WITHOUT_BODY = (204, 304)


async def relay(exchange: Exchange, result: Reply | Stream) -> int:
    """Returns the app's status."""
    if isinstance(result, Reply):
        response = _Response(exchange, result)
        body = response.checked(result.output, last=True)
        if response.length is None or response.closes:
            await exchange.start(result.status, response.headers)
            await exchange.write(body, last=True)
        else:
            await exchange.send_whole(result.status, response.headers, body)
        return response.status
    async with aclosing(result):
        element = await anext(result)
        if not isinstance(element, Reply):
            raise InvalidOutput("the app sent no response")
        response = _Response(exchange, element)
        if response.is_event_stream:
            del exchange.scope[NOT_RESUMABLE]  # It may never end, and browsers connect again.
        await exchange.start(element.status, response.headers)
        while isinstance(element, Reply):
            if part := response.checked(element.output):
                await exchange.write(part)
            element = await anext(result)
    await exchange.write(response.checked(b"", last=True), last=True)
    return response.status


class _Response:
    """A worker runs the user's code, so nothing that it sends is taken on trust."""

    def __init__(self, exchange: Exchange, first: Reply) -> None:
        if not 200 <= first.status < 600:
            raise InvalidOutput(f"the app's status must be from 200 to 599, not {first.status}")
        self.status = first.status
        self.headers: Headers = []
        self.length: int | None = None
        self._has_body = first.status not in _WITHOUT_BODY and exchange.scope["method"] != "HEAD"
        # Whether it may ask for its connection to be closed.
        self.closes = False
        self._sent = 0
        for line in first.headers:
            if not (match := _HEADER.fullmatch(line)):
                name = line.partition(":")[0]
                raise InvalidOutput(f"the app's header {name[:64]!r} is not valid HTTP")
            self._add(match[1].lower().encode(), match[2].encode("latin-1"), first.status)
        self.headers += [
            (INVOCATION_ID_HEADER, exchange.invocation_id.encode()),
            *exchange.reply_headers,
        ]

    @property
    def is_event_stream(self) -> bool:
        return dict(self.headers).get(b"content-type", b"").startswith(b"text/event-stream")

    def checked(self, part: bytes, *, last: bool = False) -> bytes:
        """What to send of it. A wrong length would run into the connection's next response."""
        if not self._has_body:
            return b""
        self._sent += len(part)
        if self.length is not None and (
            self._sent > self.length or (last and self._sent < self.length)
        ):
            raise InvalidOutput(
                f"the app sent {self._sent} bytes, but its Content-Length is {self.length}"
            )
        return part

    def _add(self, name: bytes, value: bytes, status: int) -> None:
        if name == b"content-length":
            length = int(value) if value.strip().isdigit() and len(value) < 20 else -1
            if length < 0 or self.length not in (None, length):
                raise InvalidOutput("the app's Content-Length is not one number")
            # The server would wait for that many bytes.
            if length and status in _WITHOUT_BODY:
                return
            self.length = length
        self.closes |= name == b"connection"
        if name not in _OURS:
            self.headers.append((name, value))
