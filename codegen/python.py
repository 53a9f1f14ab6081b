"""The spec's types as Python annotations. Models and enums come from `models`."""

from codegen.model import Spec
from codegen.model.types import Field

_PRIMITIVES = {
    "string": "str",
    "boolean": "bool",
    "int32": "int",
    "int64": "int",
    "number": "float",
    "object": "dict[str, Any]",
    "any": "Any",
}


def type_name(spec: Spec, name: str) -> str:
    if scalar := spec.scalars.get(name):
        if scalar.format == "date-time":
            return "datetime"
        return "str" if scalar.type == "string" else "int | str"
    return _PRIMITIVES.get(name, f"models.{name}")


def annotation(spec: Spec, field: Field) -> str:
    element = type_name(spec, field.element)
    if field.list_of:
        return f"list[{element}]"
    return f"dict[str, {element}]" if field.map_of else element
