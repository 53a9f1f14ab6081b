"""Names are unique, and each rule refers to fields of a type that it can check."""

from collections.abc import Iterable, Iterator

from codegen.mistakes import Mistake, Place
from codegen.model import Spec
from codegen.model.rules import FirstNamed, OneWay, Ordered, Rule
from codegen.model.types import Field
from codegen.naming import snake


def check(spec: Spec) -> Iterator[Mistake]:
    sections: dict[str, Iterable[str]] = {
        "scalars": spec.scalars,
        "enums": spec.enums,
        "types": spec.types,
    }
    phases = [("machines", f"{name}Phase") for name in spec.machines]
    kinds = [("resources", name) for name in spec.resources]
    named = [(section, name) for section, entries in sections.items() for name in entries]
    yield from _distinct([*phases, *kinds, *named])
    yield from _distinct(("limits", name) for name in spec.limits)
    yield from _distinct(("names", name) for name in spec.names)
    edited = {name for kind in spec.resources.values() for name in _edited(spec, kind.spec)}
    for name, type_ in spec.types.items():
        yield from _distinct(("types", name, "fields", field) for field in type_.fields)
        for index, rule in enumerate(type_.rules):
            place = ("types", name, "rules", index)
            if name not in edited and any(each.on_update for each in rule.checks()):
                yield Mistake(place, "has no effect, except in a kind's spec and outside lists")
            for path in rule.paths():
                try:
                    if needed := _unmet(spec, rule, spec.field_at(name, path)):
                        yield Mistake(place, f"{path} must be {needed}")
                except LookupError as error:
                    yield Mistake(place, str(error))
    for name, group in spec.settings.items():
        variables: dict[str, str] = {}
        for key, setting in group.fields.items():
            if (first := variables.setdefault(setting.env, key)) != key:
                yield Mistake(("settings", name, "fields", key), f"{first} has the same variable")


def _distinct(places: Iterable[Place]) -> Iterator[Mistake]:
    """Refuses two names with the same snake case, since in Python one would hide the other."""
    seen: dict[str, Place] = {}
    for place in places:
        if (first := seen.setdefault(snake(str(place[-1])), place)) != place:
            yield Mistake(place, f"clashes with {first[-1]} in {first[-2]}")


def _edited(spec: Spec, name: str, inside: tuple[str, ...] = ()) -> Iterator[str]:
    """The types on which a rule can compare an edit with the old value. List entries cannot."""
    if name in spec.types and name not in inside:
        yield name
        for field in spec.types[name].fields.values():
            if not field.list_of:
                yield from _edited(spec, field.element, (*inside, name))


def _unmet(spec: Spec, rule: Rule, field: Field) -> str | None:
    if isinstance(rule, OneWay) and field.type != "boolean":
        return "a boolean"
    if isinstance(rule, Ordered) and field.type not in ("int32", "int64", "number"):
        return "a number"
    if isinstance(rule, FirstNamed):
        entry = spec.all_types.get(field.list_of or "")
        if not (field.required and field.min_items and entry and "name" in entry.fields):
            return "a required list with `minItems`, whose entries have a name"
    return None
