"""The spec's names and types as TypeScript spells them."""

import json
import re
import textwrap

from codegen.methods import Method
from codegen.model import Spec
from codegen.model.types import Field
from codegen.operations import Argument

_PRIMITIVES = {
    "string": "string",
    "boolean": "boolean",
    "int32": "number",
    "int64": "number",
    "number": "number",
    "object": "Record<string, unknown>",
    "any": "unknown",
}


def comment(text: str, depth: int = 0) -> str:
    lines = textwrap.wrap(text.replace("*/", r"*\/"), 90)
    block = ["/**", *(f" * {line}" for line in lines), " */"]
    return textwrap.indent("\n".join(block) if lines[1:] else f"/** {lines[0]} */", "  " * depth)


def literal(value: str) -> str:
    return json.dumps(value)


def type_name(spec: Spec, name: str, prefix: str = "") -> str:
    if scalar := spec.scalars.get(name):
        return "string" if scalar.type == "string" else "number | string"
    return _PRIMITIVES.get(name, prefix + name)


def field_type(spec: Spec, field: Field) -> str:
    element = literal(field.const) if field.const else type_name(spec, field.element)
    if field.list_of:
        return f"{element}[]" if element.isidentifier() else f"Array<{element}>"
    return f"Record<string, {element}>" if field.map_of else element


def option_type(option: Argument) -> str:
    return {"str": "string", "bool": "boolean"}.get(option.python_type, "number")


def return_type(spec: Spec, method: Method) -> str:
    if method.calls:
        result = "CallEvent<Output>" if method.streams else "CallResult<Output>"
    else:
        result = type_name(spec, method.result, "models.") if method.result else "void"
    return f"AsyncGenerator<{result}, void>" if method.streams else f"Promise<{result}>"


def path_expression(path: str) -> str:
    """The path as a template literal that escapes its parameters."""
    return "`" + re.sub(r"\{(\w+)\}", r"${segment(\1)}", path) + "`"


def body_expression(spec: Spec, name: str) -> str:
    """The body, with the fields that have only one possible value filled in."""
    fields = spec.all_types[name].supported if name in spec.all_types else {}
    fixed = [f"{wire}: {literal(field.const)}" for wire, field in fields.items() if field.const]
    return f"{{ {', '.join(fixed)}, ...body }}" if fixed else "body"
