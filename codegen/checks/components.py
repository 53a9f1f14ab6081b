"""Components and roles name what the spec defines, and the chart uses each role and value."""

import re
from collections.abc import Iterator

from codegen.checks.fields import value_place
from codegen.mistakes import Mistake, ignored, unknown
from codegen.model import Spec
from codegen.model.components import Chart, Value
from codegen.rendering import TEMPLATES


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
    for path, value in spec.chart.all_values.items():
        if value.fields:
            others = Value.model_fields.keys() - {"doc", "fields"}
            yield from ignored(value_place(path), value, others, "on a group of values")
    yield from _unused(spec, spec.chart)


def _unused(spec: Spec, chart: Chart) -> Iterator[Mistake]:
    text = "".join(file.read_text("utf-8") for file in (TEMPLATES / "chart").rglob("*.j2"))
    words = set(re.findall(r"\w+", text))
    included = {name for role in chart.roles.values() for name in role.includes}
    for name in chart.roles.keys() - words - included:
        yield Mistake(("chart", "roles", name), "no template of the chart grants it")
    # The evaluator's template passes on each value that is named like one of its settings.
    passed_on = {f"evaluator.{name}" for name in spec.settings["Evaluator"].fields}
    for path, value in chart.all_values.items():
        if not (value.fields or path in passed_on or path.rpartition(".")[2] in words):
            yield Mistake(value_place(path), "no template of the chart reads it")
