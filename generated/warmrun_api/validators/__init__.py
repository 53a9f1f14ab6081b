# Generated from codegen/runtime/warmrun_api/validators/__init__.py. Do not edit; run `make generate`.
"""Gives a document the verdict that the Kubernetes API server would give it."""

from collections.abc import Iterator
from typing import Any

from warmrun_api.errors import InvalidRequest
from warmrun_api.resources import RESOURCES
from warmrun_api.validators.rules import RULES
from warmrun_api.validators.shape import SCHEMAS, FieldProblem, Schema, Steps, misfits

__all__ = ["FieldProblem", "problems", "validate", "with_defaults"]

SHOWN_PROBLEMS = 10


def validate(type_name: str, document: Any, old: Any = None) -> None:
    """Raises `InvalidRequest` unless the document is valid, and a valid edit of `old`."""
    if found := problems(type_name, document, old):
        raise InvalidRequest("; ".join(map(str, found[:SHOWN_PROBLEMS])))


def problems(type_name: str, document: Any, old: Any = None) -> list[FieldProblem]:
    new = with_defaults(type_name, document) if type_name in RESOURCES else document
    # Rules may count on the shape, so they are asked only once it fits.
    return misfits(type_name, new) or list(_broken_rules(_reference(type_name), new, old, ()))


def with_defaults(type_name: str, document: Any) -> Any:
    """A copy of a resource as it would be stored: nulls dropped, and defaults filled in."""
    return _filled(_reference(type_name), document)


def _reference(type_name: str) -> Schema:
    return {"$ref": type_name}


def _resolved(schema: Schema) -> tuple[str, Schema]:
    name = schema.get("$ref", "").rpartition("/")[2]
    return name, SCHEMAS.get(name, schema)


def _child(schema: Schema, key: str) -> Schema:
    child = schema.get("properties", {}).get(key) or schema.get("additionalProperties")
    return child if isinstance(child, dict) else {}


def _filled(schema: Schema, value: Any) -> Any:
    _, schema = _resolved(schema)
    if isinstance(value, list) and "items" in schema:
        return [_filled(schema["items"], item) for item in value]
    if not isinstance(value, dict) or "additionalProperties" not in schema:
        return value
    given = {
        key: item
        for key, item in value.items()
        if item is not None or not _child(schema, key).keys() & {"type", "$ref"}
    }
    for key, field in schema.get("properties", {}).items():
        if "default" in field:
            given.setdefault(key, field["default"])
    return {key: _filled(_child(schema, key), item) for key, item in given.items()}


def _broken_rules(schema: Schema, new: Any, old: Any, steps: Steps) -> Iterator[FieldProblem]:
    name, schema = _resolved(schema)
    for rule in RULES.get(name, ()):
        if (old is not None or not rule.on_update) and not rule.holds(new, old):
            yield FieldProblem(steps, rule.message)
    if "items" in schema:
        for index, item in enumerate(new):
            yield from _broken_rules(schema["items"], item, None, (*steps, index))
    elif "additionalProperties" in schema:
        for key, item in new.items():
            before = old.get(key) if isinstance(old, dict) else None
            yield from _broken_rules(_child(schema, key), item, before, (*steps, key))
