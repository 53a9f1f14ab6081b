"""Every type that is named exists, and every rule speaks of fields that exist."""

import re
from collections.abc import Iterator

from codegen.mistakes import Mistake, Place, unknown
from codegen.model import Spec
from codegen.model.types import Field


def check(spec: Spec) -> Iterator[Mistake]:
    for name, scalar in spec.scalars.items():
        yield from _pattern(("scalars", name, "pattern"), scalar.pattern)
        yield from _pattern(("scalars", name, "rejects"), scalar.rejects)
    for name, type_ in spec.types.items():
        for field_name, field in type_.fields.items():
            yield from check_field(spec, ("types", name, "fields", field_name), field)
        for index, rule in enumerate(type_.rules):
            for path in rule.paths():
                yield from _path(spec, ("types", name, "rules", index), name, path)
    for name, group in spec.settings.items():
        for field_name, setting in group.fields.items():
            yield from check_field(spec, ("settings", name, "fields", field_name), setting)


def check_field(spec: Spec, place: Place, field: Field) -> Iterator[Mistake]:
    if sum(shape is not None for shape in (field.type, field.list_of, field.map_of)) != 1:
        yield Mistake(place, "needs exactly one of type, list and map")
    else:
        yield from unknown(place, "type", field.element, spec.type_names)
    if field.keys:
        yield from unknown(place, "scalar", field.keys, spec.scalars)
    yield from _pattern(place, field.pattern)


def _path(spec: Spec, place: Place, type_name: str, path: str) -> Iterator[Mistake]:
    try:
        spec.field_at(type_name, path)
    except LookupError as error:
        yield Mistake(place, str(error))


def _pattern(place: Place, pattern: str | None) -> Iterator[Mistake]:
    try:
        re.compile(pattern or "")
    except re.error as error:
        yield Mistake(place, f"not a regular expression: {error}")
