"""What is wrong with a spec, and where."""

import difflib
from collections.abc import Collection, Iterator
from typing import NamedTuple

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
