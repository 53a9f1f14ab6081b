"""Compares the spec with the record of the released contract, which it may only widen.

The record maps each subject, such as a route or a field, to its facts. It is kept in two files:
one for the shape of the contract, and one for values such as limits and defaults.
"""

import json
import re
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

from codegen.model import Spec
from codegen.model.components import Value
from codegen.model.types import Field
from codegen.operations import served_operations
from codegen.prose import types_under
from codegen.schemas import Schemas

RECORD = Path("spec/released.json")
VALUES_RECORD = Path("spec/released-values.json")

Facts = dict[str, Any]
Contract = dict[str, Facts]
Entries = Iterator[tuple[str, Facts]]

# How a fact may change. Ceilings may rise, and floors may fall. Any other must stay as it is.
_CEILINGS = {"maxLength", "maximum", "maxItems", "maxProperties", "maxBytes"}
_FLOORS = {"minLength", "minimum", "minItems"}
_RESTRICTIONS = {"pattern", "not", "propertyNames", "bodyRequired"}  # may be lifted
_OFFERS = {"values", "shortNames"}  # may grow
_RIGHTS = "the rights of the role"


def contract_of(spec: Spec) -> Contract:
    parts = (_http, _data, _grpc, _configuration, _values, _metrics, _ports)
    return dict(sorted(entry for part in parts for entry in part(spec)))


def released(root: Path) -> Contract:
    files = (root / name for name in (RECORD, VALUES_RECORD) if (root / name).exists())
    return {key: facts for file in files for key, facts in json.loads(file.read_bytes()).items()}


def record(root: Path, contract: Contract) -> None:
    for name in (RECORD, VALUES_RECORD):
        lines = (
            f"  {json.dumps(key)}: {json.dumps(facts)}"
            for key, facts in contract.items()
            if ("mayChange" in facts) == (name == VALUES_RECORD)
        )
        (root / name).write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def breaks(old: Contract, new: Contract) -> Iterator[str]:
    for subject, before in old.items():
        if subject not in new:
            if "binds" not in before and before.get("mayChange") != "freely":
                yield f"{subject} was removed"
            continue
        if "mayChange" in before:
            yield from _changed_value(subject, before["value"], new[subject])
            continue
        for fact in sorted((before.keys() | new[subject].keys()) - {"onlyWith"}):
            was, now = before.get(fact), new[subject].get(fact)
            if not _is_as_wide(fact, was, now):
                yield f"{subject}: {fact} was {json.dumps(was)}, and is now {json.dumps(now)}"
    for subject, facts in new.items():
        # A rule that applies only when a new field is set cannot break a released program.
        applies = all(field in old for field in facts.get("onlyWith", ()))
        if subject not in old and applies and any(each in old for each in facts.get("binds", ())):
            yield f"{subject} is a new demand on what was released"


def _changed_value(subject: str, was: Any, facts: Facts) -> Iterator[str]:
    now, may = facts["value"], facts["mayChange"]
    if now == was or may == "freely":
        return
    if subject.startswith(_RIGHTS) and may != "never":
        held, needed = (now, was) if may == "up" else (was, now)
        # A right to every object covers the right to a named one.
        if extra := [each for each in needed if not {each, each.split(" named ")[0]} & {*held}]:
            change = "lost" if may == "up" else "gained"
            yield f"{subject} have {change}: {', '.join(extra)} (mayChange: {may})"
        return
    numbers = isinstance(was, int | float) and isinstance(now, int | float)
    if not (numbers and may == ("up" if now > was else "down")):
        yield f"{subject} was {json.dumps(was)}, and is now {json.dumps(now)} (mayChange: {may})"


def narrowings(spec: Spec, wide: Field, narrow: Field) -> list[str]:
    """The names of the bounds by which `narrow` refuses a value that `wide` accepts."""
    one, other = _field(spec, wide), _field(spec, narrow)
    facts = sorted((one.keys() | other.keys()) - {"default"})
    return [fact for fact in facts if not _is_as_wide(fact, one.get(fact), other.get(fact))]


def _is_as_wide(fact: str, was: Any, now: Any) -> bool:
    fact = fact.rpartition(".")[2]
    if was == now or (now is None and fact in _CEILINGS | _FLOORS | _RESTRICTIONS):
        return True
    if fact in _OFFERS:
        return set(was or ()) <= set(now or ())
    if was is None:
        return False
    return (fact in _CEILINGS and now > was) or (fact in _FLOORS and now < was)


def _flat(schema: dict[str, Any]) -> Facts:
    facts: Facts = {}
    for keyword, value in schema.items():
        if keyword in ("items", "additionalProperties"):
            facts |= {f"{keyword}.{fact}": inner for fact, inner in _flat(value).items()}
        elif keyword != "description":
            facts[keyword] = value
    return facts


def _field(spec: Spec, field: Field) -> Facts:
    return _flat(Schemas(spec, prefix="").field(field))


def _http(spec: Spec) -> Entries:
    for operation in served_operations(spec):
        route = operation.route
        facts = route.model_dump(include={"status", "public", "reply", "stream"}, exclude_none=True)
        if body := route.body:
            facts |= {"body": body.type, "maxBytes": body.max_bytes}
            facts |= {"bodyRequired": True} if body.required else {}
        for path in operation.paths:
            # The clients' methods and their arguments take these names.
            yield f"route {route.method} {path}", {"name": operation.name} | facts
        for header in operation.headers.values():
            yield f"header {operation.name}.{header.wire}", {"const": header.const}
        for argument in operation.arguments:
            place = {"in": argument.location, "wire": argument.wire}
            yield f"parameter {operation.name}.{argument.name}", place | _flat(argument.schema)
    for code, error in spec.errors.items():
        yield f"error {code}", error.model_dump(include={"status", "grpc", "executed"})


def _data(spec: Spec) -> Entries:
    bodies = [route.body.type for route in spec.http.routes.values() if route.body]
    sent_by_users = types_under(spec, [*spec.resources, *bodies])
    for name, enum in spec.all_enums.items():
        yield f"enum {name}", {"values": list(enum.values)}
    for name, kind in spec.resources.items():
        names = kind.model_dump(include={"api_version", "plural", "short_names"}, by_alias=True)
        yield f"resource {name}", names | Schemas(spec).named(kind.name)
    for name, type_ in spec.all_types.items():
        yield f"type {name}", {"open": type_.open}
        for field_name, field in type_.supported.items():
            meaning = {"required": field.required, "unset": field.fallback}
            yield f"field {name}.{field_name}", _field(spec, field) | meaning
            if field.required and name in sent_by_users:
                yield f"requiring {name}.{field_name}", {"binds": [f"type {name}"]}
        for check in type_.checks:
            fields = sorted(set(re.findall(r"\bself\.(\w+)", check.cel)))
            facts = {
                "binds": [f"field {name}.{each}" for each in fields],
                "onlyWith": [
                    s for path in check.only_with for s in _set_by_users(spec, name, path)
                ],
            }
            yield f"rule {name}: {check.message}", facts


def _set_by_users(spec: Spec, type_name: str, path: str) -> Iterator[str]:
    """The fields along a path, except those that have a default."""
    for name in path.split("."):
        field = spec.all_types[type_name].fields[name]
        if field.default is None:
            yield f"field {type_name}.{name}"
        type_name = field.element


def _grpc(spec: Spec) -> Entries:
    for name, package in spec.grpc.items():
        for service_name, service in package.services.items():
            for method_name, method in service.methods.items():
                sides = [method.message(method_name, side) for side in ("request", "response")]
                facts = {"messages": sides, "streams": method.streams}
                yield f"rpc {name}.{service_name}/{method_name}", facts
        for message, fields in package.all_messages.items():
            for field in fields:
                yield f"protobuf {name}.{message} number {field.number}", field._asdict()
        for enum, values in package.enums.items():
            for number, value in enumerate(values):
                yield f"protobuf {name}.{enum} number {number}", {"name": value}


def _configuration(spec: Spec) -> Entries:
    for name, entry in spec.names.items():
        yield f"name {name}", {"value": entry.value}
    for group in spec.settings.values():
        for setting in group.fields.values():
            yield f"setting {setting.env}", _configurable(spec, setting)
    for path, value in _chart_values(spec).items():
        yield f"chart value {path}", _configurable(spec, value)


def _chart_values(spec: Spec) -> dict[str, Value]:
    values = spec.chart.all_values if spec.chart else {}
    return {path: value for path, value in values.items() if not value.fields}


def _configurable(spec: Spec, field: Field) -> Facts:
    """Its default is recorded with the values."""
    return {fact: value for fact, value in _field(spec, field).items() if fact != "default"}


def _values(spec: Spec) -> Entries:
    for name, limit in spec.limits.items():
        yield f"limit {name}", _value(limit.value, limit.may_change)
    for group_name, group in spec.settings.items():
        for setting in group.fields.values():
            subject = f"the default of {setting.env} in {group_name}"
            yield subject, _value(setting.default, setting.may_change)
    for path, value in _chart_values(spec).items():
        yield f"the default of the chart value {path}", _value(value.default, value.may_change)
    for name, field in spec.types[spec.resources["Function"].spec].supported.items():
        yield f"whether {name} makes a revision", _value(field.revision, "never")
    # Every role counts: users hold some, and during an upgrade the old Pods hold the others.
    for name, role in spec.chart.roles.items() if spec.chart else ():
        yield f"{_RIGHTS} {name}", _value(sorted({*_rights(spec, name)}), role.may_change or "up")


def _metrics(spec: Spec) -> Entries:
    """Each label is a subject of its own, so that a metric may gain one."""
    for name, metric in spec.metrics.items():
        yield f"metric {name}", _value(metric.kind, "never")
        for label in metric.all_labels:
            yield f"label {label} of the metric {name}", _value(True, "never")


def _ports(spec: Spec) -> Entries:
    for component_name, component in spec.components.items():
        for name, port in component.ports.items():
            yield f"port {component_name}.{name}", _value(port.number, "never")


def _rights(spec: Spec, role: str) -> Iterator[str]:
    """Each as `VERB GROUP/RESOURCE`, and then `named NAME` if it covers only one object."""
    for right in spec.chart.rights_of(role) if spec.chart else ():
        objects = [f" named {spec.names[key].value}" for key in right.only] or [""]
        for verb, resource, named in product(right.verbs, right.resources, objects):
            yield f"{verb} {right.group or 'core'}/{resource}{named}"


def _value(value: Any, may_change: str | None) -> Facts:
    return {
        "value": value,
        "mayChange": may_change or ("up" if type(value) in (int, float) else "never"),
    }
