"""The spec's own schema, for editors, and the page that describes its language."""

import json
from collections.abc import Iterator

from codegen.model import Spec
from codegen.rendering import REFERENCE, Output, as_json, render
from codegen.schemas import Schema


def emit(spec: Spec) -> Iterator[Output]:
    schema = Spec.model_json_schema()
    yield as_json("spec/schema.json", schema)
    parts = {"Spec": schema}
    for name in _parts_under(schema, schema["$defs"]):
        parts.setdefault(name, schema["$defs"][name])
    yield render("docs/spec.md.j2", f"{REFERENCE}/spec.md", parts=parts, takes=_takes)


def _parts_under(schema: object, definitions: Schema, inside: str = "") -> Iterator[str]:
    """In the order in which a reader of the spec meets them."""
    if isinstance(schema, dict):
        if (name := schema.get("$ref", "").rpartition("/")[2]) and name != inside:
            yield name
            yield from _parts_under(definitions[name], definitions, name)
        schema = [value for key, value in schema.items() if key != "$defs"]
    if isinstance(schema, list):
        for each in schema:
            yield from _parts_under(each, definitions, inside)


def _takes(schema: Schema) -> str:
    """The values that a key takes, in a few words."""
    match schema:
        case {"$ref": reference}:
            name = reference.rpartition("/")[2]
            return f"[{name}](#{name.lower()})"
        case {"anyOf": options}:
            return " or ".join(_takes(each) for each in options if each.get("type") != "null")
        case {"enum": values}:
            return " or ".join(f"`{value}`" for value in values)
        case {"const": value}:
            return f"`{value if isinstance(value, str) else json.dumps(value)}`"
        case {"items": items}:
            return f"list of {_takes(items)}"
        case {"additionalProperties": dict(values)}:
            return f"map of {_takes(values)}"
    kind: str = schema.get("type", "any")
    return {"array": "list", "object": "map"}.get(kind, kind)
