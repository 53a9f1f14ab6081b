"""Every route names known parameters, types and errors, and has a path of its own."""

from collections.abc import Iterator

from codegen.checks.types import check_field
from codegen.mistakes import Mistake, unknown
from codegen.model import Spec


def check(spec: Spec) -> Iterator[Mistake]:
    http = spec.http
    for name, parameter in http.parameters.items():
        yield from check_field(spec, ("http", "parameters", name), parameter)
    for name, header in http.headers.items():
        texts = ["string", *(key for key, each in spec.scalars.items() if each.type == "string")]
        yield from unknown(("http", "headers", name, "type"), "kind of text", header.type, texts)
    for name, codes in http.error_sets.items():
        for code in codes:
            yield from unknown(("http", "errorSets", name), "error", code, spec.errors)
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
        for path in (route.path, *route.aliases):
            if (first := served.setdefault((route.method, path), name)) != name:
                yield Mistake(place, f"{route.method} {path} is already served by {first}")
