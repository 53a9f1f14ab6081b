"""The spec's names and types as Go spells them."""

import json
import re
import textwrap

from codegen.model import Spec
from codegen.model.types import Field
from codegen.naming import pascal, words
from codegen.operations import Argument

_INITIALISMS = {
    "api",
    "ca",
    "http",
    "https",
    "id",
    "json",
    "rps",
    "sha",
    "tls",
    "ttl",
    "uid",
    "url",
}
_PRIMITIVES = {
    "boolean": "bool",
    "number": "float64",
    "object": "map[string]any",
    "any": "json.RawMessage",
}
_NUMBERS_AND_FLAGS = ("bool", "int32", "int64", "float64")


def exported(name: str) -> str:
    return "".join(
        word.upper() if word.lower() in _INITIALISMS else pascal(word.lower())
        for word in words(name)
    )


def comment(text: str, indent: int = 0) -> str:
    prefix = "\t" * indent + "// "
    return "\n".join(prefix + line for line in textwrap.wrap(text.replace("`", ""), 92))


def literal(value: str | float) -> str:
    return json.dumps(value)


def type_name(spec: Spec, name: str) -> str:
    if scalar := spec.scalars.get(name):
        if scalar.format == "date-time":
            return "time.Time"
        return "string" if scalar.type == "string" else "any"
    return _PRIMITIVES.get(name, name)


def field_type(spec: Spec, field: Field) -> str:
    """The field's Go type. It is a pointer if an absent value differs from the zero value."""
    element = type_name(spec, field.element)
    if field.list_of or field.map_of:
        return f"[]{element}" if field.list_of else f"map[string]{element}"
    ambiguous = element in _NUMBERS_AND_FLAGS or element in spec.all_types
    zero_if_absent = field.fallback in (0, {})
    return f"*{element}" if ambiguous and not (field.required or zero_if_absent) else element


def path_expression(path: str) -> str:
    """The path as an expression that escapes its parameters."""
    filled = re.sub(r"\{(\w+)\}", r'"+url.PathEscape(\1)+"', f'"{path}"')
    return filled.removesuffix('+""')


def option_type(option: Argument) -> str:
    """The option's Go type. It is a pointer if 0 is a valid value, as in `tail=0`."""
    name = {"str": "string", "float": "float64"}.get(option.python_type, option.python_type)
    return f"*{name}" if option.schema.get("minimum") == 0 else name


def with_module(source: str, module: str) -> str:
    """Rewrites the source's imports of `warmrun` packages to start with this module path."""
    return re.sub(r'^\t"warmrun(?=(/[\w/]+)?"$)', f'\t"{module}', source, flags=re.MULTILINE)
