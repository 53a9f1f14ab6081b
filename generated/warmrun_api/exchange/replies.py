# Generated from spec/warmrun.yaml. Do not edit; run `make generate`.
"""What replies mean, and when a request may be sent again. No I/O happens here."""

import base64
import json
import time
from collections.abc import Iterable
from http import HTTPStatus
from typing import Any

from warmrun_api.errors import ConnectionLost, Internal, Unreachable, WarmrunError, from_problem
from warmrun_api.exchange.request import Request
from warmrun_api.exchange.server import Server

Document = dict[str, Any]

NDJSON = "application/x-ndjson"
BYTES = "application/octet-stream"
_PASSING = (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE)


class Resends:
    """Paces the tries of one request."""

    def __init__(self, server: Server) -> None:
        self._deadline = time.monotonic() + server.retry_seconds
        self._backoff = 0.05

    def pause_after(self, error: WarmrunError) -> float:
        """The seconds to wait. Raises the error unless the request did not run, and yet may."""
        self._backoff *= 2
        pause = error.retry_after or self._backoff
        in_time = time.monotonic() + pause < self._deadline
        if error.executed == "no" and error.status in _PASSING and in_time:
            return pause
        raise error


def unreachable(server: Server, cause: Exception) -> Unreachable:
    return Unreachable(f"cannot connect to {server.url}: {str(cause) or 'timed out'}")


def lost(request: Request, cause: Exception) -> ConnectionLost:
    return ConnectionLost(
        f"the connection broke after the request was sent: {cause!r}",
        invocation_id=request.headers.get("X-Kruntime-Invocation-ID"),
    )


def failure(status: int, body: bytes) -> WarmrunError:
    """The error in a reply. One from a proxy proves nothing about whether the request ran."""
    try:
        problem = json.loads(body)
        if {"code", "detail", "executed"} <= problem.keys():
            return from_problem(problem)
    except (ValueError, AttributeError):
        pass
    return Internal(f"HTTP {status}: {body[:300].decode(errors='replace')}")


def parse(text: bytes) -> Document:
    """A body, or one line of a stream. Raises the error with which a stream ends."""
    try:
        document: Document = json.loads(text)
        failed = document.get("type") == "error"
    except (ValueError, AttributeError, RecursionError) as error:
        raise Internal(f"the reply is not a JSON object: {text[:300]!r}") from error
    if failed:
        raise from_problem(document["error"])
    return document


def call_events(document: Document) -> list[Document]:
    """A call's reply as stream events, with bytes decoded. A plain reply is a stream of one item."""
    document = _decoded(document)
    if "type" in document:
        return [document]
    item: Document = {
        key: document.pop(key) for key in ("output", "contentType") if key in document
    }
    return [{"type": "item", **item}, {"type": "end", **document}]


def call_result(documents: Iterable[Document]) -> Document:
    """A call's reply as one result, with bytes decoded. A stream's output is a list of its items."""
    *items, last = map(_decoded, documents)
    if "type" not in last:
        return last
    return last | {"output": [item.get("output") for item in items]}


def _decoded(document: Document) -> Document:
    if document.get("contentType") == BYTES:
        return document | {"output": base64.b64decode(document["output"])}
    return document
