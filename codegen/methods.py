"""The routes as a client's methods. A route that may reply or stream gets one for each."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from keyword import iskeyword

from codegen.model import Spec
from codegen.model.http import Route
from codegen.naming import pascal, words
from codegen.operations import Argument, operations
from codegen.prose import types_under

_WATCH = "watch"
_WATCH_ONLY = ("resourceVersion", "timeoutSeconds")
_LIST_ONLY = ("limit", "continueToken")


@dataclass(frozen=True)
class Method:
    name: str
    doc: str
    route_name: str
    route: Route
    path: list[Argument]
    options: list[Argument]
    # The type of the reply, or of each line if it streams.
    result: str | None
    streams: bool

    @property
    def calls(self) -> bool:
        """Whether it calls a handler, which decides for itself whether to stream."""
        return bool(self.route.reply and self.route.stream) and _WATCH not in self.route.parameters

    @property
    def watches(self) -> bool:
        return self.streams and _WATCH in self.route.parameters

    def without(self, *names: str) -> "Method":
        return replace(self, options=[each for each in self.options if each.name not in names])


def json_routes(spec: Spec) -> Iterator[Method]:
    """One method for each route that speaks JSON, with all its parameters."""
    for operation in operations(spec):
        route = operation.route
        arguments = list(map(_for_clients, operation.arguments))
        if route.reply != "string":
            yield Method(
                operation.name,
                route.doc,
                operation.name,
                route,
                path=[each for each in arguments if each.location == "path"],
                options=[each for each in arguments if each.location != "path"],
                result=route.reply or route.stream,
                streams=bool(route.stream and not route.reply),
            )


def methods(spec: Spec) -> Iterator[Method]:
    for whole in json_routes(spec):
        subject = "".join(map(pascal, words(whole.name)[1:]))
        streaming = replace(whole, result=whole.route.stream, streams=True)
        if whole.calls:
            yield whole
            yield replace(streaming, name=f"stream{subject}", doc=f"{whole.doc} Yields its items.")
        elif streaming.watches:
            yield replace(whole, doc=f"Lists {subject}.").without(_WATCH, *_WATCH_ONLY)
            yield replace(streaming, name=f"watch{subject}", doc=f"Watches {subject}.").without(
                _WATCH, *_LIST_ONLY
            )
        else:
            yield whole


def types_of(spec: Spec) -> list[str]:
    """The types and enums that a client sends or receives."""
    roots = ["Problem"]
    for method in methods(spec):
        roots += [method.result or "", method.route.body.type if method.route.body else ""]
    return types_under(spec, roots)


def _for_clients(argument: Argument) -> Argument:
    if argument.location == "query" and not iskeyword(argument.wire):
        argument = replace(argument, name=argument.wire)
    # An enum or a time travels as text, and the layer that builds requests loads no models.
    if argument.python_type not in ("bool", "int", "float"):
        argument = replace(argument, python_type="str")
    return argument
