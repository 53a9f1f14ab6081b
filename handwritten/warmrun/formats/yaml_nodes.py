"""The one YAML parser. From libyaml's events it takes each value, and its place in the text."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

import yaml

from warmrun.formats.yaml_errors import check_size, located_errors, refusal
from warmrun.formats.yaml_values import Data, Literal, resolve
from warmrun_api.errors import InvalidRequest
from warmrun_api.limits import YAML_DEPTH

_CORE = "tag:yaml.org,2002:"
_LITERAL_TAGS = {f"{_CORE}{name}" for name in ("null", "bool", "int", "float")}
_OTHER_TAGS = {None, "!"} | {
    f"{_CORE}{name}" for name in ("str", "binary", "timestamp", "map", "seq", "merge", "value")
}


class Form(Enum):
    SCALAR = auto()
    ALIAS = auto()
    BLOCK = auto()
    FLOW = auto()


@dataclass(slots=True)
class Node:
    """A value and its span, which includes its anchor and tag."""

    form: Form
    data: Data
    start: int
    end: int
    # A scalar's first character: a quote, `|` or `>`. Empty if it is plain.
    style: str = ""
    # The anchor that the node defines, or that an alias refers to.
    anchor: str | None = None
    # Whether the span holds an anchor or an alias, so that its text depends on its place.
    linked: bool = False
    # A list's items, or a mapping's keys and values in turn.
    children: "list[Node] | tuple[()]" = ()
    # Where a collection's first entry may begin.
    opening: int = 0
    # A tag such as `!Ref`, which means something only to the tool that it was written for.
    custom_tag: str = ""


def is_merge_key(key: Node) -> bool:
    return key.form is Form.SCALAR and key.data == "<<" and not key.style


def merge(sources: list[Data]) -> dict[str, Data]:
    """What a merge key brings in: the first source to have a key wins."""
    return {key: value for source in reversed(sources) for key, value in source.items()}


def parse(text: str, origin: str) -> list[Node]:
    """The root of each document."""
    with located_errors(text, origin):
        return list(_Parser(text, origin).documents())


def error_at(position: int, message: str, text: str, origin: str) -> InvalidRequest:
    line, column = text.count("\n", 0, position) + 1, position - text.rfind("\n", 0, position)
    return InvalidRequest(f"{origin}, line {line}, column {column}: {message}")


class _Parser:
    def __init__(self, text: str, origin: str) -> None:
        self._text = text
        self._origin = origin
        self._next: Any = yaml.CBaseLoader(text).get_event
        self._anchors: dict[str, Node] = {}
        self._size_checked = False

    def documents(self) -> Iterator[Node]:
        while (event := self._next()) is not None:
            if isinstance(event, yaml.DocumentStartEvent):
                yield self._node(self._next(), 1)

    def _node(self, event: Any, depth: int) -> Node:
        start, end = event.start_mark.index, event.end_mark.index
        if type(event) is yaml.ScalarEvent:
            typed = event.tag in _LITERAL_TAGS if event.tag else not event.style
            data = resolve(event.value) if typed else event.value
            if typed and event.tag and not isinstance(data, Literal):
                kind = event.tag.removeprefix(_CORE)
                raise refusal(f"{event.value!r} is not a {kind}. Put it in quotes", event)
            node = Node(Form.SCALAR, data, start, end, event.style or "")
        elif type(event) is yaml.AliasEvent:
            self._check_size()
            target = self._anchors[event.anchor or ""]
            return Node(Form.ALIAS, target.data, start, end, anchor=event.anchor, linked=True)
        else:
            node = self._collection(event, depth)
        if event.tag not in _OTHER_TAGS and event.tag not in _LITERAL_TAGS:
            node.custom_tag = event.tag
        if event.anchor:
            node.anchor, node.linked = event.anchor, True
            self._anchors[event.anchor] = node
        return node

    def _collection(self, opening: Any, depth: int) -> Node:
        if depth > YAML_DEPTH:
            self._check_size()
        children, linked = [], False
        while not isinstance(event := self._next(), yaml.CollectionEndEvent):
            children.append(child := self._node(event, depth + 1))
            linked |= child.linked
        closing: Any = event
        is_mapping = type(opening) is yaml.MappingStartEvent
        node = Node(
            Form.FLOW if opening.flow_style else Form.BLOCK,
            self._mapping(children) if is_mapping else [child.data for child in children],
            opening.start_mark.index,
            closing.end_mark.index if opening.flow_style else children[-1].end,
            linked=linked,
            children=children,
            opening=opening.end_mark.index,
        )
        if node.form is Form.BLOCK and not is_mapping:
            node.opening = self._list_opening(node.opening)
            node.start = min(node.start, node.opening)
        return node

    def _list_opening(self, position: int) -> int:
        """The first dash, or the comment lines above it, which are about the first item."""
        text = self._text
        # libyaml opens a list that is not indented after its dash, and any other before it.
        position -= text[position - 1 : position] == "-"
        line = text.rfind("\n", 0, position) + 1
        margin = text[line:position]
        while line and not margin.strip():
            line = text.rfind("\n", 0, line - 1) + 1
            if not text.startswith(margin + "#", line):
                break
            position = line + len(margin)
        return position

    def _mapping(self, children: list[Node]) -> dict[str, Data]:
        own: dict[str, Data] = {}
        sources: list[Data] = []
        for key, value in zip(children[::2], children[1::2], strict=True):
            if isinstance(key.data, dict | list):
                raise self._error(key.start, "a key must be text. Put it in quotes")
            name = key_of(key)
            if name == "<<" and is_merge_key(key):
                sources += value.data if isinstance(value.data, list) else [value.data]
                if not all(isinstance(source, dict) for source in sources):
                    raise self._error(key.start, "<< takes a map, or a list of maps")
            elif name in own:
                raise self._error(key.start, f"the key {name!r} appears twice. Remove one")
            else:
                own[name] = value.data
        return merge([own, *sources]) if sources else own

    def _check_size(self) -> None:
        """Checks depth and aliases.

        That takes a second pass, so it runs at most once, and only if needed.
        """
        if not self._size_checked:
            check_size(self._text, self._origin)
            self._size_checked = True

    def _error(self, position: int, message: str) -> InvalidRequest:
        return error_at(position, message, self._text, self._origin)


def key_of(key: Node) -> str:
    """Keys are always text, whatever they look like."""
    return key.data if isinstance(key.data, str) else str(key.data.text)
