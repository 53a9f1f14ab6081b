"""Reads `.env` files. No error quotes a value, since values are secrets."""

import io
import re
from os import PathLike

from dotenv.parser import Binding, parse_stream

from warmrun.formats.documents import origin_of, read_text
from warmrun_api.errors import InvalidRequest

# What a shell can read back, and what the key of a Kubernetes Secret may hold.
_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_.-]*")


def read_env_file(path: str | PathLike[str]) -> dict[str, str]:
    """Takes `export`, quotes, comments and values of several lines. `$NAME` is not expanded."""
    values: dict[str, str] = {}
    for binding in parse_stream(io.StringIO(read_text(str(path)), newline=None)):
        if binding.key is None and not binding.error:
            continue
        place = f"{origin_of(str(path))}, line {_line_of(binding)}"
        if binding.key is None or binding.value is None:
            raise InvalidRequest(f"{place}: expected NAME=VALUE, with any quotes closed")
        if not _NAME.fullmatch(binding.key):
            raise InvalidRequest(f"{place}: a name is made of ASCII letters, digits and _")
        if "\0" in binding.value:
            raise InvalidRequest(f"{place}: a variable cannot hold a NUL character")
        values[binding.key] = binding.value
    return values


def _line_of(binding: Binding) -> int:
    """The parser counts the blank lines before a binding as a part of it."""
    text = binding.original.string
    return binding.original.line + text.count("\n", 0, len(text) - len(text.lstrip()))
