"""The HTTP contract."""

import re
from typing import Literal

from pydantic import Field as Aliased

from codegen.model.base import Documented, Node
from codegen.model.types import Field


class Parameter(Field):
    location: Literal["path", "query", "header"] = Aliased(alias="in")
    # Its name on the wire, where that is not its name in the spec.
    wire: str | None = None


class Header(Documented):
    """A header of a successful reply."""

    wire: str
    type: str = "string"
    const: str | None = None


class Body(Node):
    type: str
    max_bytes: int
    required: bool = True


class Route(Documented):
    group: str
    method: Literal["GET", "POST", "PUT", "PATCH", "DELETE"]
    path: str
    aliases: list[str] = []
    public: bool = False
    parameters: list[str] = []
    body: Body | None = None
    status: int = 200
    reply: str | None = None
    stream: str | None = None
    headers: list[str] = []
    errors: list[str] = []

    @property
    def path_parameters(self) -> list[str]:
        return re.findall(r"\{(\w+)\}", self.path)


class Http(Node):
    parameters: dict[str, Parameter]
    headers: dict[str, Header] = {}
    error_sets: dict[str, list[str]] = {}
    routes: dict[str, Route]

    def errors_of(self, route: Route) -> list[str]:
        return [code for name in route.errors for code in self.error_sets.get(name, [name])]
