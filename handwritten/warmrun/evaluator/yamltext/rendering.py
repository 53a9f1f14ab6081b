"""Text for values that have none yet. Every YAML reader takes it to mean the same."""

import json
import re

from warmrun.formats.yaml_values import Data, Literal, resolve

INDENT = 2

_UNPRINTABLE = re.compile(
    "[^\n -~\xa0-\u2027\u202a-\ud7ff\ue000-\ufefe\uff00-\ufffd\U00010000-\U0010ffff]"
)
_PLAIN = re.compile(r"(?!---|\.\.\.)(?:[\w/.$(^+]|-(?=\S))(?:[^\s:]|:(?=\S)| +(?=[^\s#]))*")
_FLOW_INDICATOR = re.compile(r"[][{},:?]")
# Dates, times and base-60 numbers, which only some readers take for strings.
_AMBIGUOUS = re.compile(r"[0-9]{4}-[0-9]{1,2}-[0-9]{1,2}([Tt ].*)?|[-+]?[0-9_.:]+|[-+]?0[xob]_+")
# Starts with a visible character, and ends with one or with a single line break.
_BLOCK = re.compile(r"\S.*\S\n?|\S\n", re.DOTALL)


def inline(data: Data, *, flow: bool = False, style: str = "") -> str:
    """A value on one line. A string keeps the quoting `style` where that can hold it."""
    if isinstance(data, Literal):
        return data.text or "null"
    if isinstance(data, list):
        return "[" + ", ".join(inline(item, flow=True) for item in data) + "]"
    if isinstance(data, dict):
        pairs = (f"{inline(k, flow=True)}: {inline(v, flow=True)}" for k, v in data.items())
        return "{" + ", ".join(pairs) + "}"
    if style != '"' and "\n" not in data and not _UNPRINTABLE.search(data):
        if style == "'":
            return "'{}'".format(data.replace("'", "''"))
        if _is_plain(data) and not (flow and _FLOW_INDICATOR.search(data)):
            return str(data)
    return _quoted(data)


def as_json(data: Data) -> str:
    if isinstance(data, Literal):
        return Literal.of(data.value).text
    if isinstance(data, list):
        return "[" + ", ".join(map(as_json, data)) + "]"
    if isinstance(data, dict):
        return "{" + ", ".join(f"{_quoted(k)}: {as_json(v)}" for k, v in data.items()) + "}"
    return _quoted(data)


def is_multiline(data: Data) -> bool:
    """Whether the value reads better as a block."""
    if isinstance(data, str):
        return "\n" in data and bool(_BLOCK.fullmatch(data)) and not _UNPRINTABLE.search(data)
    return isinstance(data, dict | list) and bool(data)


def entries(data: dict[str, Data] | list[Data], column: int, *, quote: bool = False) -> str:
    """A block collection, without the indentation of its first line.

    With `quote`, strings of several lines are quoted and not written as blocks.
    """
    if isinstance(data, list):
        lines = ["-" + after_dash(item, column, quote=quote) for item in data]
    else:
        lines = [f"{inline(k)}:" + after_key(v, column, quote=quote) for k, v in data.items()]
    return (" " * column).join(lines)


def after_key(data: Data, column: int, *, quote: bool = False, comment: str = "") -> str:
    """What follows the colon of a key at `column`, to the end of its last line."""
    if not is_multiline(data) or (quote and isinstance(data, str)):
        return f" {inline(data)}{comment}\n"
    if isinstance(data, str):
        margin = " " * (column + INDENT)
        lines = "".join(f"{margin}{line}\n" if line else "\n" for line in data.splitlines())
        return (" |" if data.endswith("\n") else " |-") + f"{comment}\n{lines}"
    inner = column if isinstance(data, list) else column + INDENT
    return f"{comment}\n{' ' * inner}{entries(data, inner, quote=quote)}"


def after_dash(data: Data, column: int, *, quote: bool = False, comment: str = "") -> str:
    """What follows the dash of a list item at `column`, to the end of its last line."""
    if isinstance(data, dict | list) and data:
        gap = f"{comment}\n{' ' * (column + INDENT)}" if comment else " "
        return gap + entries(data, column + INDENT, quote=quote)
    return after_key(data, column, quote=quote, comment=comment)


def document(data: Data) -> str:
    return entries(data, 0) if isinstance(data, dict | list) and data else inline(data) + "\n"


def _is_plain(text: str) -> bool:
    if not _PLAIN.fullmatch(text) or isinstance(resolve(text), Literal):
        return False
    return not _AMBIGUOUS.fullmatch(text) or (text.count(".") > 1 and ":" not in text)


def _quoted(text: str) -> str:
    escaped = json.dumps(text, ensure_ascii=False)
    return _UNPRINTABLE.sub(lambda match: f"\\u{ord(match[0]):04x}", escaped)
