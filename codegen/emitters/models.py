"""Pydantic models, by datamodel-code-generator, and the page that describes the types."""

import json
from collections.abc import Iterator

from datamodel_code_generator import DataModelType, InputFileType, PythonVersion, generate

from codegen.model import Spec
from codegen.model.types import Bounds, Field, Scalar
from codegen.prose import bounds_of, resource_types, type_of
from codegen.rendering import API, REFERENCE, Output, render, stamped
from codegen.schemas import Schema, Schemas

DOC = '''"""The spec's types.

They check no bounds and ignore unknown fields, so that an older program can read what a newer one
wrote. `warmrun_api.validators` is the strict side.
"""
'''


class ModelSchemas(Schemas):
    def primitive(self, name: str) -> Schema:
        return {key: value for key, value in super().primitive(name).items() if key == "type"}

    def scalar(self, scalar: Scalar) -> Schema:
        return {key: value for key, value in super().scalar(scalar).items() if key != "not"}

    def bounds(self, bounded: Bounds) -> Schema:
        return {}

    def field(self, field: Field) -> Schema:
        unbounded = {"min_items": None, "max_items": None, "keys": None, "const": None}
        return super().field(field.model_copy(update=unbounded | {"default": field.fallback}))

    def object(self, name: str) -> Schema:
        type_ = self.spec.all_types[name]
        schema = super().object(name)
        schema["required"] = [n for n in schema.get("required", ()) if not type_.fields[n].const]
        if not type_.open:
            del schema["additionalProperties"]
        if name in self.spec.resources:
            schema["customBasePath"] = "warmrun_api.base.Resource"
        return schema


def emit(spec: Spec) -> Iterator[Output]:
    yield stamped(f"{API}/models.py", DOC + _models(spec))

    in_resources = resource_types(spec)
    others = [name for name in (*spec.all_types, *spec.all_enums) if name not in in_resources]
    for page, names in (("resources", in_resources), ("types", others)):
        yield render(
            "docs/types.md.j2",
            f"{REFERENCE}/{page}.md",
            spec=spec,
            page=page,
            names=names,
            type_of=type_of,
            bounds_of=bounds_of,
        )


def _models(spec: Spec) -> str:
    source = generate(
        json.dumps({"$defs": ModelSchemas(spec).definitions()}),
        input_file_type=InputFileType.JsonSchema,
        output_model_type=DataModelType.PydanticV2BaseModel,
        target_python_version=PythonVersion.PY_311,
        base_class="warmrun_api.base.Model",
        skip_root_model=True,
        snake_case_field=True,
        capitalise_enum_members=True,
        set_default_enum_member=True,
        strict_nullable=True,
        use_default_kwarg=True,
        use_schema_description=True,
        use_field_description=True,
        use_single_line_docstring=True,
        disable_timestamp=True,
        formatters=[],
    )
    assert isinstance(source, str)
    source = source.replace("from enum import StrEnum", "from warmrun_api.base import Choice")
    source = source.replace("(StrEnum):", "(Choice):")
    return source[source.index("from __future__") :]
