"""The HTTP contract as OpenAPI: a file for people and tools, and a copy that the gateway serves."""

import json
from collections.abc import Iterator
from typing import Any

import yaml

from codegen.model import Spec
from codegen.model.http import Body
from codegen.model.types import Field
from codegen.naming import pascal
from codegen.operations import Argument, Operation, operations
from codegen.prose import types_under
from codegen.rendering import API, Output, as_json, stamped
from codegen.schemas import Schema, Schemas

JSON = "application/json"


class OpenApiSchemas(Schemas):
    def primitive(self, name: str) -> Schema:
        # Code generators take an object that says nothing about its fields to have none.
        return super().primitive(name) | (
            {"additionalProperties": True} if name == "object" else {}
        )

    def object(self, name: str) -> Schema:
        schema = super().object(name)
        if resource := self.spec.resources.get(name):
            properties = schema["properties"]
            properties["metadata"]["properties"] = {"name": self.named(resource.name)}
            properties["status"]["readOnly"] = True
        return schema


class InputSchemas(OpenApiSchemas):
    """For request bodies. Code generators make a field with a default required, which is true only
    of replies. So a type that has defaults gets a twin without them, such as `FunctionInput`.
    """

    def has_defaults(self, name: str) -> bool:
        types = filter(None, map(self.spec.all_types.get, types_under(self.spec, [name])))
        return any(field.default is not None for each in types for field in each.fields.values())

    def reference(self, name: str) -> Schema:
        return super().reference(f"{name}Input" if self.has_defaults(name) else name)

    def field(self, field: Field) -> Schema:
        schema = super().field(field)
        if default := schema.pop("default", None):
            schema["description"] += f" {json.dumps(default)} if unset."
        return schema


def emit(spec: Spec) -> Iterator[Output]:
    # Through JSON, so that YAML writes no anchors for the parts that are shared.
    document = json.loads(json.dumps(OpenApi(spec).document()))
    yield stamped("generated/openapi.yaml", yaml.safe_dump(document, sort_keys=False, width=100))
    yield as_json(f"{API}/openapi.json", document)


class OpenApi:
    def __init__(self, spec: Spec) -> None:
        self.spec = spec
        self.schemas = OpenApiSchemas(spec, "#/components/schemas/")
        self.inputs = InputSchemas(spec, self.schemas.prefix)
        self.operations = operations(spec)

    def document(self) -> dict[str, Any]:
        info = self.spec.info
        paths: dict[str, dict[str, Any]] = {}
        for operation in self.operations:
            route = operation.route
            for index, path in enumerate(operation.paths):
                name = f"{operation.name}Alias{index}" if index else operation.name
                paths.setdefault(path, {})[route.method.lower()] = self.operation(name, operation)
        return {
            "openapi": "3.1.0",
            "info": {"title": info.title, "version": info.version, "description": info.doc},
            "servers": [{"url": "/", "description": "The gateway that serves this document."}],
            "security": [{"bearer": []}],
            "paths": paths,
            "components": {
                "securitySchemes": {"bearer": {"type": "http", "scheme": "bearer"}},
                "parameters": {
                    argument.name: _parameter(argument)
                    for operation in self.operations
                    for argument in operation.arguments
                },
                "schemas": self.used_schemas(),
            },
        }

    def used_schemas(self) -> dict[str, Schema]:
        routes = self.spec.http.routes.values()
        replies = [name for route in routes for name in (route.reply, route.stream) if name]
        bodies = types_under(self.spec, [route.body.type for route in routes if route.body])
        twinned = list(filter(self.inputs.has_defaults, bodies))
        plain = types_under(self.spec, [*replies, "Problem"])
        plain += [name for name in bodies if name not in twinned]
        definitions = self.schemas.definitions()
        twins = {f"{name}Input": self.inputs.object(name) for name in twinned}
        return {name: definitions[name] for name in plain} | twins

    def operation(self, name: str, operation: Operation) -> dict[str, Any]:
        route = operation.route
        described: dict[str, Any] = {
            "operationId": name,
            "tags": [route.group],
            "summary": route.doc.partition(". ")[0].removesuffix("."),
            "description": route.doc,
            "parameters": [
                {"$ref": f"#/components/parameters/{each.name}"} for each in operation.arguments
            ],
        }
        if route.public:
            described["security"] = []
        if route.body:
            described["requestBody"] = {
                "description": f"At most {route.body.max_bytes} bytes.",
                "required": route.body.required,
                "content": {JSON: self.body(route.body)},
            }
        responses = {str(route.status): self.success(operation), **self.failures(operation)}
        return described | {"responses": responses}

    def body(self, body: Body) -> dict[str, Any]:
        media: dict[str, Any] = {"schema": self.inputs.named(body.type)}
        if body.example is not None:
            media["example"] = body.example
        elif resource := self.spec.resources.get(body.type):
            media["example"] = {
                "apiVersion": resource.api_version,
                "kind": body.type,
                "metadata": {"name": self.spec.scalars[resource.name].example},
                "spec": resource.example,
            }
        return media

    def success(self, operation: Operation) -> dict[str, Any]:
        route = operation.route
        content: dict[str, Any] = {}
        if route.reply:
            media_type = "text/plain" if route.reply == "string" else JSON
            content[media_type] = {"schema": self.schemas.named(route.reply)}
        if route.stream:
            # OpenAPI 3.1 has no word for the schema of each line. 3.2 calls it `itemSchema`.
            # Beside a JSON reply, the empty enum says that a stream is no JSON value. Typed clients
            # then give the reply's own type, and not a union with `unknown`.
            whole: Schema = {"enum": []} if route.reply else {"type": "string"}
            lines = {"schema": whole, "x-itemSchema": self.schemas.named(route.stream)}
            content |= dict.fromkeys(operation.stream_types, lines)
        headers = {
            header.wire: {
                "description": header.doc,
                "required": True,
                "schema": self.schemas.named(header.type)
                | ({} if header.const is None else {"const": header.const}),
            }
            for header in operation.headers.values()
        }
        parts = {"headers": headers, "content": content, "links": dict(self.links(operation))}
        return {"description": "Success."} | {key: part for key, part in parts.items() if part}

    def links(self, source: Operation) -> Iterator[tuple[str, dict[str, Any]]]:
        """Links from a route that creates or lists objects to each route that takes their names."""
        route = source.route
        values = {name: f"$request.path.{name}" for name in route.path_parameters}
        if route.method == "POST" and route.reply in self.spec.resources:
            prefix = route.path + "/{name}"
            values["name"] = "$response.body#/metadata/name"
        elif route.method == "GET" and "name" not in values:
            prefix = route.path + "/{name}"
            values["name"] = "$response.body#/items/0/metadata/name"
        elif route.method == "PUT":
            prefix = route.path
        else:
            return
        for target in self.operations:
            if target.route.path.startswith(prefix) and target is not source:
                yield pascal(target.name), {"operationId": target.name, "parameters": values}

    def failures(self, operation: Operation) -> dict[str, Any]:
        by_status: dict[int, list[str]] = {}
        for code in operation.errors:
            by_status.setdefault(self.spec.errors[code].status, []).append(code)
        return {str(status): self.failure(by_status[status]) for status in sorted(by_status)}

    def failure(self, codes: list[str]) -> dict[str, Any]:
        schema = self.schemas.named("Problem") | {"properties": {"code": {"enum": codes}}}
        return {
            "description": " ".join(f"{code}: {self.spec.errors[code].doc}" for code in codes),
            "content": {"application/problem+json": {"schema": schema}},
        }


def _parameter(argument: Argument) -> dict[str, Any]:
    example = {"example": argument.example} if argument.example else {}
    return {
        "name": argument.wire,
        "in": argument.location,
        "description": argument.doc,
        "required": argument.location == "path",
        "schema": argument.schema,
        **example,
    }
