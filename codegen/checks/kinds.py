"""Each kind can be served as it says, and each field of a Function says what its edit does."""

import re
from collections.abc import Iterator

from codegen.compatibility import narrowings
from codegen.mistakes import Mistake, Place, ignored, unknown
from codegen.model import Spec
from codegen.model.rules import Immutable
from codegen.model.types import Field, Resource
from codegen.prose import types_under

# For each verb, another that the kind must also serve, because `krt` uses both.
_NEEDS = {"create": "get", "patch": "get", "list": "get", "watch": "list", "delete": "watch"}


def check(spec: Spec) -> Iterator[Mistake]:
    taken: dict[str, str] = {}
    for kind, resource in spec.resources.items():
        place = ("resources", kind)
        references = [
            *unknown((*place, "name"), "scalar", resource.name, spec.scalars),
            *unknown((*place, "spec"), "type", resource.spec, spec.types),
            *unknown((*place, "status"), "type", resource.status, spec.types),
        ]
        yield from references or _paths(spec, kind, resource)
        yield from _verbs(place, resource)
        for word in (kind.lower(), resource.plural, *resource.short_names):
            if not re.fullmatch("[a-z][a-z0-9]*", word):
                yield Mistake(place, f"{word} must be lowercase letters and digits")
            elif taken.setdefault(word, kind) != kind:
                yield Mistake(place, f"{word} already names the kind {taken[word]}")
    yield from _function_fields(spec)
    yield from _stored_fields(spec)


def _verbs(place: Place, resource: Resource) -> Iterator[Mistake]:
    if resource.external and resource.serves:
        yield Mistake((*place, "serves"), "has no effect on an external kind")
    for verb in resource.serves:
        if (needed := _NEEDS.get(verb, verb)) not in resource.serves:
            yield Mistake((*place, "serves"), f"{verb} needs {needed} as well")
    if "delete" not in resource.serves:
        yield from ignored(place, resource, ["deletion"], "on a kind that is not deleted")
    if not resource.serves:
        yield from ignored(place, resource, ["table"], "on a kind that is not served")


def _paths(spec: Spec, kind: str, resource: Resource) -> Iterator[Mistake]:
    scale = resource.scale.model_dump() if resource.scale else {}
    for section, paths in (
        ("columns", resource.columns),
        ("table", resource.table),
        ("scale", scale),
    ):
        for title, text in paths.items():
            place = ("resources", kind, section, title)
            for path in text.split("/") if section == "table" else [text]:
                try:
                    field = spec.field_at(kind, path)
                except LookupError as error:
                    yield Mistake(place, str(error))
                    continue
                if section != "table" and (field.type is None or field.type in spec.all_types):
                    yield Mistake(place, f"{path} must lead to a single value")


def _stored_fields(spec: Spec) -> Iterator[Mistake]:
    """Refuses what a CRD cannot express: rules for map keys, and recursive types."""
    roots = [name for kind in spec.resources.values() for name in (kind.spec, kind.status)]
    for name in types_under(spec, roots):
        for field_name, field in spec.types[name].supported.items() if name in spec.types else ():
            place = ("types", name, "fields", field_name)
            yield from ignored(place, field, ["keys"], "in a CRD")
            if name in types_under(spec, [field.element]):
                yield Mistake(place, f"a CRD cannot hold a {name} inside a {name}")


def _function_fields(spec: Spec) -> Iterator[Mistake]:
    function = spec.types[spec.resources["Function"].spec]
    hashed = types_under(spec, [each.element for each in function.fields.values() if each.revision])
    for name, type_ in spec.types.items():
        for field_name, field in type_.fields.items():
            place = ("types", name, "fields", field_name)
            if name in hashed and field.default is not None:
                yield Mistake(
                    (*place, "default"),
                    "would be written into stored Functions and replace their Runs; use `assumed`",
                )
            if name != spec.resources["Function"].spec or field.refused:
                yield from ignored(
                    place, field, ["revision", "to_run"], "outside a Function's spec"
                )
            elif field.revision is None or field.to_run is None:
                yield Mistake(
                    place,
                    "must say whether an edit makes new Runs (`revision: true` or `false`), and "
                    "which field of a Run's spec gets it (`toRun: PATH` or `false`)",
                )
            elif field.to_run:
                yield from _passing(spec, (*place, "toRun"), field, field.to_run)


def _passing(spec: Spec, place: Place, field: Field, path: str) -> Iterator[Mistake]:
    run_spec = spec.resources["Run"].spec
    try:
        target = spec.field_at(run_spec, path)
    except LookupError as error:
        yield Mistake(place, f"{error} (in {run_spec})")
        return
    if target.refused:
        yield Mistake(place, f"a Run refuses {path}")
    elif {field.element, target.element} <= spec.type_names:
        for fact in narrowings(spec, field, target):
            yield Mistake(place, f"a Run's {path} does not take all that this field does: {fact}")
    rules = spec.types[run_spec].rules
    fixed = [each for rule in rules if isinstance(rule, Immutable) for each in rule.paths()]
    if not field.revision and any(f"{path}.".startswith(f"{each}.") for each in fixed):
        yield Mistake(place, f"a Run's {path} is immutable, so this needs `revision: true`")
