"""Paths such as `spec.containers.[name=app].env.0.value`, as kustomize reads them."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from warmrun.evaluator.builtins.patterns import compiled
from warmrun.evaluator.yamltext.document import Document
from warmrun.formats.yaml_values import Data, dig, guess, is_null, text_of, to_python
from warmrun_api.errors import InvalidRequest

EVERY = "*"
LAST = "-"

_STEP = re.compile(r"(\[.*?\]|(?:\\\.|[^.])*)(?:\.|\Z)", re.DOTALL)


class Match(NamedTuple):
    """Picks the entries of a list by a field, or by their own text if `field` is empty."""

    field: str
    value: str

    def subject(self, entry: Data) -> Data:
        return dig(entry, self.field) if self.field else entry


class Key(NamedTuple):
    """A key in brackets, which is never an index or a wildcard."""

    name: str


Step = str | Key | Match


def parse(path: str) -> list[Step]:
    parts = [match[1].replace("\\.", ".").strip() for match in _STEP.finditer(path)]
    return [_step(part) for part in parts if part]


def _step(part: str) -> Step:
    if not (part.startswith("[") and part.endswith("]")):
        return part
    field, equals, value = part[1:-1].partition("=")
    return Match(field, value) if equals else Key(field)


def _key(step: Step) -> str | None:
    return None if isinstance(step, Match) else step.name if isinstance(step, Key) else step


def _index(step: Step) -> int | None:
    return int(step) if isinstance(step, str) and re.fullmatch("[0-9]{1,9}", step) else None


def read(data: Data, steps: list[Step]) -> Data:
    """The value at the first exact match, or None."""
    for step in steps:
        if isinstance(data, dict):
            data = data.get(_key(step))
        elif not isinstance(data, list):
            return None
        elif isinstance(step, Match):
            data = next((e for e in data if text_of(step.subject(e)) == step.value), None)
        else:
            index = len(data) - 1 if step == LAST else _index(step)
            data = data[index] if index is not None and 0 <= index < len(data) else None
    return data


@dataclass
class Update:
    """Passes every value at a path through `change`. A value that is being created is None."""

    change: Callable[[Data], Data]
    create: bool
    count: int = 0

    def apply(self, data: Data, steps: list[Step]) -> Data:
        if not steps:
            self.count += 1
            return self.change(data)
        step, rest = steps[0], steps[1:]
        if isinstance(data, str):
            return self._apply_inside(data, steps)
        if is_null(data) and self.create:
            data = [] if isinstance(step, Match) or _index(step) is not None else {}
        if isinstance(data, list):
            for index in self._indexes(data, step):
                data[index] = self.apply(data[index], rest)
        elif isinstance(data, dict) and step != EVERY and (key := _key(step)) is not None:
            if key in data or self.create:
                data[key] = self.apply(data.get(key), rest)
        elif not is_null(data):
            raise InvalidRequest(f"{_describe(step)} cannot be looked up in this kind of value")
        return data

    def _indexes(self, entries: list[Data], step: Step) -> list[int]:
        if step == EVERY:
            return list(range(len(entries)))
        if isinstance(step, Match):
            return self._matches(entries, step)
        if (index := _index(step)) is None:
            raise InvalidRequest(f"{_describe(step)} cannot be looked up in a list")
        if index == len(entries) and self.create:
            entries.append(None)
        if index >= len(entries):
            raise InvalidRequest(f"there is no index {index} in a list of {len(entries)}")
        return [index]

    def _matches(self, entries: list[Data], step: Match) -> list[int]:
        is_match = self._matcher(step.value)
        found = [
            index
            for index, subject in enumerate(map(step.subject, entries))
            if subject is not None and is_match(text_of(subject))
        ]
        if found or not self.create:
            return found
        entries.append({step.field: guess(step.value)} if step.field else None)
        return [len(entries) - 1]

    def _matcher(self, wanted: str) -> Callable[[str], object]:
        pattern = compiled(wanted)
        return lambda text: pattern.search(text)

    def _apply_inside(self, text: str, steps: list[Step]) -> str:
        """Follows the path into a string's JSON or YAML, and writes that as kustomize does."""
        inner = Document(text, "the text in the field")
        if not isinstance(inner.data, dict | list):
            raise InvalidRequest(f"{_describe(steps[0])} cannot be looked up in a string")
        self.apply(inner.data, steps)
        if not text.lstrip().startswith(("{", "[")):
            return inner.text().strip()
        return go_json(to_python(inner.data), indented="\n" in text and "  " in text)


class FirstMatchUpdate(Update):
    """As kustomize 4 writes: to the first exact match, with no wildcard and into no string."""

    def _indexes(self, entries: list[Data], step: Step) -> list[int]:
        if isinstance(step, Match):
            return self._matches(entries, step)[:1]
        index = len(entries) - 1 if step == LAST else _index(step)
        if index is None:
            raise InvalidRequest(f"{_describe(step)} cannot be looked up in a list")
        return [index] if 0 <= index < len(entries) else []

    def _matcher(self, wanted: str) -> Callable[[str], object]:
        return lambda text: text == wanted

    def _apply_inside(self, text: str, steps: list[Step]) -> str:
        raise InvalidRequest(f"{_describe(steps[0])} cannot be looked up in a string")


def go_json(value: object, *, indented: bool) -> str:
    indent, colon = (2, ": ") if indented else (None, ":")
    text = json.dumps(
        value, indent=indent, separators=(",", colon), sort_keys=True, ensure_ascii=False
    )
    return re.sub("[<>&\u2028\u2029]", lambda match: f"\\u{ord(match[0]):04x}", text)


def _describe(step: Step) -> str:
    return f"[{step.field}={step.value}]" if isinstance(step, Match) else repr(_key(step))
