"""Components, roles and chart values name only what the spec defines."""

from collections.abc import Iterator

from codegen.checks.types import check_field
from codegen.mistakes import Mistake, Place, unknown
from codegen.model import Spec
from codegen.model.components import Value


def check(spec: Spec) -> Iterator[Mistake]:
    for name, component in spec.components.items():
        for group in component.settings:
            yield from unknown(("components", name), "group of settings", group, spec.settings)
    if spec.chart is None:
        return
    for name, role in spec.chart.roles.items():
        place = ("chart", "roles", name)
        for included in role.includes:
            yield from unknown(place, "role", included, spec.chart.roles)
        for right in role.rights:
            for only in right.only:
                yield from unknown(place, "name", only, spec.names)
    yield from _check_values(spec, ("chart", "values"), spec.chart.values)


def _check_values(spec: Spec, place: Place, values: dict[str, Value]) -> Iterator[Mistake]:
    for name, value in values.items():
        if value.fields:
            yield from _check_values(spec, (*place, name, "fields"), value.fields)
        elif value.default is None:
            yield Mistake((*place, name), "a chart value needs a default")
        else:
            yield from check_field(spec, (*place, name), value)
