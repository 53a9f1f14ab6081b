"""How the text of a collection divides into entries, each with the comments that belong to it."""

import re
from typing import NamedTuple

from warmrun.formats.yaml_nodes import Form, Node

_COLON = re.compile(r"[ \t]*:")
_GAP = re.compile(r"(?:[ \t\n]|#.*)*")


class Entry(NamedTuple):
    """A key and its value, or a list item. In a block, it runs to the end of its last line."""

    key: Node | None
    value: Node
    # Where the text before it begins: comment lines and indentation, or a comma.
    lead: int
    start: int
    # Just after the colon or the dash.
    head: int
    end: int


def entries_of(text: str, node: Node) -> list[Entry] | None:
    """None for the rare forms that cannot be edited in place, such as `? key` or `[a: b]`."""
    if not node.children or (node.form is Form.FLOW and text[node.opening - 1] not in "[{"):
        return None
    if isinstance(node.data, list):
        return _items(text, node)
    entries: list[Entry] = []
    lead = node.opening
    for key, value in zip(node.children[::2], node.children[1::2], strict=True):
        colon = _COLON.match(text, key.end)
        if not colon or key.linked or key.start == key.end or _is_explicit(text, lead, key):
            return None
        if node.form is Form.FLOW and (value.start == value.end or text[node.end - 1] != "}"):
            return None
        end = line_end(text, value.end) if node.form is Form.BLOCK else value.end
        entries.append(Entry(key, value, lead, key.start, colon.end(), end))
        lead = end
    return entries


def _items(text: str, node: Node) -> list[Entry]:
    entries = []
    lead = node.opening
    for value in node.children:
        if node.form is Form.BLOCK:
            dash = _after_gap(text, lead)
            entries.append(Entry(None, value, lead, dash, dash + 1, line_end(text, value.end)))
        else:
            entries.append(Entry(None, value, lead, value.start, value.start, value.end))
        lead = entries[-1].end
    return entries


def _is_explicit(text: str, lead: int, key: Node) -> bool:
    return text.find("?", lead, key.start) >= 0 and text[_after_gap(text, lead)] in "?,"


def _after_gap(text: str, position: int) -> int:
    gap = _GAP.match(text, position)
    return gap.end() if gap else position


def line_end(text: str, position: int) -> int:
    """The start of the next line, unless a block string has already ended at one."""
    if text[position - 1] == "\n":
        return position
    return text.find("\n", position) + 1 or len(text)


def column_of(text: str, position: int) -> int:
    return position - text.rfind("\n", 0, position) - 1
