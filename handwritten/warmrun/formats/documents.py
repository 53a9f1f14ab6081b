"""Reads text and JSON as people's editors save them. Every error starts with where it was found."""

import json
import sys
from pathlib import Path
from typing import Any, NoReturn

from warmrun_api import limits
from warmrun_api.errors import InvalidRequest

STANDARD_INPUT = "-"


def origin_of(path: Path | str) -> str:
    """What errors call the file."""
    return "standard input" if path == STANDARD_INPUT else str(path)


def read_text(path: Path | str) -> str:
    """The text of a file, or of standard input for `-`."""
    origin = origin_of(path)
    try:
        if path == STANDARD_INPUT:
            data = sys.stdin.buffer.read(limits.DOCUMENT_BYTES + 1)
        else:
            with Path(path).open("rb") as file:
                data = file.read(limits.DOCUMENT_BYTES + 1)
    except OSError as error:
        raise InvalidRequest(f"{origin}: {error.strerror}") from error
    if len(data) > limits.DOCUMENT_BYTES:
        raise InvalidRequest(f"{origin}: over the limit of {limits.DOCUMENT_BYTES} bytes")
    return decode(data, origin)


def decode(data: bytes, origin: str) -> str:
    """UTF-8, UTF-16 or UTF-32 as text, without the byte order mark. Line ends stay as they are."""
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InvalidRequest(
            f"{origin}, line {line}: byte {error.object[error.start]:#04x} is not "
            f"{error.encoding.upper()}. Save the file as UTF-8."
        ) from error


def parse_json(text: str, origin: str, *, line: int | None = None) -> Any:
    """One JSON value. A repeated key is refused, since either choice would drop a value.

    `line` is the number of the text, if it is one line of a file.
    """
    whole = f"{origin}, line {line}" if line else origin
    try:
        return json.loads(text, object_pairs_hook=_unique_keys, parse_constant=_refuse_constant)
    except json.JSONDecodeError as error:
        place = f"line {line or error.lineno}, column {error.colno}"
        raise InvalidRequest(f"{origin}, {place}: not JSON: {_cause_of(error)}") from error
    except RecursionError as error:
        raise InvalidRequest(f"{whole}: nested too deeply") from error
    except ValueError as error:
        raise InvalidRequest(f"{whole}: {error}") from error


def _cause_of(error: json.JSONDecodeError) -> str:
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if before.endswith(",") and rest.startswith(("}", "]")):
        return "remove the comma after the last entry"
    if rest.startswith(("//", "/*", "#")):
        return "remove the comment"
    return f"{error.msg}, but found {rest[0]!r}" if rest and "Expecting" in error.msg else error.msg


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping: dict[str, Any] = {}
    for key, value in pairs:
        if key in mapping:
            raise ValueError(f"the key {key!r} appears twice. Remove one.")
        mapping[key] = value
    return mapping


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not JSON. Use null or a string.")
