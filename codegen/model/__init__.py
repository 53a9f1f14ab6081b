"""The spec as typed data. `spec/schema.json` is this model's JSON Schema."""

from functools import cached_property
from typing import Literal

from codegen.model.base import Documented, Node
from codegen.model.components import Chart, Component
from codegen.model.grpc import Package
from codegen.model.http import Http
from codegen.model.machines import Machine
from codegen.model.metrics import Metric
from codegen.model.types import PRIMITIVES, Enum, Resource, Scalar, Settings, Type


class Info(Documented):
    title: str
    version: str
    go_module: str
    """The path by which Go programs import the client."""


class Limit(Documented):
    value: int | float


class Name(Documented):
    value: str


class Error(Documented):
    status: int
    grpc: str
    executed: Literal["no", "yes", "unknown"]
    retry_after: int | None = None
    # The user's code is at fault, not warmrun.
    handler: bool = False


class Spec(Node):
    info: Info
    limits: dict[str, Limit]
    names: dict[str, Name]
    scalars: dict[str, Scalar]
    enums: dict[str, Enum]
    types: dict[str, Type]
    resources: dict[str, Resource]
    machines: dict[str, Machine]
    errors: dict[str, Error]
    grpc: dict[str, Package]
    http: Http
    settings: dict[str, Settings] = {}
    metrics: dict[str, Metric] = {}
    components: dict[str, Component] = {}
    chart: Chart | None = None

    @cached_property
    def all_enums(self) -> dict[str, Enum]:
        """The enums, and one for each machine's phases."""
        return self.enums | {
            f"{name}Phase": Enum(doc=f"The phases of a {name}.", values=machine.phases)
            for name, machine in self.machines.items()
        }

    @cached_property
    def all_types(self) -> dict[str, Type]:
        """The types, and one for each resource."""
        return self.types | {name: kind.as_type(name) for name, kind in self.resources.items()}

    @cached_property
    def type_names(self) -> frozenset[str]:
        """All that a field may name as its type."""
        return frozenset([*PRIMITIVES, *self.scalars, *self.all_enums, *self.all_types])
