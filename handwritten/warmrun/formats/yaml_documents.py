"""Reads YAML into JSON's values, as Kubernetes does."""

import json
import math
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import chain
from typing import Any

import yaml
from yaml.constructor import ConstructorError

from warmrun.formats.documents import parse_json
from warmrun_api import limits
from warmrun_api.errors import InvalidRequest

_TAG = "tag:yaml.org,2002:"
_TOO_DEEP = f"nested more than {limits.YAML_DEPTH} levels deep"
_HINTS = {
    r"(?m)^ *\t": "Indent with spaces, not tabs.",
    r"(?m)^```": "Remove the Markdown fence.",
    "\xa0": "There is a no-break space nearby. Use a plain one.",
}


def parse_documents(text: str, origin: str) -> list[Any]:
    """The documents of a YAML or JSON file, without the empty ones."""
    if _is_json(text):
        return [_shallow(parse_json(text, origin), origin)]
    check_size(text, origin)
    with located_errors(origin):
        return [document for document in yaml.load_all(text, _Loader) if document is not None]


def _is_json(text: str) -> bool:
    """YAML 1.1 misreads some JSON, such as `1e3` and escaped emoji."""
    with suppress(ValueError, RecursionError):
        return isinstance(json.loads(text), dict | list)
    return False


def _shallow(document: Any, origin: str) -> Any:
    level = [document]
    for _ in range(limits.YAML_DEPTH):
        members = (each.values() if isinstance(each, dict) else each for each in level)
        level = [each for each in chain.from_iterable(members) if isinstance(each, dict | list)]
    if level:
        raise InvalidRequest(f"{origin}: {_TOO_DEEP}")
    return document


@contextmanager
def located_errors(origin: str, text: str = "") -> Iterator[None]:
    """Turns PyYAML's errors into ones that name the file and the line."""
    try:
        yield
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        place = f", line {mark.line + 1}, column {mark.column + 1}" if mark else ""
        context = f" ({error.context})" if error.context else ""
        hint = _hint(text, mark.line) if mark else ""
        raise InvalidRequest(f"{origin}{place}: {error.problem}{context}{hint}") from error
    except (yaml.YAMLError, ValueError) as error:
        raise InvalidRequest(f"{origin}: {str(error).splitlines()[0]}") from error


def _hint(text: str, line: int) -> str:
    """Names what is hard to see. The parser may notice it only on the next line."""
    nearby = "\n".join(text.split("\n")[max(0, line - 1) : line + 1])
    return next((f". {hint}" for pattern, hint in _HINTS.items() if re.search(pattern, nearby)), "")


@dataclass(slots=True)
class _Extent:
    """What a value amounts to once its aliases are written out."""

    anchor: str | None = None
    nodes: int = 1
    depth: int = 0


def check_size(text: str, origin: str) -> None:
    """Refuses deep nesting and alias bombs from the parser's events, before anything is built."""
    anchored: dict[str | None, _Extent] = {}
    enclosing = [_Extent()]
    aliased = 0
    with located_errors(origin, text):
        for event in yaml.parse(text, _Loader):
            if isinstance(event, yaml.CollectionStartEvent):
                anchored.pop(event.anchor, None)
                enclosing.append(_Extent(event.anchor))
                _check_depth(len(enclosing) - 1, event)
                continue
            if isinstance(event, yaml.CollectionEndEvent):
                value = enclosing.pop()
                value.depth += 1
                anchored[value.anchor] = value
            elif isinstance(event, yaml.ScalarEvent):
                # A long text weighs as much as the many short values that would fill it.
                value = anchored[event.anchor] = _Extent(nodes=1 + len(event.value) // 64)
            elif isinstance(event, yaml.AliasEvent):
                if event.anchor not in anchored:
                    raise _refusal(f"*{event.anchor} names no complete value above it", event)
                value = anchored[event.anchor]
                aliased += value.nodes
                if aliased > limits.YAML_ALIAS_NODES:
                    raise _refusal(
                        f"aliases stand for over {limits.YAML_ALIAS_NODES} values", event
                    )
                _check_depth(len(enclosing) - 1 + value.depth, event)
            else:
                continue
            enclosing[-1].nodes += value.nodes
            enclosing[-1].depth = max(enclosing[-1].depth, value.depth)


def _check_depth(depth: int, event: yaml.Event) -> None:
    if depth > limits.YAML_DEPTH:
        raise _refusal(_TOO_DEEP, event)


def _refusal(problem: str, place: Any) -> ConstructorError:
    return ConstructorError(problem=problem, problem_mark=place.start_mark)


class _Loader(yaml.CSafeLoader):
    def construct_document(self, node: yaml.Node) -> Any:
        match node:
            case yaml.MappingNode():
                return self._mapping(node)
            case yaml.SequenceNode():
                return [self.construct_document(item) for item in node.value]
        kind = node.tag.removeprefix(_TAG)
        # To Kubernetes, dates and `12:30` are text.
        if kind in ("str", "timestamp", "value", "binary") or ":" in node.value:
            return node.value
        try:
            value = self.construct_object(node)
        except (ValueError, LookupError):
            raise _refusal(f"{node.value!r} is not a {kind}. Put it in quotes", node) from None
        if isinstance(value, float) and not math.isfinite(value):
            raise _refusal(f"{node.value} has no JSON form. Put it in quotes", node)
        return value

    def _mapping(self, node: yaml.MappingNode) -> dict[str, Any]:
        own: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        for key, child in node.value:
            value = self.construct_document(child)
            if not isinstance(key, yaml.ScalarNode):
                raise _refusal("a key must be text. Put it in quotes", key)
            if key.tag == f"{_TAG}merge":
                for source in value if isinstance(value, list) else [value]:
                    if not isinstance(source, dict):
                        raise _refusal("<< takes a mapping, or a list of them", key)
                    merged = source | merged
            elif key.value in own:
                raise _refusal(f"the key {key.value!r} appears twice. Remove one", key)
            else:
                own[key.value] = value
        return merged | own
