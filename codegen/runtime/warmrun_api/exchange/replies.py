"""What replies mean, and when a request may be sent again. No I/O happens here."""

import base64
import json
import time
from collections.abc import Callable, Iterable, Iterator
from http import HTTPStatus
from typing import Any

from warmrun_api.errors import ConnectionLost, Internal, Unreachable, WarmrunError, from_problem
from warmrun_api.exchange.request import Request
from warmrun_api.exchange.server import Server
from warmrun_api.names import RAW_STREAM_TYPE, REVISION_HEADER

Document = dict[str, Any]

NDJSON = "application/x-ndjson"
EVENT_STREAM = "text/event-stream"
BYTES = "application/octet-stream"
_REVISION_HEADER = REVISION_HEADER.lower().encode()
_PASSING = (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE)


class Resends:
    """Paces the tries of one request."""

    def __init__(self, server: Server) -> None:
        self._deadline = time.monotonic() + server.retry_seconds
        self._backoff = 0.05

    def pause_after(self, error: WarmrunError) -> float:
        """The seconds to wait. Raises the error unless a resend is safe and could succeed."""
        self._backoff *= 2
        pause = error.retry_after or self._backoff
        in_time = time.monotonic() + pause < self._deadline
        if error.executed == "no" and error.status in _PASSING and in_time:
            return pause
        raise error


class Reader:
    """Turns the body of a reply into documents: one for each line of a stream, or else one."""

    def __init__(self, request: Request, header: Callable[[bytes], str]) -> None:
        content_type = header(b"content-type")
        self._revision = header(_REVISION_HEADER)
        # Each chunk of a raw reply is an item. It has no end event, so HTTP marks its end.
        self._is_raw = self._ended = content_type == RAW_STREAM_TYPE
        self.streams = self._is_raw or content_type.lower().startswith((NDJSON, EVENT_STREAM))
        # What starts a line that holds a document. Our servers put each event's data on one line.
        self._prefix = b"data:" if content_type.lower().startswith(EVENT_STREAM) else b""
        self._request = request
        self._rest = bytearray()

    def feed(self, chunk: bytes) -> Iterator[Document]:
        if self._is_raw:
            yield {"type": "item", "output": chunk}
            return
        self._rest += chunk
        if self.streams and b"\n" in chunk:
            *lines, self._rest = self._rest.split(b"\n")
            for line in lines:
                yield from self._parse(line)

    def finish(self) -> Iterator[Document]:
        yield from self._parse(self._rest)
        # A proxy may end a reply in good order after it has lost the server.
        if self._request.is_call and not self._ended:
            raise lost(self._request, EOFError("the reply stopped before the call's end"))

    def _parse(self, text: bytearray) -> Iterator[Document]:
        if text.startswith(self._prefix) and text.strip():
            document = parse(bytes(text).removeprefix(self._prefix))
            self._ended = document.get("type", "end") == "end"
            if self._ended and self._revision:
                document["revision"] = self._revision
            yield document


def unreachable(server: Server, cause: Exception) -> Unreachable:
    reason = str(cause) or ("timed out" if isinstance(cause, TimeoutError) else repr(cause))
    return Unreachable(f"cannot connect to {server.url}: {reason}")


def lost(request: Request, cause: Exception) -> ConnectionLost:
    return ConnectionLost(
        f"the connection broke after the request was sent: {cause!r}",
        invocation_id=request.invocation_id,
    )


def failure(status: int, body: bytes, retry_after: str | None) -> WarmrunError:
    """The error in a reply. One from a proxy proves nothing about whether the request ran."""
    try:
        problem = json.loads(body)
        if {"code", "detail", "executed"} <= problem.keys():
            error = from_problem(problem)
            if retry_after and retry_after.isdecimal():
                error.retry_after = int(retry_after)
            return error
    except (ValueError, AttributeError, TypeError):
        pass
    return Internal(f"HTTP {status}: {body[:300].decode(errors='replace')}")


def parse(text: bytes) -> Document:
    """A body, or one line of a stream. Raises the error with which a stream ends."""
    try:
        document: Document = json.loads(text)
        if document.get("type") == "error":
            raise from_problem(document["error"])
    except (ValueError, AttributeError, RecursionError) as error:
        raise Internal(f"the reply is not a JSON object: {text[:300]!r}") from error
    except (KeyError, TypeError) as error:
        raise Internal(f"the reply's error cannot be read: {text[:300]!r}") from error
    return document


def call_events(document: Document) -> list[Document]:
    """A call's reply as stream events, with bytes decoded. A plain reply gives one item."""
    document = _decoded(document)
    if "type" in document:
        return [document]
    item: Document = {
        key: document.pop(key) for key in ("output", "contentType") if key in document
    }
    return [{"type": "item", **item}, {"type": "end", **document}]


def call_items(document: Document) -> list[Any]:
    """What the handler gave in this part of its reply."""
    return [event.get("output") for event in call_events(document) if event["type"] == "item"]


def call_result(documents: Iterable[Document]) -> Document:
    """A call's reply as one result, with bytes decoded. A stream gives a list of its items."""
    *items, last = map(_decoded, documents)
    if "type" not in last:
        return last
    return last | {"output": [item.get("output") for item in items]}


def _decoded(document: Document) -> Document:
    if document.get("contentType") == BYTES:
        return document | {"output": base64.b64decode(document["output"])}
    return document
