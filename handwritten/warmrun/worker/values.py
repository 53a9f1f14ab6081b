"""From a request's bytes to Python, and from what a handler returns to JSON."""

import base64
import dataclasses
import datetime
import decimal
import enum
import json
import os
import uuid
from collections import deque
from collections.abc import ItemsView, KeysView, Mapping, Set, ValuesView
from typing import Any, NoReturn

from .failures import CallError

BINARY = (bytes, bytearray, memoryview)


class JsonText(str):
    """An output that is already JSON on one line."""


def decode(body: bytes) -> Any:
    try:
        return parse(body.decode().removeprefix("\ufeff")) if body else None
    except ValueError as error:
        raise CallError("InvalidRequest", f"the body is not JSON: {error}") from None
    except RecursionError:
        raise CallError("InvalidRequest", "the body nests too deep") from None


def encode(value: Any, max_bytes: int) -> bytes:
    try:
        text = value if type(value) is JsonText else _serialize(value)
    except Exception as error:
        nan = str(error).startswith("Out of range float")
        reason = "it holds a float that is NaN or infinite" if nan else str(error)
        raise CallError("InvalidOutput", f"the output has no JSON form: {reason}") from None
    # Only a lone surrogate cannot be encoded, and this writes it as JSON's own escape.
    output = text.encode(errors="backslashreplace")
    if len(output) > max_bytes:
        raise CallError(
            "InvalidOutput", f"the output is {len(output)} bytes, and the limit is {max_bytes}"
        )
    return output


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not a JSON value")


def _serialize(value: Any) -> str:
    try:
        return _dump(value)
    except TypeError:
        # The encoder offers no hook for keys.
        return _dump(_with_plain_keys(value))


def _with_plain_keys(value: Any) -> Any:
    if isinstance(value, dict):
        return {_with_plain_keys(key): _with_plain_keys(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return tuple(map(_with_plain_keys, value))
    if value is None or isinstance(value, str | int | float):
        return value
    return _with_plain_keys(_simplify(value))


def _simplify(value: Any) -> Any:
    """The table of docs/reference/functions.md. Third-party types are known by their methods."""
    match value:
        case datetime.date() | datetime.time():
            return value.isoformat()
        case datetime.timedelta():
            return value.total_seconds()
        case decimal.Decimal() | uuid.UUID():
            return str(value)
        case os.PathLike():
            return os.fspath(value)
        case enum.Enum():
            return value.value
        case bytes() | bytearray() | memoryview():
            return base64.b64encode(value).decode()
        case Mapping():
            return dict(value)
        case ValuesView() | KeysView() | ItemsView() | deque() | range():
            return list(value)
        case Set():
            try:
                return sorted(value)
            except TypeError:
                return list(value)
    kind = type(value)
    if hasattr(kind, "model_dump"):
        return value.model_dump(mode="json")
    if hasattr(kind, "__json_encoder__"):  # A model of pydantic 1.
        return json.loads(value.json())
    if dataclasses.is_dataclass(kind):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if hasattr(kind, "tolist"):
        return value.tolist()
    raise TypeError(f"it holds an object of type {kind.__qualname__}")


parse = json.JSONDecoder(parse_constant=_refuse_constant).decode
_dump = json.JSONEncoder(
    ensure_ascii=False, allow_nan=False, separators=(",", ":"), default=_simplify
).encode
