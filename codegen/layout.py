"""Keeps the spec's lines short enough for a review, as a formatter does for code."""

from collections.abc import Iterator

import yaml

WIDTH = 100


def wrapped(text: str) -> str:
    """Breaks the long lines. Returns the text unchanged if that would change its data."""
    broken = "".join(f"{part}\n" for line in text.splitlines() for part in _parts(line))
    try:
        return broken if broken == text or _data(broken) == _data(text) else text
    except yaml.YAMLError:
        return text


def long_lines(text: str) -> list[int]:
    """The numbers of the lines that are too long, except those with a word that cannot fit."""
    return [
        number
        for number, line in enumerate(text.splitlines(), 1)
        if len(line) > WIDTH > max(map(len, line.split()), default=0)
    ]


def _data(text: str) -> object:
    return yaml.load(text, yaml.CSafeLoader)


def _parts(line: str) -> Iterator[str]:
    indent = " " * (len(line) - len(line.lstrip()))
    lead = f"{indent}# " if line.lstrip().startswith("#") else f"{indent}  "
    while len(line) > WIDTH and (end := _best_break(line, len(lead))):
        yield line[:end]
        line = lead + line[end + 1 :]
    yield line


def _best_break(line: str, start: int) -> int | None:
    """The space to break at: before the doc, or between entries, or else between words."""
    head = line[: WIDTH + 1]
    in_prose = line.lstrip().startswith(("doc: ", "#"))
    for mark in (" ",) if in_prose else (", doc: ", ", ", " "):
        found = line.rfind(mark, start, len(head) + len(mark.partition(" ")[2]))
        if found > 0:
            return found + mark.index(" ")
    return None
