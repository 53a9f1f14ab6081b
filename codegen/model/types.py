"""The shapes of data: scalars, enums, types, resources and settings."""

from typing import Any, Literal, get_args

from pydantic import Field as Aliased

from codegen.model.base import Documented, Node, Promised
from codegen.model.rules import Check, Rule, refusal

PRIMITIVES = ("string", "boolean", "int32", "int64", "number", "object", "any")

KindVerb = Literal["create", "list", "watch", "get", "patch", "delete"]


class Bounds(Node):
    """On a list or a map, these bound each value."""

    min_length: int | None = None
    """The fewest characters of a string."""
    max_length: int | None = None
    """The most characters of a string."""
    minimum: int | float | None = None
    """The least number."""
    maximum: int | float | None = None
    """The greatest number."""
    pattern: str | None = None
    """A regular expression that a string must match."""


class Scalar(Documented, Bounds):
    """A named kind of string or number. Its doc ends the sentence "It must be"."""

    type: Literal["string", "integer-or-string"]
    """What it is made of."""
    rejects: str | None = None
    """A regular expression that it must not match."""
    format: Literal["date-time"] | None = None
    """`date-time` makes it a time in the models."""
    example: str
    """A valid value, for OpenAPI and the contract tests."""


class Enum(Documented):
    """A closed set of strings."""

    values: dict[str, str]
    """The values, each with its doc."""


class Field(Documented, Bounds):
    """Has one of `type`, `list` and `map`. On a list or a map, the bounds apply to each value."""

    type: str | None = None
    """A scalar, enum, type or kind, or one of `string`, `boolean`, `int32`, `int64`, `number`,
    `object` and `any`.
    """
    list_of: str | None = Aliased(default=None, alias="list")
    """The type of each entry of a list."""
    map_of: str | None = Aliased(default=None, alias="map")
    """The type of each value of a map."""
    required: bool = False
    """Whether it must be given."""
    min_items: int | None = None
    """The fewest entries of a list."""
    max_items: int | None = None
    """The most entries of a list or map."""
    key: str | None = None
    """The field that identifies the entries of a list."""
    keys: str | None = None
    """The scalar that the keys of a map must be."""
    const: str | None = None
    """The one value that a string may have."""
    default: Any = None
    """Its value if it is unset. It is written into a stored object."""
    assumed: Any = None
    """Its value if it is unset. It is never stored: only the models fill it in."""
    refused: bool = False
    """Whether it is known only so that it can be refused by name. Its doc names the feature."""
    revision: bool | None = None
    """On each field of a Function's spec: whether an edit makes a new revision, and so new Runs."""
    to_run: str | Literal[False] | None = None
    """On each field of a Function's spec: the path in a Run's spec that gets its value, or false.
    If it makes no revision, an edit reaches the running Runs.
    """

    @property
    def element(self) -> str:
        """The type of the value, or of each value of a list or map."""
        return self.type or self.list_of or self.map_of or ""

    @property
    def fallback(self) -> Any:
        """What an unset field counts as."""
        candidates = (self.default, self.assumed, self.const)
        return next((value for value in candidates if value is not None), None)


class Type(Documented):
    """An object with named fields."""

    fields: dict[str, Field]
    """Its fields, by name."""
    rules: list[Rule] = []
    """What must hold across its fields. Each rule becomes CEL for the cluster, and Python."""
    open: bool = False
    """Whether it keeps fields that it does not list, in place of refusing them."""
    revision_of: str | None = None
    """It also gets each field of that type that has `revision: true`, and cannot be changed."""

    @property
    def supported(self) -> dict[str, Field]:
        return {name: field for name, field in self.fields.items() if not field.refused}

    @property
    def checks(self) -> list[Check]:
        """All that must hold beyond the shape of each field."""
        refusals = [refusal(name, f.doc) for name, f in self.fields.items() if f.refused]
        return [*refusals, *(check for rule in self.rules for check in rule.checks())]


class Scale(Node):
    """The paths that `kubectl scale` and autoscalers use."""

    spec: str
    """The replicas that are wanted."""
    status: str
    """The replicas that exist."""
    selector: str
    """The label selector of those replicas."""


class Resource(Documented):
    """A kind of stored object. Its CRD, routes, rights, clients and commands follow from this."""

    api_version: str
    """Its group and version."""
    plural: str
    """Its name in paths and in RBAC rules."""
    short_names: list[str] = []
    """Other names for it in `kubectl` and `krt`."""
    name: str = "Name"
    """The scalar that the names of its objects must be."""
    spec: str = ""
    """The type of its spec. `KINDSpec` if unset."""
    status: str = ""
    """The type of its status. `KINDStatus` if unset. A machine adds `phase`, `message` and
    `conditions`, and makes the type if there is none.
    """
    external: bool = False
    """Whether another project defines it. It then gets no routes or rights, and only a template
    that names it installs its CRD.
    """
    serves: list[KindVerb] = list(get_args(KindVerb))
    """The entries of `http.kindRoutes` that it gets. All if unset."""
    create_errors: list[str] = []
    """What its create route may answer, beyond the errors that it has for every kind."""
    deletion: str = ""
    """A sentence for the doc of its delete route."""
    scale: Scale | None = None
    """Gives it the `scale` subresource."""
    columns: dict[str, str] = {}
    """The columns of `kubectl get` and `krt get`: a path for each title. `[0]` picks an entry of a
    list by its place, and `[Ready]` by its key.
    """
    table: dict[str, str] = {}
    """The columns of `krt get`, where they differ. `/` joins two paths in one cell, and an object
    shows the names of the fields that are set.
    """
    example: dict[str, Any]
    """A valid spec, for OpenAPI and the contract tests."""

    def as_type(self, kind: str) -> Type:
        fixed = {"type": "string", "required": True}
        fields = {
            "apiVersion": fixed | {"const": self.api_version, "doc": "The group and version."},
            "kind": fixed | {"const": kind, "doc": "The kind."},
            "metadata": {"type": "ObjectMeta", "required": True, "doc": "Its name and labels."},
            "spec": {"type": self.spec, "required": True, "doc": "What is wanted."},
            "status": {"type": self.status, "default": {}, "doc": "What is. Set by the server."},
        }
        return Type.model_validate({"doc": self.doc, "fields": fields})


class Setting(Field, Promised):
    """Read from an environment variable. A list is separated by commas."""

    env: str
    """The variable's name."""


class Settings(Documented):
    """A group of settings."""

    fields: dict[str, Setting]
    """Its settings, by name."""
