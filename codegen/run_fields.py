"""Finds the fields of a Run that the spec's `runFields` name by path."""

from codegen.model import Spec
from codegen.model.types import Field
from codegen.prose import types_under


def run_fields(spec: Spec) -> dict[str, Field]:
    """Every field under a Run's `spec` that is not inside a list or a map, by its dotted path."""
    return _fields_under(spec, spec.resources["Run"].spec, "")


def option_name(path: str) -> str:
    return path.rpartition(".")[2]


def _fields_under(spec: Spec, type_name: str, prefix: str) -> dict[str, Field]:
    found = {}
    for name, field in spec.types[type_name].supported.items():
        found[prefix + name] = field
        # A type that holds itself is refused by the check of kinds.
        if field.type in spec.types and type_name not in types_under(spec, [field.type]):
            found |= _fields_under(spec, field.type, f"{prefix}{name}.")
    return found
