"""The strict side of the models: their schemas, their rules, and the code that applies both."""

from collections.abc import Iterator

from codegen.model import Spec
from codegen.model.types import Field, Scalar, Type
from codegen.rendering import API, Output, as_json, render
from codegen.schemas import Schema, Schemas


class StrictSchemas(Schemas):
    def scalar(self, scalar: Scalar) -> Schema:
        return super().scalar(scalar) | {"x-must-be": scalar.doc}

    def fields(self, type_: Type) -> dict[str, Field]:
        # A refused field has to pass the schema, so that its rule can name it.
        return type_.fields

    def object(self, name: str) -> Schema:
        schema = super().object(name)
        if resource := self.spec.resources.get(name):
            schema["properties"]["metadata"]["properties"] = {"name": self.named(resource.name)}
        return schema


def emit(spec: Spec) -> Iterator[Output]:
    package = f"{API}/validators"
    yield as_json(f"{package}/schemas.json", StrictSchemas(spec).definitions())
    yield render("python/rules.py.j2", f"{package}/rules.py", spec=spec)
