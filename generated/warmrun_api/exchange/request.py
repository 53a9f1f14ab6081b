# Generated from codegen/runtime/warmrun_api/exchange/request.py. Do not edit; run `make generate`.
"""A request, ready to be sent by either kind of session."""

import io
import json
from collections.abc import AsyncIterator, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any
from urllib.parse import quote, urlencode

from warmrun_api.errors import InvalidRequest, RequestTooLarge

Parameters = Mapping[str, str | float | bool | None]

_STREAM_INPUT = "streamInput"
_STREAM_TYPES = {"items": "application/x-ndjson", "bytes": "application/octet-stream"}


class EncodedJson(bytes):
    """A body that is JSON already, and is sent as it is."""


_NEVER_STREAMED = frozenset({dict, list, str, int, float, type(None), EncodedJson})


@dataclass(frozen=True, slots=True)
class StreamedInput:
    """A call's input that is read only as it is sent. `upload.py` sends it."""

    source: Any
    # The limit of one item.
    max_bytes: int
    form: str

    @property
    def is_file(self) -> bool:
        return _is_binary_file(self.source)


@dataclass(frozen=True, slots=True)
class Request:
    method: str
    target: str
    headers: dict[str, str]
    body: bytes | None
    # It calls a handler, so the reply is whole only with a result or an `end` event.
    is_call: bool = False
    invocation_id: str | None = None
    # In place of `body`.
    streamed: StreamedInput | None = None

    @classmethod
    def of(
        cls,
        method: str,
        path: str,
        *,
        query: Parameters | None = None,
        headers: Parameters | None = None,
        body: bytes | StreamedInput | None = None,
        is_call: bool = False,
        invocation_id: str | None = None,
    ) -> "Request":
        """Leaves out the parameters that are None."""
        fields = _texts(headers)
        for name, value in fields.items():
            if not (value.isascii() and value.isprintable()):
                raise InvalidRequest(f"{name} must be printable ASCII, not {value!r}")
        asked, streamed = _texts(query), None
        if isinstance(body, StreamedInput):
            if not is_call:
                raise InvalidRequest("only the input of a call can be an iterator or a file")
            streamed = replace(body, form=asked.setdefault(_STREAM_INPUT, body.form))
            body = None
            fields["Content-Type"] = _STREAM_TYPES.get(streamed.form, _STREAM_TYPES["bytes"])
        elif _STREAM_INPUT in asked:
            raise InvalidRequest("a streamed input must be an iterator or a binary file")
        elif body is not None:
            fields["Content-Type"] = "application/json"
        target = f"{path}?{urlencode(asked)}" if asked else path
        return cls(method, target, fields, body, is_call, invocation_id, streamed)


@lru_cache(maxsize=256)
def segment(value: str) -> str:
    """One part of a path, which cannot lead to another route."""
    if value in ("", ".", ".."):
        raise InvalidRequest(f"{value!r} is not a name")
    return quote(value, safe="", errors="replace")


def encode(body: Any, max_bytes: int) -> bytes | StreamedInput:
    if type(body) in _NEVER_STREAMED:
        return encode_json(body, max_bytes)
    if isinstance(body, (Iterator, AsyncIterator)) or _is_binary_file(body):
        return StreamedInput(body, max_bytes, "bytes" if _is_binary_file(body) else "items")
    return encode_json(body, max_bytes)


def encode_json(body: Any, max_bytes: int) -> bytes:
    if not isinstance(body, EncodedJson):
        try:
            text = _to_json(body)
        except (TypeError, ValueError, RecursionError) as error:
            raise InvalidRequest(f"the body has no JSON form: {error}") from error
        # For half of a surrogate pair, Python's escape is JSON's too.
        body = text.encode(errors="backslashreplace")
    if len(body) > max_bytes:
        raise RequestTooLarge(f"the body has {len(body)} bytes, and the limit is {max_bytes}")
    return bytes(body)


def _is_binary_file(value: Any) -> bool:
    """Some, such as temporary files, only act like one. A text file has an `encoding`."""
    if isinstance(value, (dict, list, str, io.TextIOBase)):
        return False
    acts_like_one = hasattr(value, "readinto") and not getattr(value, "encoding", None)
    return isinstance(value, io.IOBase) or acts_like_one


def _plain(value: Any) -> Any:
    if hasattr(value, "document"):
        return value.document()
    if hasattr(value, "model_dump"):
        return value.model_dump(mode="json")
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"it holds a value of type {type(value).__name__}")


_to_json = json.JSONEncoder(
    separators=(",", ":"), ensure_ascii=False, allow_nan=False, default=_plain
).encode


def _texts(parameters: Parameters | None) -> dict[str, str]:
    return {
        name: str(value).lower() if isinstance(value, bool) else str(value)
        for name, value in (parameters or {}).items()
        if value is not None
    }
