"""Reads what a worker sends. The user's code can write anything to the channel."""

from typing import Any

import orjson

from warmrun.contracts.invoker import BYTES, JSON, Reply, StreamEnd
from warmrun.formats.outputs import OutputsInvalid, OutputsTooLarge, check_outputs, parse_outputs
from warmrun.pool.batching import Batching
from warmrun.worker.frames import Kind
from warmrun_api.errors import (
    HandlerError,
    InputInterrupted,
    InvalidInput,
    InvalidOutput,
    InvalidRequest,
    UnknownTool,
    WarmrunError,
)

ENDINGS = frozenset({Kind.RESULT, Kind.END, Kind.FAILED})
_REPLIES = frozenset({Kind.RESULT, Kind.ITEM})
_ERRORS = {
    error.code: error
    for error in (
        HandlerError,
        InputInterrupted,
        InvalidInput,
        InvalidOutput,
        InvalidRequest,
        UnknownTool,
    )
}
# The keys that the head of each of these frames must have.
_KEYS: dict[int, tuple[str, ...]] = {
    Kind.QUESTION: ("question", "capability", "name"),
    Kind.WITHDRAW: ("question",),
}


class MalformedFrame(Exception):
    """The worker's fault, unlike any other exception in the pool."""


def read_frame(kind: int, head: bytes, body: bytes) -> Any:
    """What the frame means: a reply or an error, a credit, its head's fields, or just its body."""
    if kind in _REPLIES and not head:
        return Reply(body)
    try:
        if kind in ENDINGS:
            return _ending(kind, head, body)
        if kind == Kind.ITEM:
            return _reply(head, body)
        if kind == Kind.CREDIT:
            return int(head)
        if kind == Kind.LOADED:
            fields = orjson.loads(head)
            return fields["async"], Batching.of(fields)
        if kind in _KEYS:
            fields = orjson.loads(head)
            return fields | {key: fields[key] for key in _KEYS[kind]}
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise MalformedFrame(f"a malformed {Kind(kind).name} frame ({error!r})") from None
    return body


def _reply(head: bytes, body: bytes) -> Reply:
    fields = orjson.loads(head)
    content_type = BYTES if fields.get("bytes") else JSON
    status, headers = int(fields.get("status", 0)), tuple(map(str, fields.get("headers", ())))
    return Reply(body, content_type, _outputs(fields), "", status, headers)


def _ending(kind: int, head: bytes, body: bytes) -> Reply | StreamEnd | WarmrunError:
    try:
        if kind == Kind.RESULT:
            return _reply(head, body)
        fields = orjson.loads(head or b"{}")
        if kind == Kind.END:
            return StreamEnd(_outputs(fields))
    except (OutputsInvalid, OutputsTooLarge, orjson.JSONDecodeError) as error:
        return InvalidOutput(f"the call's outputs cannot be used: {error}")
    return _ERRORS[fields["code"]](
        fields["detail"], error_type=fields.get("errorType"), traceback=fields.get("traceback")
    )


def _outputs(fields: dict[str, Any]) -> dict[str, str] | None:
    if "outputs" not in fields and "outputsFile" not in fields:
        return None
    outputs = parse_outputs(fields.get("outputsFile", "").encode("latin-1"))
    outputs |= fields.get("outputs", {})
    check_outputs(outputs)
    return outputs or None
