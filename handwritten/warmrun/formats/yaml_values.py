"""The data of a document, read as Kubernetes reads it."""

import math
import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from warmrun_api.errors import InvalidRequest

Primitive = None | bool | int | float

_WORDS: dict[str, Primitive] = {
    spelling: value
    for value, words in [
        (None, ["", "~", "null"]),
        (True, ["y", "yes", "on", "true"]),
        (False, ["n", "no", "off", "false"]),
        (math.inf, [".inf", "+.inf"]),
        (-math.inf, ["-.inf"]),
        (math.nan, [".nan", ".NaN"]),
    ]
    for word in words
    for spelling in (word, word.title(), word.upper())
}
_INTEGER = re.compile(r"[-+]?(0[xX][0-9a-fA-F]+|0[bB][01]+|0[oO]?[0-7]+|0|[1-9][0-9]{0,99})")
_FLOAT = re.compile(r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?")


@dataclass(frozen=True, slots=True)
class Literal:
    """A number, boolean or null, with its spelling. `0x10` equals `16`, but `1` is not `true`."""

    value: Primitive
    type: type
    text: str = field(compare=False)

    @classmethod
    def of(cls, value: Primitive) -> "Literal":
        return cls(value, type(value), _spell(value))


# A dict with string keys, a list, a string or a `Literal`.
Data = Any

NULL = Literal(None, type(None), "null")


@lru_cache(maxsize=4096)
def resolve(text: str) -> str | Literal:
    """What unquoted text stands for."""
    if text in _WORDS:
        return Literal(_WORDS[text], type(_WORDS[text]), text)
    if text[0] in "+-.0123456789":
        digits = text.replace("_", "")
        if _INTEGER.fullmatch(digits):
            octal = re.fullmatch(r"[-+]?0[0-7]+", digits)
            return Literal(int(digits, 8 if octal else 0), int, text)
        if _FLOAT.fullmatch(digits):
            return Literal(float(digits), float, text)
    return text


def guess(text: str) -> str | Literal:
    """Text that has no type yet is a number or a boolean only if every reader takes it for one."""
    is_literal = re.fullmatch(r"true|false|-?(0|[1-9][0-9]*)(\.[0-9]+)?", text)
    return resolve(text) if is_literal else text


def is_null(data: Data) -> bool:
    return data is None or data == NULL


def text_of(data: Data) -> str:
    """A scalar as it was written. Anything else, and null, is the empty string."""
    if isinstance(data, Literal):
        return "" if data.value is None else data.text
    return data if isinstance(data, str) else ""


def dig(data: Data, *keys: str) -> Data:
    """The value under nested keys, or None."""
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def to_python(data: Data) -> Any:
    if isinstance(data, dict):
        return {key: to_python(value) for key, value in data.items()}
    if isinstance(data, list):
        return [to_python(item) for item in data]
    return data.value if isinstance(data, Literal) else data


def from_python(value: Any) -> Data:
    if isinstance(value, str):
        return value
    if isinstance(value, dict):
        return {_key(key): from_python(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [from_python(item) for item in value]
    if value is None or isinstance(value, int | float):
        return Literal.of(value)
    raise InvalidRequest(f"a value of type {type(value).__name__} has no YAML form")


def _key(key: Any) -> str:
    if isinstance(key, tuple):
        raise InvalidRequest(f"the key {key!r} is not a scalar")
    return text_of(from_python(key))


def _spell(value: Primitive) -> str:
    if value is None:
        return "null"
    if not isinstance(value, float):
        return str(value).lower()
    if not math.isfinite(value):
        return repr(value).replace("inf", ".inf").replace("nan", ".nan")
    # YAML 1.1 takes an exponent only after a decimal point.
    return repr(value) if "." in repr(value) else repr(value).replace("e", ".0e")
