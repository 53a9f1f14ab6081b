"""Writes out what a kind implies: its routes, its list and event types, its status and its rights.

The rest of the generator sees these as if the spec had spelt them out.
"""

import copy
import json
import re
from typing import Any, get_args

from codegen.mistakes import Mistake
from codegen.model import Spec
from codegen.model.types import KindVerb, Resource

Document = dict[str, Any]

_READ = ["get", "list", "watch"]
_ALL = [*_READ, "create", "update", "patch", "delete"]


def expanded(spec: Spec, document: Document, mistakes: list[Mistake]) -> Document:
    """The document of this spec, with all that its kinds imply."""
    whole = copy.deepcopy(document)

    def define(section: tuple[str, ...], kind: str, entries: Document) -> None:
        table = whole
        for step in section:
            table = table[step]
        for name in entries.keys() & table.keys():
            mistakes.append(Mistake((*section, name), f"already follows from the kind {kind}"))
        table.update(entries)

    for kind, resource in spec.resources.items():
        given = whole["resources"][kind]
        given.setdefault("spec", f"{kind}Spec")
        given.setdefault("status", f"{kind}Status")
        if resource.external:
            given.setdefault("serves", [])
            continue
        define(("types",), kind, _types(kind, resource))
        define(("http", "routes"), kind, _routes(kind, resource, document["http"]["kindRoutes"]))
        for name, role in spec.chart.roles.items() if spec.chart else ():
            if role.kinds:
                rights = whole["chart"]["roles"][name].setdefault("rights", [])
                rights += _rights(resource, role.kinds)
    for name, type_ in spec.types.items():
        if type_.revision_of in spec.types:
            _add_revision_fields(whole["types"][name], document["types"][type_.revision_of])
        elif type_.revision_of:
            mistakes.append(Mistake(("types", name, "revisionOf"), "must name a type"))
    for name, machine in whole["machines"].items():
        if (kind := machine.get("resource")) in spec.resources:
            empty = {"doc": f"Where {_a(kind)} is in its life.", "fields": {}}
            status = whole["types"].setdefault(whole["resources"][kind]["status"], empty)
            for field, definition in status_fields(spec, name).items():
                status["fields"].setdefault(field, definition)
            if "reasons" not in machine:
                machine["reasons"] = f"{name}Reason"
                for move in machine["transitions"]:
                    move.setdefault("reason", move["event"])
                values = {move["event"]: move["doc"] for move in machine["transitions"]}
                reasons = {"doc": f"Why {_a(kind)} is where it is.", "values": values}
                define(("enums",), kind, {machine["reasons"]: reasons})
    return whole


def _add_revision_fields(type_: Document, origin: Document) -> None:
    for name, field in origin["fields"].items():
        if field.get("revision"):
            type_["fields"][name] = {
                k: v for k, v in field.items() if k not in ("revision", "toRun")
            }
    type_.setdefault("rules", []).append({"immutable": list(type_["fields"])})


def status_fields(spec: Spec, machine: str) -> Document:
    """The fields that every move writes."""
    longest = spec.limits["messageChars"].value
    initial = spec.machines[machine].initial
    return {
        "phase": {"type": f"{machine}Phase", "default": initial, "doc": "Its state."},
        "message": {"type": "string", "assumed": "", "maxLength": longest}
        | {"doc": "What happened last, for people."},
        "conditions": {"list": "Condition", "key": "type", "assumed": [], "maxItems": 16}
        | {"doc": "What holds of it, and why."},
    }


def plural_name(kind: str, resource: Resource) -> str:
    """The plural with the kind's capitals, such as `FunctionConfigs`."""
    stem = kind.removesuffix("y")
    if resource.plural.startswith(stem.lower()):
        return stem + resource.plural[len(stem) :]
    return resource.plural.title()


def _a(kind: str) -> str:
    return f"an {kind}" if kind[0] in "AEIO" else f"a {kind}"


def _types(kind: str, resource: Resource) -> Document:
    kinds = plural_name(kind, resource)
    types = {}
    if "list" in resource.serves:
        fields = {
            "metadata": {"type": "ListMeta", "required": True, "doc": "Where to watch from."},
            "items": {"list": kind, "required": True, "doc": f"The {kinds}."},
        }
        types[f"{kind}List"] = {"doc": f"The {kinds} of a namespace.", "fields": fields}
    if "watch" in resource.serves:
        fields = {
            "type": {"type": "WatchEventType", "required": True, "doc": "What happened."},
            "object": {"type": kind, "doc": f"The {kind} after the change."},
            "resourceVersion": {"type": "string", "required": True, "doc": "Where to resume."},
        }
        types[f"{kind}Event"] = {"doc": f"One change to {_a(kind)}.", "fields": fields}
    return types


def _routes(kind: str, resource: Resource, patterns: Document) -> Document:
    names = {"a <Kind>": _a(kind), "<Kind>": kind, "<Kinds>": plural_name(kind, resource)}
    names["<plural>"] = resource.plural
    routes = {}
    for verb in get_args(KindVerb):
        if verb in resource.serves and (pattern := patterns.get(verb)):
            text = re.sub("|".join(names), lambda found: names[found[0]], json.dumps(pattern))
            route = json.loads(text) | {"kind": kind, "verb": verb}
            if verb == "create":
                route["errors"] += resource.create_errors
            if verb == "delete":
                route["doc"] = f"{route['doc']} {resource.deletion}".rstrip()
            routes[route.pop("name")] = route
    return routes


def _rights(resource: Resource, level: str) -> list[Document]:
    if level == "reconciled":
        verbs = {"": _READ, "/status": ["patch"]}
    else:
        # `kubectl` watches what it lists, and replaces what it patches.
        needs = {"watch": "list", "update": "patch"}
        allowed = [v for v in _ALL if level == "all" or needs.get(v, v) in resource.serves]
        scales = resource.scale and "patch" in allowed
        verbs = {"": allowed, "/scale": ["get", "update", "patch"] if scales else []}
    group = resource.api_version.partition("/")[0]
    return [
        {"group": group, "resources": [resource.plural + part], "verbs": each}
        for part, each in verbs.items()
        if each
    ]
