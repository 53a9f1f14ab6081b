"""Turns the frames that end a call into replies and errors."""

from typing import Any

import orjson

from warmrun.contracts.invoker import BYTES, JSON, Reply, StreamEnd
from warmrun.formats.outputs import OutputsInvalid, OutputsTooLarge, check_outputs, parse_outputs
from warmrun.worker.frames import Kind
from warmrun_api.errors import HandlerError, InvalidOutput, InvalidRequest, WarmrunError

_ERRORS = {error.code: error for error in (HandlerError, InvalidOutput, InvalidRequest)}


def reply_of(head: bytes, body: bytes) -> Reply:
    if not head:
        return Reply(body)
    fields = orjson.loads(head)
    content_type = BYTES if fields.get("bytes") else JSON
    status, headers = int(fields.get("status", 0)), tuple(map(str, fields.get("headers", ())))
    return Reply(body, content_type, _outputs(fields), "", status, headers)


def ending_of(kind: int, head: bytes, body: bytes) -> Reply | StreamEnd | WarmrunError:
    try:
        if kind == Kind.RESULT:
            return reply_of(head, body)
        fields = orjson.loads(head or b"{}")
        if kind == Kind.END:
            return StreamEnd(_outputs(fields))
    except (OutputsInvalid, OutputsTooLarge, orjson.JSONDecodeError) as error:
        return InvalidOutput(f"the call's outputs cannot be used: {error}")
    return _ERRORS[fields["code"]](
        fields["detail"], error_type=fields.get("errorType"), traceback=fields.get("traceback")
    )


def _outputs(fields: dict[str, Any]) -> dict[str, str] | None:
    outputs = parse_outputs(fields.get("outputsFile", "").encode("latin-1"))
    outputs |= fields.get("outputs", {})
    check_outputs(outputs)
    return outputs or None
