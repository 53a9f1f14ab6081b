"""A rule across fields, and the words that its condition is written in."""

from collections.abc import Callable
from typing import Any, NamedTuple


class Rule(NamedTuple):
    message: str
    holds: Callable[[Any, Any], object]
    on_update: bool = False


def at(value: Any, path: str) -> Any:
    for step in path.split("."):
        value = value.get(step) if isinstance(value, dict) else None
    return value


def has(value: Any, path: str) -> bool:
    return at(value, path) is not None


def count(value: Any, *paths: str) -> int:
    return sum(has(value, path) for path in paths)
