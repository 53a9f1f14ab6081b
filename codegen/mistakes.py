"""What is wrong with a spec, and where."""

import difflib
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from pydantic import BaseModel

Place = tuple[str | int, ...]


class Mistake(NamedTuple):
    place: Place
    message: str


class SpecError(Exception):
    """Holds one line for each mistake."""


def dotted(place: Place) -> str:
    return "".join(f"[{s}]" if isinstance(s, int) else f".{s}" for s in place).lstrip(".")


def unknown(place: Place, what: str, name: str, known: Collection[str]) -> Iterator[Mistake]:
    """Yields a mistake if `name` is not among the known ones."""
    if name not in known:
        close = difflib.get_close_matches(name, list(known), n=1)
        hint = f"; did you mean {close[0]}?" if close else ""
        yield Mistake(place, f"unknown {what} {name}{hint}")


def ignored(place: Place, node: BaseModel, keys: Iterable[str], where: str) -> Iterator[Mistake]:
    """Yields a mistake for each of these keys that the spec sets, since nothing would read it."""
    for key in sorted(node.model_fields_set.intersection(keys)):
        yield Mistake((*place, type(node).model_fields[key].alias or key), f"has no effect {where}")
