"""The programs of a cluster, and their chart."""

from typing import Literal

from codegen.model.base import Documented, Node
from codegen.model.types import Field

Verb = Literal["get", "list", "watch", "create", "update", "patch", "delete"]


class Port(Documented):
    number: int


class Component(Documented):
    """A program of the image."""

    ports: dict[str, Port] = {}
    # The groups under `settings` that it reads.
    settings: list[str] = []


class Right(Node):
    group: str = ""
    resources: list[str]
    verbs: list[Verb]
    # Keys of `names`: the only objects that the right covers.
    only: list[str] = []


class Role(Documented):
    includes: list[str] = []
    rights: list[Right] = []


class Value(Field):
    """A chart value with its default, or a group of them."""

    fields: dict[str, "Value"] = {}


class Alert(Documented):
    # In PromQL.
    when: str
    lasting: str


class Chart(Documented):
    version: str
    kube_version: str
    roles: dict[str, Role]
    values: dict[str, Value]
    alerts: dict[str, Alert] = {}

    def rights_of(self, role: str) -> list[Right]:
        included = [right for name in self.roles[role].includes for right in self.rights_of(name)]
        return [*included, *self.roles[role].rights]
