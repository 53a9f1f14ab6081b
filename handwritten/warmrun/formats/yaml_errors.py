"""Refuses YAML that is broken or too large, and says where and why."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import yaml

from warmrun_api import limits
from warmrun_api.errors import InvalidRequest

TOO_DEEP = f"nested more than {limits.YAML_DEPTH} levels deep"
_HINTS = {
    r"(?m)^ *\t": "Indent with spaces, not tabs.",
    r"(?m)^```": "Remove the Markdown fence.",
    "\xa0": "There is a no-break space nearby. Use a plain one.",
}


@contextmanager
def located_errors(text: str, origin: str) -> Iterator[None]:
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
    """A hint about a tab or the like.

    It checks the line before too, as the parser may notice late.
    """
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
    with located_errors(text, origin):
        for event in yaml.parse(text, yaml.CBaseLoader):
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
                    raise refusal(f"*{event.anchor} names no complete value above it", event)
                value = anchored[event.anchor]
                aliased += value.nodes
                if aliased > limits.YAML_ALIAS_NODES:
                    raise refusal(f"aliases stand for over {limits.YAML_ALIAS_NODES} values", event)
                _check_depth(len(enclosing) - 1 + value.depth, event)
            else:
                continue
            enclosing[-1].nodes += value.nodes
            enclosing[-1].depth = max(enclosing[-1].depth, value.depth)


def _check_depth(depth: int, event: yaml.Event) -> None:
    if depth > limits.YAML_DEPTH:
        raise refusal(TOO_DEEP, event)


def refusal(problem: str, place: Any) -> yaml.MarkedYAMLError:
    return yaml.MarkedYAMLError(problem=problem, problem_mark=place.start_mark)
