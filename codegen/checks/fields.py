"""Each key of a field has an effect where it stands, and each default is a valid value."""

import re
from collections.abc import Iterator
from typing import Any

import jsonschema

from codegen.mistakes import Mistake, Place, dotted, ignored, unknown
from codegen.model import Spec
from codegen.model.components import Value
from codegen.model.http import Parameter
from codegen.model.types import Bounds, Field, Scalar, Setting
from codegen.schemas import Schema, Schemas

_OF_TEXT = ("min_length", "max_length", "pattern")
_OF_NUMBERS = ("minimum", "maximum")
_NUMBERS = ("int32", "int64", "number")
# Lookaround, atomic groups, backreferences and `\Z`.
_PYTHON_ONLY = re.compile(r"(?<!\\)\(\?(<?[=!]|>|P=)|\\[1-9Z]")
# Parameters, settings and chart values: what messages call each, and the keys that it may use.
_HONOURED: dict[type[Field], tuple[str, set[str]]] = {
    Parameter: ("a parameter", {"type", "max_length", "pattern", *_OF_NUMBERS}),
    Setting: ("a setting", {"type", "list_of", "required", "default", *_OF_TEXT, *_OF_NUMBERS}),
    Value: (
        "a chart value",
        {"type", "list_of", "map_of", "default", "min_items", "max_items", "keys"}
        | {*_OF_TEXT, *_OF_NUMBERS},
    ),
}


def check(spec: Spec) -> Iterator[Mistake]:
    fields, scalars = list(_fields(spec)), spec.scalars.items()
    mistakes = [
        *(found for name, scalar in scalars for found in _scalar(("scalars", name), scalar)),
        *(found for place, field in fields for found in _field(spec, place, field)),
    ]
    # Values can be tried only against schemas that are sound.
    yield from mistakes or _values(spec, fields)


def _fields(spec: Spec) -> Iterator[tuple[Place, Field]]:
    for name, type_ in spec.types.items():
        yield from ((("types", name, "fields", key), each) for key, each in type_.fields.items())
    for name, group in spec.settings.items():
        yield from ((("settings", name, "fields", key), each) for key, each in group.fields.items())
    yield from ((("http", "parameters", key), each) for key, each in spec.http.parameters.items())
    for path, value in spec.chart.all_values.items() if spec.chart else ():
        if not value.fields:
            yield value_place(path), value


def value_place(path: str) -> Place:
    return ("chart", "values", *path.replace(".", ".fields.").split("."))


def _scalar(place: Place, scalar: Scalar) -> Iterator[Mistake]:
    if scalar.type == "string":
        yield from ignored(place, scalar, _OF_NUMBERS, "on a string")
    yield from _bounds(place, scalar)
    yield from _pattern((*place, "rejects"), scalar.rejects)


def _field(spec: Spec, place: Place, field: Field) -> Iterator[Mistake]:
    if sum(shape is not None for shape in (field.type, field.list_of, field.map_of)) != 1:
        yield Mistake(place, "needs exactly one of type, list and map")
    elif field.element not in spec.type_names:
        yield from unknown(place, "type", field.element, spec.type_names)
    else:
        yield from list(_keys_in_context(spec, place, field)) or _keys_for_type(spec, place, field)
        yield from _bounds(place, field)


def _keys_in_context(spec: Spec, place: Place, field: Field) -> Iterator[Mistake]:
    keys = Field.model_fields.keys() - {"doc"}
    if field.refused and type(field) is Field:
        shape = {"type", "list_of", "map_of", "refused"}
        yield from ignored(place, field, keys - shape, "on a field that is refused")
    if type(field) not in _HONOURED:
        return
    noun, honoured = _HONOURED[type(field)]
    yield from ignored(place, field, keys - honoured, f"on {noun}")
    if isinstance(field, Value):
        if field.default is None:
            yield Mistake(place, "a chart value needs a default")
    elif field.element in (*spec.all_types, "object", "any"):
        yield Mistake(place, f"{noun} is read from text, so it cannot be of type {field.element}")
    elif isinstance(field, Setting):
        scalar = spec.scalars.get(field.element)
        if scalar and (scalar.format or scalar.type != "string"):
            yield Mistake(place, f"a setting cannot be read as a {field.element}; use a pattern")
        if field.list_of:
            yield from ignored(place, field, ["required"], "on a list setting")
    elif isinstance(field, Parameter):
        scalar = spec.scalars.get(field.element)
        unchecked = scalar and (scalar.rejects or scalar.format or scalar.min_length)
        if unchecked or field.element in spec.all_enums or (scalar and scalar.type != "string"):
            yield Mistake(place, f"the gateway cannot check a {field.element}; use a pattern")
        if field.location == "path":
            yield from ignored(place, field, ["wire"], "in the path")


def _keys_for_type(spec: Spec, place: Place, field: Field) -> Iterator[Mistake]:
    element, scalar = field.element, spec.scalars.get(field.element)
    if element != "string" and not scalar:
        yield from ignored(place, field, _OF_TEXT, f"on the type {element}")
    if element not in _NUMBERS and not (scalar and scalar.type != "string"):
        yield from ignored(place, field, _OF_NUMBERS, f"on the type {element}")
    if scalar and scalar.pattern and field.pattern:
        yield Mistake((*place, "pattern"), f"would take the place of the pattern of {element}")
    yield from _wider_than_its_type(spec, place, field)
    if field.type != "string":
        yield from ignored(place, field, ["const"], "except on a string")
    if field.type:
        yield from ignored(place, field, ["max_items"], "except on a list or a map")
    if not field.map_of:
        yield from ignored(place, field, ["keys"], "except on a map")
    elif field.keys:
        yield from unknown((*place, "keys"), "scalar", field.keys, spec.scalars)
    if not field.list_of:
        yield from ignored(place, field, ["min_items", "key"], "except on a list")
    elif field.key:
        entries = spec.all_types[element].fields if element in spec.all_types else {}
        required = [name for name, each in entries.items() if each.required]
        yield from unknown((*place, "key"), "required field", field.key, required)
    if field.required or field.const is not None:
        yield from ignored(place, field, ["default", "assumed"], "on a required or fixed field")
    elif field.default is not None:
        yield from ignored(place, field, ["assumed"], "beside a default")


def _wider_than_its_type(spec: Spec, place: Place, field: Field) -> Iterator[Mistake]:
    """A field's bound replaces its type's bound, so it may only be tighter."""
    schemas = Schemas(spec)
    of_type = schemas.named(field.element)
    for key, bound in schemas.bounds(field).items():
        tighter = min if key.startswith("max") else max
        if key != "pattern" and key in of_type and tighter(bound, of_type[key]) != bound:
            yield Mistake((*place, key), f"is beyond the {of_type[key]} of {field.element}")


def _bounds(place: Place, bounded: Bounds) -> Iterator[Mistake]:
    given = bounded.model_dump(by_alias=True, exclude_none=True)
    for low, high in (("minimum", "maximum"), ("minLength", "maxLength"), ("minItems", "maxItems")):
        if low in given and high in given and given[low] > given[high]:
            yield Mistake((*place, low), f"is above {high}")
    for key in ("minLength", "maxLength", "minItems", "maxItems"):
        if given.get(key, 0) < 0:
            yield Mistake((*place, key), "cannot be negative")
    yield from _pattern((*place, "pattern"), bounded.pattern)


def _pattern(place: Place, pattern: str | None) -> Iterator[Mistake]:
    try:
        re.compile(pattern or "")
    except re.error as error:
        yield Mistake(place, f"not a regular expression: {error}")
    if found := _PYTHON_ONLY.search((pattern or "").replace(r"\\", "")):
        yield Mistake(place, f"has {found[0]}, which Kubernetes and pydantic cannot read")


def _values(spec: Spec, fields: list[tuple[Place, Field]]) -> Iterator[Mistake]:
    """Every default and example passes its own schema."""
    if any(
        kind.spec not in spec.types or kind.status not in spec.types
        for kind in spec.resources.values()
    ):
        return  # checks/kinds.py reports this.
    schemas = Schemas(spec)
    definitions = schemas.definitions()

    def misfit(place: Place, schema: Schema, value: Any) -> Iterator[Mistake]:
        validator = jsonschema.Draft202012Validator({"$defs": definitions, **schema})
        if error := jsonschema.exceptions.best_match(validator.iter_errors(value)):
            inside = f"{dotted(tuple(error.absolute_path))}: " if error.absolute_path else ""
            yield Mistake(place, inside + error.message)

    for place, field in fields:
        for key in ("default", "assumed", "const"):
            value = getattr(field, key)
            # The models use an empty string for a missing name, though it is not a valid one.
            is_blank = key == "assumed" and value == "" and field.type in spec.scalars
            if value is not None and not is_blank:
                yield from misfit((*place, key), schemas.field(field), value)
    for name, scalar in spec.scalars.items():
        yield from misfit(("scalars", name, "example"), schemas.scalar(scalar), scalar.example)
    for name, kind in spec.resources.items():
        yield from misfit(("resources", name, "example"), schemas.named(kind.spec), kind.example)
    for name, header in spec.http.headers.items():
        if header.const is not None and header.type in spec.scalars:
            place = ("http", "headers", name, "const")
            yield from misfit(place, schemas.named(header.type), header.const)
