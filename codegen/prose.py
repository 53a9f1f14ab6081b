"""Says in a few words what a field takes, for the reference pages."""

import json
from collections.abc import Iterable

from codegen.model import Spec
from codegen.model.types import Field


def types_under(spec: Spec, roots: Iterable[str]) -> list[str]:
    """The types and enums that the roots are made of, each after the first that uses it."""
    found: list[str] = []

    def visit(name: str) -> None:
        if name not in found and (name in spec.all_types or name in spec.all_enums):
            found.append(name)
            if type_ := spec.all_types.get(name):
                for field in type_.supported.values():
                    visit(field.element)

    for root in roots:
        visit(root)
    return found


def resource_types(spec: Spec) -> list[str]:
    reasons = [machine.reasons for machine in spec.machines.values() if machine.reasons]
    return types_under(spec, [*spec.resources, *reasons])


def link(spec: Spec, name: str) -> str:
    """A type's name, as a link from one reference page to another."""
    if name not in spec.all_types and name not in spec.all_enums and name not in spec.scalars:
        return name
    if name in spec.scalars:
        return f"[{name}](resources.md#scalars)"
    page = "resources" if name in resource_types(spec) else "types"
    return f"[{name}]({page}.md#{name.lower()})"


def type_of(spec: Spec, field: Field) -> str:
    shape = "list of " if field.list_of else "map of " if field.map_of else ""
    return shape + link(spec, field.element)


def bounds_of(field: Field) -> str:
    fallback = field.fallback if field.fallback not in (None, "", [], {}) else None
    phrases = {
        "required": field.required or None,
        "at least {}": field.minimum,
        "at most {}": field.maximum,
        "at most {} entries": field.max_items,
        "at most {} characters": field.max_length,
        "`{}`" if field.const else "default `{}`": (
            fallback if fallback is None or isinstance(fallback, str) else json.dumps(fallback)
        ),
    }
    return ", ".join(text.format(value) for text, value in phrases.items() if value is not None)
