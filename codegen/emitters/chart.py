"""The Helm chart, its page, and the ports and rights that programs need to know."""

import json
from collections.abc import Iterator
from functools import partial
from typing import Any

import yaml

from codegen import crds, naming
from codegen.dashboard import dashboard
from codegen.model import Spec
from codegen.model.components import Chart, Value
from codegen.prose import type_of
from codegen.rendering import API, ENVIRONMENT, REFERENCE, Output, as_json, render, stamped
from codegen.schemas import Schema, Schemas

_CHART = "charts/warmrun"
_SOURCES = "chart/files/"
# Helm's own templates take the braces.
_BRACKETS = ENVIRONMENT.overlay(
    variable_start_string="[[",
    variable_end_string="]]",
    block_start_string="[%",
    block_end_string="%]",
    comment_start_string="[#",
    comment_end_string="#]",
)


def emit(spec: Spec) -> Iterator[Output]:
    chart = spec.chart
    if chart is None:
        return
    rules = partial(_rules, spec, chart)
    facts = {
        "spec": spec,
        "chart": chart,
        "names": {key: name.value for key, name in spec.names.items()},
        "limits": {key: limit.value for key, limit in spec.limits.items()},
        "variable": lambda group, field: spec.settings[group].fields[field].env,
        "rules": lambda role: "\n".join(f"- {_flow(rule)}" for rule in rules(role)),
        "crd": lambda kind: _block(crds.definition(spec, kind)),
        "flow": _flow,
        "kebab": naming.kebab,
    }
    for source in _BRACKETS.list_templates(filter_func=lambda name: name.startswith(_SOURCES)):
        path = source.removeprefix(_SOURCES).removesuffix(".j2")
        yield stamped(f"{_CHART}/{path}", _BRACKETS.get_template(source).render(facts))

    yield stamped(f"{_CHART}/monitoring/alerts.yaml", _block(_alert_rules(spec, chart)) + "\n")
    yield as_json(f"{_CHART}/monitoring/dashboard.json", dashboard(spec))
    schemas = Schemas(spec, "#/definitions/")
    yield as_json(f"{_CHART}/values.schema.json", _values_schema(schemas, chart))
    yield render("python/ports.py.j2", f"{API}/ports.py", spec=spec)
    resources = dict(_leaves(chart))["runtimes.python.resources"].default
    yield render(
        "python/chart.py.j2", f"{API}/chart.py", rules=rules("runtimed"), resources=resources
    )
    yield render(
        "docs/chart.md.j2",
        f"{REFERENCE}/chart.md",
        spec=spec,
        values=_leaves(chart),
        rules=rules,
        type_of=type_of,
        json=json.dumps,
    )


def _rules(spec: Spec, chart: Chart, role: str) -> list[dict[str, Any]]:
    return [
        {"apiGroups": [right.group], "resources": right.resources, "verbs": right.verbs}
        | ({"resourceNames": [spec.names[n].value for n in right.only]} if right.only else {})
        for right in chart.rights_of(role)
    ]


def _alert_rules(spec: Spec, chart: Chart) -> dict[str, Any]:
    """A rule file of Prometheus, which is also the spec of a PrometheusRule."""
    rules = [
        {"alert": name, "expr": alert.when, "for": alert.lasting}
        | {"labels": {"severity": "warning"}, "annotations": {"summary": alert.doc}}
        for name, alert in chart.alerts.items()
    ]
    return {"groups": [{"name": spec.info.title, "rules": rules}]}


def _leaves(chart: Chart) -> list[tuple[str, Value]]:
    return [(path, value) for path, value in chart.all_values.items() if not value.fields]


def _values_schema(schemas: Schemas, chart: Chart) -> Schema:
    def group(doc: str, values: dict[str, Value]) -> Schema:
        properties = {
            name: group(value.doc, value.fields) if value.fields else schemas.field(value)
            for name, value in values.items()
        }
        closed = {"description": doc, "type": "object", "additionalProperties": False}
        return closed | {"properties": properties}

    schema = group(chart.doc, chart.values)
    schema["properties"]["global"] = {"type": "object"}  # Helm gives it to every subchart.
    named = {value.element for _, value in _leaves(chart)}
    definitions = {name: found for name, found in schemas.definitions().items() if name in named}
    dialect = {"$schema": "http://json-schema.org/draft-07/schema#"}
    return dialect | schema | {"definitions": definitions}


class _Plain(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True


def _block(value: Any) -> str:
    return yaml.dump(value, Dumper=_Plain, sort_keys=False, width=100).rstrip()


def _flow(value: Any) -> str:
    """The value as YAML on one line."""
    text = yaml.dump([value], Dumper=_Plain, sort_keys=False, default_flow_style=True, width=999)
    return text.strip()[1:-1]
