"""Reads the spec, fills in its limits, and refuses it unless it is well formed and makes sense."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

import jsonschema
import yaml

from codegen import checks, kinds
from codegen.discovery import modules_of
from codegen.mistakes import Mistake, Place, SpecError, dotted, unknown
from codegen.model import Spec

LIMIT_REFERENCE = re.compile(r"\$([a-z][A-Za-z0-9]*)")


def load(path: Path) -> Spec:
    source = _Source(path)
    mistakes: list[Mistake] = []
    document = _with_limits(source.document, (), _limit_values(source.document), mistakes)
    source.refuse(mistakes)
    source.refuse(_malformed(document))
    document = kinds.expanded(Spec.model_validate(document), document, mistakes)
    source.refuse(mistakes)
    spec = Spec.model_validate(document)
    source.refuse(mistake for module in modules_of(checks) for mistake in module.check(spec))
    return spec


class _Source:
    """The spec as data, with the line of each place in it."""

    def __init__(self, file: Path) -> None:
        try:
            with file.open(encoding="utf-8") as stream:
                loader = yaml.CSafeLoader(stream)
                root = loader.get_single_node()
        except yaml.YAMLError as error:
            raise SpecError(str(error)) from None
        if not isinstance(root, yaml.MappingNode):
            raise SpecError(f"{file.name}: the spec must be a mapping")
        self._name = file.name
        self._lines: dict[Place, int] = {(): 1}
        self.refuse(list(self._index(root, ())))
        self.document: dict[str, Any] = loader.construct_document(root)

    def refuse(self, mistakes: Iterable[Mistake]) -> None:
        lines = [
            f"{self._name}:{self._line(place)}: {dotted(place)}: {message}"
            for place, message in mistakes
        ]
        if lines:
            raise SpecError("\n".join(lines))

    def _line(self, place: Place) -> int:
        return self._lines.get(place) or self._line(place[:-1])

    def _index(self, node: yaml.Node, place: Place) -> Iterator[Mistake]:
        children: list[tuple[str | int, yaml.Node, yaml.Node]] = []
        if isinstance(node, yaml.MappingNode):
            children = [(key.value, key, value) for key, value in node.value]
        elif isinstance(node, yaml.SequenceNode):
            children = [(index, item, item) for index, item in enumerate(node.value)]
        seen = set()
        for step, start, child in children:
            self._lines[(*place, step)] = start.start_mark.line + 1
            if start.tag.endswith((":bool", ":int", ":null")) and start is not child:
                yield Mistake((*place, step), "is not text to YAML; put it in quotes")
            if step in seen:
                yield Mistake((*place, step), "is defined twice")
            seen.add(step)
            yield from self._index(child, (*place, step))


def _limit_values(document: dict[str, Any]) -> dict[str, Any]:
    limits = document.get("limits") or {}
    return {
        name: limit.get("value") if isinstance(limit, dict) else limit
        for name, limit in limits.items()
    }


def _with_limits(value: Any, place: Place, limits: dict[str, Any], mistakes: list[Mistake]) -> Any:
    if isinstance(value, dict):
        return {k: _with_limits(v, (*place, k), limits, mistakes) for k, v in value.items()}
    if isinstance(value, list):
        return [_with_limits(v, (*place, i), limits, mistakes) for i, v in enumerate(value)]
    if not isinstance(value, str):
        return value
    for name in LIMIT_REFERENCE.findall(value):
        mistakes.extend(unknown(place, "limit", name, limits))
    if whole := LIMIT_REFERENCE.fullmatch(value):
        return limits.get(whole[1])
    return LIMIT_REFERENCE.sub(lambda reference: str(limits.get(reference[1])), value)


def _malformed(document: dict[str, Any]) -> Iterator[Mistake]:
    for error in _validator().iter_errors(document):
        cause = jsonschema.exceptions.best_match([error])
        assert cause is not None
        yield Mistake(tuple(cause.absolute_path), cause.message)


@cache
def _validator() -> jsonschema.Draft202012Validator:
    return jsonschema.Draft202012Validator(Spec.model_json_schema())
