"""Every route names known parameters, types and errors, and has a path of its own."""

import re
from collections.abc import Iterator

from codegen.mistakes import Mistake, Place, ignored, unknown
from codegen.model import Spec
from codegen.model.http import Route, parameters_in


def check(spec: Spec) -> Iterator[Mistake]:
    http = spec.http
    for name, header in http.headers.items():
        texts = ["string", *(key for key, each in spec.scalars.items() if each.type == "string")]
        yield from unknown(("http", "headers", name, "type"), "kind of text", header.type, texts)
    for name, codes in http.error_sets.items():
        for code in codes:
            yield from unknown(("http", "errorSets", name), "error", code, spec.errors)
    for name in http.groups.keys() - {route.group for route in http.routes.values()}:
        yield Mistake(("http", "groups", name), "has no route")
    for name, error in spec.errors.items():
        if not 400 <= error.status < 600:
            yield Mistake(("errors", name, "status"), "must be from 400 to 599")
    served: dict[tuple[str, str], str] = {}
    for name, route in http.routes.items():
        place = ("http", "routes", name)
        yield from unknown((*place, "group"), "group", route.group, http.groups)
        for used in (*route.path_parameters, *route.parameters):
            yield from unknown(place, "parameter", used, http.parameters)
        for used in route.headers:
            yield from unknown(place, "header", used, http.headers)
        body = route.body.type if route.body else None
        for type_name in filter(None, (body, route.reply, route.stream)):
            yield from unknown(place, "type", type_name, spec.type_names)
        for code in route.errors:
            yield from unknown(place, "error", code, [*spec.errors, *http.error_sets])
        yield from _effects(spec, place, route)
        for path in (route.path, *route.aliases):
            if (
                first := served.setdefault((route.method, re.sub(r"\{\w+\}", "{}", path)), name)
            ) != name:
                yield Mistake(place, f"{route.method} {path} is already served by {first}")


def _effects(spec: Spec, place: Place, route: Route) -> Iterator[Mistake]:
    """Refuses what the gateway or the clients would not honour."""
    for name in (*route.path_parameters, *route.parameters):
        parameter = spec.http.parameters.get(name)
        if parameter and (parameter.location == "path") != (name in route.path_parameters):
            yield Mistake(place, f"{name} is a {parameter.location} parameter")
        if parameter and parameter.resumable and not route.stream:
            yield Mistake(place, f"{name} is resumable, which has no effect without a stream")
    for alias in route.aliases:
        if parameters_in(alias) != route.path_parameters:
            yield Mistake((*place, "aliases"), "must have the path's parameters, in their order")
    if not 200 <= route.status < 300:
        yield Mistake((*place, "status"), "must be from 200 to 299")
    if route.status == 204:
        yield from ignored(place, route, ["reply", "stream"], "with the status 204")
    if route.method == "GET":
        yield from ignored(place, route, ["body"], "on a GET")
    raw = route.body and route.body.type == "any"
    if route.method == "ANY" and not route.protocol:
        yield Mistake((*place, "method"), "ANY needs a protocol, since OpenAPI cannot describe it")
    if route.protocol:
        yield from ignored(place, route, ["reply", "stream"], "with another protocol")
        if not raw:
            yield Mistake((*place, "protocol"), "needs a body of the type any")
    if route.status != 200 and route.stream:
        yield Mistake((*place, "status"), "has no effect on a stream")
    if route.body and route.body.required == raw:
        demand = "cannot be required" if raw else "is always required"
        yield Mistake((*place, "body", "required"), f"a body of type {route.body.type} {demand}")
