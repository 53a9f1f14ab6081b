"""The spec's resources as CustomResourceDefinitions."""

import re

from codegen.model import Spec
from codegen.model.rules import AtMostOneOf, ExactlyOneOf
from codegen.model.types import Field, Scalar, Type
from codegen.schemas import Schema, Schemas

_OPEN = "x-kubernetes-preserve-unknown-fields"
# A field that is named like one of CEL's reserved words must be escaped.
_RESERVED = re.compile(r"(?<=\.)(function|import|namespace|package)\b")


def definition(spec: Spec, kind: str) -> Schema:
    resource = spec.resources[kind]
    group, version = resource.api_version.split("/")
    schemas = _Structural(spec)
    schema = schemas.object(kind)
    schema["properties"]["metadata"] = {
        "type": "object",
        "properties": {"name": schemas.named(resource.name)},
    }
    for name in ("apiVersion", "kind"):
        del schema["properties"][name]["enum"]  # The API server sees to these itself.
    subresources: Schema = {"status": {}}
    if scale := resource.scale:
        subresources["scale"] = {
            "specReplicasPath": f".{scale.spec}",
            "statusReplicasPath": f".{scale.status}",
            "labelSelectorPath": f".{scale.selector}",
        }
    columns = [
        {"name": title, "type": _type_at(schema, path), "jsonPath": _json_path(path)}
        for title, path in resource.columns.items()
    ]
    age = {"name": "Age", "type": "date", "jsonPath": ".metadata.creationTimestamp"}
    served = {
        "name": version,
        "served": True,
        "storage": True,
        "subresources": subresources,
        "additionalPrinterColumns": [*columns, age],
        "schema": {"openAPIV3Schema": schema},
    }
    names: Schema = {"kind": kind, "plural": resource.plural, "singular": kind.lower()}
    if resource.short_names:
        names["shortNames"] = resource.short_names
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {
            "name": f"{resource.plural}.{group}",
            # Deleting a definition deletes every object of its kind.
            "annotations": {
                "helm.sh/resource-policy": "keep",
                "argocd.argoproj.io/sync-options": "Delete=false,Prune=false",
            },
        },
        "spec": {"group": group, "scope": "Namespaced", "names": names, "versions": [served]},
    }


def _type_at(schema: Schema, path: str) -> str:
    for step in re.findall(r"\[?\w+", path):
        schema = schema["items"] if step.startswith("[") else schema["properties"][step]
    return str(schema.get("type", "string"))


def _json_path(path: str) -> str:
    return "." + re.sub(r"\[(\D\w*)\]", r'[?(@.type=="\1")]', path)


class _Structural(Schemas):
    """Kubernetes' dialect: no references, one type for each value, and rules in CEL."""

    def reference(self, name: str) -> Schema:
        schema = self.enum(name) if name in self.spec.all_enums else self.object(name)
        del schema["description"]  # The field that refers to it has its own.
        return schema

    def primitive(self, name: str) -> Schema:
        return super().primitive(name) | ({_OPEN: True} if name in ("object", "any") else {})

    def scalar(self, scalar: Scalar) -> Schema:
        schema = super().scalar(scalar)
        if scalar.type == "integer-or-string":
            schema["anyOf"] = [{"type": name} for name in schema.pop("type")]
            schema["x-kubernetes-int-or-string"] = True
        return schema

    def field(self, field: Field) -> Schema:
        schema = super().field(field)
        if "const" in schema:
            schema["enum"] = [schema.pop("const")]
        if field.key:
            schema |= {"x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": [field.key]}
        return schema

    def fields(self, type_: Type) -> dict[str, Field]:
        return type_.fields  # A rule can refuse a field only if the schema has it.

    def object(self, name: str) -> Schema:
        schema = super().object(name)
        if schema.pop("additionalProperties"):
            schema[_OPEN] = True
        rules = self.spec.all_types[name].rules
        if any(isinstance(rule, AtMostOneOf | ExactlyOneOf) for rule in rules):
            # Otherwise a server-side apply that sets one alternative would keep the one set by
            # another writer.
            schema["x-kubernetes-map-type"] = "atomic"
        if checks := self.spec.all_types[name].checks:
            schema["x-kubernetes-validations"] = [
                {"rule": _RESERVED.sub(r"__\1__", check.cel), "message": check.message}
                for check in checks
            ]
        return schema
