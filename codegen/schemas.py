"""The spec's types as JSON Schema, in the dialect that each reader needs."""

from dataclasses import dataclass
from typing import Any

from codegen.model import Spec
from codegen.model.types import Bounds, Field, Scalar, Type

Schema = dict[str, Any]

_PRIMITIVES: dict[str, Schema] = {
    "string": {"type": "string"},
    "boolean": {"type": "boolean"},
    "int32": {"type": "integer", "format": "int32", "minimum": -(2**31), "maximum": 2**31 - 1},
    "int64": {"type": "integer", "format": "int64"},
    "number": {"type": "number"},
    "object": {"type": "object"},
    "any": {},
}


def _present(**keywords: Any) -> Schema:
    return {name: value for name, value in keywords.items() if value is not None}


@dataclass(frozen=True)
class Schemas:
    """Plain JSON Schema, with every bound. A dialect overrides the methods where it differs."""

    spec: Spec
    prefix: str = "#/$defs/"

    def definitions(self) -> dict[str, Schema]:
        """All that `reference` can point to."""
        enums = {name: self.enum(name) for name in self.spec.all_enums}
        return enums | {name: self.object(name) for name in self.spec.all_types}

    def named(self, name: str) -> Schema:
        if name in _PRIMITIVES:
            return self.primitive(name)
        if name in self.spec.scalars:
            return self.scalar(self.spec.scalars[name])
        return self.reference(name)

    def reference(self, name: str) -> Schema:
        return {"$ref": self.prefix + name}

    def primitive(self, name: str) -> Schema:
        return dict(_PRIMITIVES[name])

    def scalar(self, scalar: Scalar) -> Schema:
        return _present(
            type=["integer", "string"] if scalar.type == "integer-or-string" else scalar.type,
            format=scalar.format,
            **self.bounds(scalar),
            **{"not": scalar.rejects and {"pattern": scalar.rejects}},
        )

    def bounds(self, bounded: Bounds) -> Schema:
        return bounded.model_dump(
            include=set(Bounds.model_fields), by_alias=True, exclude_none=True
        )

    def enum(self, name: str) -> Schema:
        enum = self.spec.all_enums[name]
        return {"description": enum.doc, "type": "string", "enum": list(enum.values)}

    def field(self, field: Field) -> Schema:
        value = self.named(field.element) | self.bounds(field)
        if field.list_of:
            value = _present(
                type="array", items=value, minItems=field.min_items, maxItems=field.max_items
            )
        elif field.map_of:
            value = _present(
                type="object",
                additionalProperties=value,
                propertyNames=field.keys and self.named(field.keys),
                maxProperties=field.max_items,
            )
        return _present(description=field.doc, **value, const=field.const, default=field.default)

    def fields(self, type_: Type) -> dict[str, Field]:
        return type_.supported

    def object(self, name: str) -> Schema:
        type_ = self.spec.all_types[name]
        fields = self.fields(type_)
        return _present(
            description=type_.doc,
            type="object",
            required=[name for name, field in fields.items() if field.required] or None,
            properties={name: self.field(field) for name, field in fields.items()},
            additionalProperties=type_.open,
        )
