"""The spec as typed data. `spec/schema.json` is this model's JSON Schema."""

import re
from functools import cached_property
from typing import Literal

from codegen.mistakes import unknown
from codegen.model.base import Documented, Node, Promised
from codegen.model.components import Chart, Component
from codegen.model.grpc import Package
from codegen.model.http import Http
from codegen.model.machines import Machine
from codegen.model.metrics import Metric
from codegen.model.types import PRIMITIVES, Enum, Field, Resource, Scalar, Settings, Type
from codegen.naming import snake


class Info(Documented):
    """The product."""

    title: str
    """Its name, which also starts the name of each metric."""
    version: str
    """The version of the HTTP API."""
    go_module: str
    """The path by which Go programs import the client."""


class Limit(Documented, Promised):
    """A size, count or time. Code reads it from `warmrun_api.limits`."""

    value: int | float
    """The number that `$name` stands for elsewhere in the spec."""


class Name(Documented):
    """A label, annotation or other name. Code reads it from `warmrun_api.names`."""

    value: str
    """The text that programs agree on."""


class Error(Documented):
    """A way in which a request can fail. It becomes a class in each client."""

    status: int
    """The HTTP status."""
    grpc: str
    """The gRPC status code, such as `NOT_FOUND`."""
    executed: Literal["no", "yes", "unknown"]
    """Whether the handler ran. Only after `no` may a call be sent again."""
    retry_after: int | None = None
    """The seconds to put in a `Retry-After` header."""
    handler: bool = False
    """Whether the user's code is at fault, and not warmrun."""
    every_replica: bool = False
    """Whether every Run of a Function would give it for this call, so that no other is tried."""


class Spec(Node):
    """The whole of `spec/warmrun.yaml`."""

    info: Info
    """The product's name and version."""
    limits: dict[str, Limit]
    """Sizes, counts and times, by name."""
    names: dict[str, Name]
    """Labels, annotations and other names that programs agree on."""
    scalars: dict[str, Scalar]
    """Named kinds of string or number."""
    enums: dict[str, Enum]
    """Closed sets of strings."""
    types: dict[str, Type]
    """Objects with named fields."""
    resources: dict[str, Resource]
    """The kinds of object that are stored."""
    machines: dict[str, Machine]
    """State machines."""
    errors: dict[str, Error]
    """Errors, by code."""
    grpc: dict[str, Package]
    """Protobuf packages, by name."""
    http: Http
    """The gateway's routes, with their parameters and headers."""
    settings: dict[str, Settings] = {}
    """Groups of environment variables. Each becomes a class in `warmrun_api.settings`."""
    metrics: dict[str, Metric] = {}
    """Metrics. The product's name and the key, in snake case, make a metric's full name."""
    components: dict[str, Component] = {}
    """The programs of a cluster."""
    chart: Chart | None = None
    """The Helm chart."""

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

    def metric_name(self, key: str) -> str:
        """The name that Prometheus knows a metric by."""
        suffix = "_total" if self.metrics[key].kind == "counter" else ""
        return f"{self.info.title}_{snake(key)}{suffix}"

    def field_at(self, type_name: str, path: str) -> Field:
        """The field that a dotted path leads to. Raises `LookupError` with the reason if none."""
        field = Field.model_validate({"type": type_name, "doc": ""})
        for name, entry in re.findall(r"(\w+)|\[(\w+)\]", path):
            if name:
                fields = self.all_types[field.type].fields if field.type in self.all_types else {}
                for mistake in unknown((), "field", name, fields):
                    raise LookupError(mistake.message)
                field = fields[name]
            elif field.list_of and (entry.isdigit() or field.key == "type"):
                field = field.model_copy(update={"type": field.list_of, "list_of": None})
            else:
                raise LookupError(f"[{entry}] must follow a list, and be a place or a `type` in it")
        return field
