"""The shapes of data: scalars, enums, types, resources and settings."""

from typing import Any, Literal

from pydantic import Field as Aliased

from codegen.model.base import Documented, Node
from codegen.model.rules import Check, Rule, refusal

PRIMITIVES = ("string", "boolean", "int32", "int64", "number", "object", "any")


class Bounds(Node):
    """On a list or a map, these bound each value."""

    min_length: int | None = None
    max_length: int | None = None
    minimum: int | float | None = None
    maximum: int | float | None = None
    pattern: str | None = None


class Scalar(Documented, Bounds):
    """A named kind of string or number. Its doc ends the sentence "It must be"."""

    type: Literal["string", "integer-or-string"]
    rejects: str | None = None
    format: str | None = None
    example: str


class Enum(Documented):
    values: dict[str, str]


class Field(Documented, Bounds):
    """Has one of `type`, `list` and `map`."""

    type: str | None = None
    list_of: str | None = Aliased(default=None, alias="list")
    map_of: str | None = Aliased(default=None, alias="map")
    required: bool = False
    min_items: int | None = None
    max_items: int | None = None
    # The field that identifies the entries of a list.
    key: str | None = None
    # The scalar that the keys of a map must be.
    keys: str | None = None
    const: str | None = None
    # Written into the stored object.
    default: Any = None
    # Never stored: only the models fill it in.
    assumed: Any = None
    # Known only so that it can be refused by name.
    refused: bool = False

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
    fields: dict[str, Field]
    rules: list[Rule] = []
    # Keeps the fields that it does not list.
    open: bool = False

    @property
    def supported(self) -> dict[str, Field]:
        return {name: field for name, field in self.fields.items() if not field.refused}

    @property
    def checks(self) -> list[Check]:
        """All that must hold beyond the shape of each field."""
        refusals = [refusal(name, f.doc) for name, f in self.fields.items() if f.refused]
        return [*refusals, *(check for rule in self.rules for check in rule.checks())]


class Scale(Node):
    spec: str
    status: str
    selector: str


class Resource(Documented):
    api_version: str
    plural: str
    short_names: list[str] = []
    # The scalar that its names must be.
    name: str
    spec: str
    status: str
    scale: Scale | None = None
    columns: dict[str, str] = {}
    # A valid spec.
    example: dict[str, Any]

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


class Setting(Field):
    """Read from an environment variable. A list is separated by commas."""

    env: str


class Settings(Documented):
    fields: dict[str, Setting]
