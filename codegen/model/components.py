"""The programs of a cluster, and their chart."""

from collections.abc import Iterator
from typing import Literal

from codegen.model.base import Documented, Node, Promised
from codegen.model.types import Field

Verb = Literal["get", "list", "watch", "create", "update", "patch", "delete"]


class Port(Documented):
    """A port that a program listens on. Code reads it from `warmrun_api.ports`."""

    number: int
    """The TCP port."""


class Component(Documented):
    """A program of the image."""

    ports: dict[str, Port] = {}
    """Its ports, by name."""
    settings: list[str] = []
    """The groups under `settings` that it reads."""


class Right(Node):
    """An RBAC rule."""

    group: str = ""
    """The API group. Kubernetes' core group if unset."""
    resources: list[str]
    """Plurals, each perhaps with a subresource, such as `runs/status`."""
    verbs: list[Verb]
    """What may be done to them."""
    only: list[str] = []
    """Keys of `names`: the only objects that the right covers."""


class Role(Documented, Promised):
    """A set of rights, which a chart template binds to someone."""

    includes: list[str] = []
    """Other roles whose rights it also has."""
    rights: list[Right] = []
    """Its own rights."""
    kinds: Literal["served", "all", "reconciled"] | None = None
    """Adds rights to every kind that is not `external`. `served` allows what the gateway serves,
    `all` allows everything, and `reconciled` allows reading objects and writing their status.
    """


class Value(Field, Promised):
    """A chart value with its default, or a group of them."""

    fields: dict[str, "Value"] = {}
    """The values of a group. A group has only this and `doc`."""


class Alert(Documented):
    """A Prometheus alert."""

    when: str
    """Its condition, in PromQL."""
    lasting: str
    """How long the condition must hold, such as `5m`."""


class Chart(Documented):
    """The Helm chart."""

    version: str
    """The chart's version, and the default tag of the image."""
    kube_version: str
    """The versions of Kubernetes that it installs on."""
    roles: dict[str, Role]
    """RBAC roles, by name."""
    values: dict[str, Value]
    """What users may set in `values.yaml`."""
    alerts: dict[str, Alert] = {}
    """Alerts, by name."""

    @property
    def all_values(self) -> dict[str, Value]:
        """Values and their groups, by dotted path."""

        def walk(values: dict[str, Value], prefix: str) -> Iterator[tuple[str, Value]]:
            for name, value in values.items():
                yield prefix + name, value
                yield from walk(value.fields, f"{prefix}{name}.")

        return dict(walk(self.values, ""))

    def rights_of(self, role: str) -> list[Right]:
        included = [right for name in self.roles[role].includes for right in self.rights_of(name)]
        return [*included, *self.roles[role].rights]
