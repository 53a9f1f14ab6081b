"""The HTTP contract."""

import re
from typing import Any, Literal

from pydantic import Field as Aliased
from pydantic.json_schema import SkipJsonSchema

from codegen.model.base import Documented, Node
from codegen.model.types import Field, KindVerb


def parameters_in(path: str) -> list[str]:
    return re.findall(r"\{(\w+)\}", path)


class Parameter(Field):
    """A value in a request's path, query or headers. Only those in the path are required."""

    location: Literal["path", "query", "header"] = Aliased(alias="in")
    """Where the request carries it."""
    wire: str | None = None
    """Its name in the request, where that is not its name in the spec."""
    resumable: bool = False
    """When it is set, a stream that fails ends quietly, since its caller will ask again."""


class Header(Documented):
    """A header of a successful reply."""

    wire: str
    """Its name in the reply."""
    type: str = "string"
    """`string`, or a scalar that is one."""
    const: str | None = None
    """Its fixed value. If unset, the route's handler must give one."""


class Body(Node):
    """The body of a request."""

    type: str
    """Its type. With `any`, the handler gets bytes and writes its own reply."""
    max_bytes: int
    """The size above which it is refused."""
    required: bool = True
    """Must be false for the type `any`, and true for all others."""
    example: Any = None
    """A body that succeeds, for OpenAPI and the contract tests. A resource has its own."""


class Route(Documented):
    """An operation of the API. It gets a handler stub, and a method in each client."""

    group: str
    """The entry of `groups` whose class holds the handler."""
    method: Literal["GET", "POST", "PUT", "PATCH", "DELETE", "ANY"]
    """The HTTP method. `ANY` makes a mount, for every method and every path below its own."""
    path: str
    """The path. `{name}` stands for the path parameter of that name."""
    aliases: list[str] = []
    """Other paths that lead to it, with the same parameters."""
    public: bool = False
    """Whether it needs no token."""
    parameters: list[str] = []
    """The query and header parameters that it takes."""
    body: Body | None = None
    """The request's body."""
    status: int = 200
    """The HTTP status of a success."""
    reply: str | None = None
    """The type of the reply. `string` is plain text, and all others are JSON."""
    stream: str | None = None
    """The type of each line, for a reply that streams as NDJSON."""
    headers: list[str] = []
    """The entries of `headers` that every successful reply has."""
    errors: list[str] = []
    """The errors and error sets that it may answer with."""
    protocol: str | None = None
    """Another protocol that it speaks, which has clients of its own. OpenAPI and our clients then
    leave it out. Its `body` must have the type `any`.
    """
    # Only a route that comes from `kindRoutes` has these.
    kind: SkipJsonSchema[str | None] = None
    verb: SkipJsonSchema[KindVerb | None] = None

    @property
    def path_parameters(self) -> list[str]:
        return parameters_in(self.path)


class KindRoute(Route):
    """A route that kinds share. `<Kind>`, `<Kinds>` and `<plural>` stand for a kind's names."""

    name: str
    """The route's name. A `watch` takes the place of the `list` with the same name."""


class Http(Node):
    """The gateway's API."""

    groups: dict[str, str]
    """The groups of routes, each with its doc. One handwritten class serves each."""
    parameters: dict[str, Parameter]
    """The parameters that routes may take."""
    headers: dict[str, Header] = {}
    """The headers that routes may reply with."""
    error_sets: dict[str, list[str]] = {}
    """Named lists, which a route's `errors` may use beside single codes."""
    kind_routes: dict[KindVerb, KindRoute]
    """For each verb, the route that a kind gets if it `serves` that verb."""
    routes: dict[str, Route]
    """All other routes, by name."""

    def errors_of(self, route: Route) -> list[str]:
        return [code for name in route.errors for code in self.error_sets.get(name, [name])]
