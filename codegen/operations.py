"""Routes with their references resolved, for the route table, OpenAPI, tests and docs."""

from dataclasses import dataclass
from typing import Any, Literal

from codegen.model import Spec
from codegen.model.http import Header, Route
from codegen.python import type_name
from codegen.schemas import Schemas

BodyForm = Literal["bytes", "document", "model"]


@dataclass(frozen=True)
class Argument:
    """A parameter, with the bounds of its type."""

    name: str
    wire: str
    location: str
    doc: str
    python_type: str
    schema: dict[str, Any]
    # Ends the sentence "It must be".
    must_be: str
    example: str
    resumable: bool


@dataclass(frozen=True)
class Operation:
    name: str
    route: Route
    arguments: list[Argument]
    errors: list[str]
    # How the handler gets the body. One that gets bytes also writes its own reply.
    body_form: BodyForm | None
    headers: dict[str, Header]

    @property
    def returned_headers(self) -> dict[str, Header]:
        """The reply headers whose values the handler returns with its answer."""
        if self.body_form == "bytes":
            return {}
        return {name: header for name, header in self.headers.items() if header.const is None}

    @property
    def stream_types(self) -> list[str]:
        """The media types in which its stream can be asked for."""
        return ["application/x-ndjson", *["text/event-stream"] * (self.body_form == "bytes")]

    @property
    def paths(self) -> list[str]:
        return [self.route.path, *self.route.aliases]


def operations(spec: Spec) -> list[Operation]:
    """The routes that OpenAPI and the clients have. Other protocols, such as MCP, are left out."""
    return [each for each in served_operations(spec) if not each.route.protocol]


def served_operations(spec: Spec) -> list[Operation]:
    return [
        Operation(
            name,
            route,
            [argument(spec, used) for used in (*route.path_parameters, *route.parameters)],
            list(dict.fromkeys(spec.http.errors_of(route))),
            _body_form(spec, route.body.type) if route.body else None,
            {used: spec.http.headers[used] for used in route.headers},
        )
        for name, route in spec.http.routes.items()
    ]


def argument(spec: Spec, name: str) -> Argument:
    parameter = spec.http.parameters[name]
    schema = Schemas(spec).field(parameter)
    del schema["description"]
    scalar = spec.scalars.get(parameter.element)
    return Argument(
        name,
        parameter.wire or name,
        parameter.location,
        parameter.doc,
        type_name(spec, parameter.element),
        schema,
        scalar.doc if scalar else _must_be(schema),
        scalar.example if scalar else "",
        parameter.resumable,
    )


def _must_be(schema: dict[str, Any]) -> str:
    nouns = {"integer": "a whole number", "number": "a number", "boolean": "true or false"}
    demands = {
        "minimum": "from {}",
        "maximum": "to {}",
        "maxLength": "of at most {} characters",
        "pattern": "that matches {}",
    }
    phrases = [text.format(schema[key]) for key, text in demands.items() if key in schema]
    return " ".join([nouns.get(schema["type"], "text"), *phrases])


def _body_form(spec: Spec, body_type: str) -> BodyForm:
    if body_type == "any":
        return "bytes"
    return "model" if body_type in spec.types else "document"
