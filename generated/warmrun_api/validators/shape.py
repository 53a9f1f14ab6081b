# Generated from codegen/runtime/warmrun_api/validators/shape.py. Do not edit; run `make generate`.
"""Checks a document against its JSON Schema, and says what is wrong in plain words.

No message repeats a value, which may be long or secret.
"""

import difflib
import json
import re
from collections.abc import Iterator
from datetime import datetime
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import jsonschema

Schema = dict[str, Any]
Steps = tuple[str | int, ...]

SCHEMAS: dict[str, Schema] = json.loads((files(__package__) / "schemas.json").read_bytes())

_NOUNS = {
    "string": "a string",
    "boolean": "true or false",
    "integer": "a whole number",
    "number": "a number",
    "array": "a list",
    "object": "a mapping",
}
_DEMANDS = {
    "const": "must be {}",
    "minimum": "must be at least {}",
    "maximum": "must be at most {}",
    "minLength": "must have at least {} character(s)",
    "maxLength": "must have at most {} characters",
    "minItems": "must have at least {} item(s)",
    "maxItems": "must have at most {} items",
    "maxProperties": "must have at most {} keys",
    "pattern": "must match {}",
}
_RFC_3339 = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)")


class FieldProblem(NamedTuple):
    steps: Steps
    message: str

    @property
    def path(self) -> str:
        parts = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in self.steps)
        return "".join(parts).lstrip(".")

    def __str__(self) -> str:
        return f"{self.path}: {self.message}" if self.steps else self.message


def misfits(type_name: str, document: Any) -> list[FieldProblem]:
    errors = _validator(type_name).iter_errors(document)
    # One for each field. The last is the narrowest, such as a resource's own rule for its name.
    return list({found.steps: found for error in errors for found in _explained(error)}.values())


def _pattern(_: Any, pattern: str, value: Any, __: Schema) -> Iterator[jsonschema.ValidationError]:
    # Python's `$` also matches before a last newline. Elsewhere it does not.
    if isinstance(value, str) and not re.search(re.sub(r"\$(?=\)|$)", r"\\Z", pattern), value):
        yield jsonschema.ValidationError("does not match")


def _is_time(value: Any) -> bool:
    return not isinstance(value, str) or bool(
        _RFC_3339.fullmatch(value) and datetime.fromisoformat(value)
    )


@cache
def _validator(type_name: str) -> Any:
    formats = jsonschema.FormatChecker(formats=())
    formats.checks("date-time", raises=ValueError)(_is_time)
    extend: Any = jsonschema.validators.extend
    dialect = extend(jsonschema.Draft202012Validator, {"pattern": _pattern})
    return dialect({"$defs": SCHEMAS, **SCHEMAS[type_name]}, format_checker=formats)


def _explained(error: Any) -> Iterator[FieldProblem]:
    steps, schema, value = tuple(error.absolute_path), error.schema, error.instance
    keyword, demand = error.validator, error.validator_value
    if "propertyNames" in error.schema_path:
        yield FieldProblem(steps, f"each key must be {schema['x-must-be']}")
    elif keyword == "required":
        yield from (
            FieldProblem((*steps, key), "is required") for key in demand if key not in value
        )
    elif keyword == "additionalProperties":
        known = schema["properties"]
        for key in (str(key) for key in value if key not in known):
            close = difflib.get_close_matches(key, known, n=1)
            fix = (
                f"did you mean {close[0]}?" if close else f"the fields here are {', '.join(known)}"
            )
            yield FieldProblem((*steps, key[:80]), f"unknown field; {fix}")
    elif keyword == "enum":
        yield FieldProblem(steps, f"must be one of {', '.join(demand)}")
    elif "x-must-be" in schema and keyword != "maxLength":
        yield FieldProblem(steps, f"must be {schema['x-must-be']}")
    elif keyword == "type":
        unquoted = demand == "string" and not isinstance(value, dict | list | None)
        yield FieldProblem(steps, f"must be {_NOUNS[demand]}" + "; put it in quotes" * unquoted)
    else:
        yield FieldProblem(steps, _DEMANDS[keyword].format(demand))
