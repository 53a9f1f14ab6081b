"""Tools' definitions, in the forms that models' APIs take."""

import json
from collections.abc import Callable
from typing import Literal

from warmrun.sdk.references import Reference
from warmrun_api.errors import InvalidRequest
from warmrun_api.exchange import requests
from warmrun_api.exchange.replies import Document
from warmrun_api.exchange.session import Session
from warmrun_api.resources import FUNCTION

ToolFormat = Literal["mcp", "openai", "anthropic"]

_FORMATS: dict[str, Callable[[Document], Document]] = {
    "mcp": lambda tool: tool,
    "openai": lambda tool: {"type": "function", "function": _definition(tool, "parameters")},
    "anthropic": lambda tool: _definition(tool, "input_schema"),
}


def definitions(session: Session, namespace: str, name: str | None, form: str) -> list[Document]:
    if form not in _FORMATS:
        raise InvalidRequest(f"there is no tool format {form!r}. Use {', '.join(_FORMATS)}.")
    if name is None:
        request = requests.list_tools(namespace)
    elif FUNCTION in (reference := Reference.parse(name)).kinds:
        request = requests.list_function_tools(namespace, reference.name)
    else:
        raise InvalidRequest(f"only a Function lists its tools, and {name} is none")
    return [_FORMATS[form](tool) for tool in session.fetch(request)["items"]]


def outline(tool: Document) -> str:
    """For people: its parameters, of which `?` marks the optional, and what it does."""
    schema = tool["inputSchema"]
    parameters = (
        f"{name}{'' if name in schema.get('required', ()) else '?'}: {_type_of(field)}"
        for name, field in schema["properties"].items()
    )
    summary = tool["description"].partition("\n")[0]
    return f"{tool['name']}({', '.join(parameters)})" + (f"\n  {summary}" if summary else "")


def _type_of(schema: Document) -> str:
    match schema:
        case {"$ref": str(reference)}:
            return reference.rpartition("/")[2]
        case {"enum": values}:
            return " | ".join(json.dumps(value, ensure_ascii=False) for value in values)
        case {"anyOf": choices} | {"oneOf": choices} | {"allOf": choices}:
            return " | ".join(map(_type_of, choices))
        case {"type": "array", "items": dict(items)}:
            return f"[{_type_of(items)}]"
    return str(schema.get("type", "any"))


def _definition(tool: Document, schema_key: str) -> Document:
    return {
        "name": tool["name"],
        "description": tool["description"],
        schema_key: tool["inputSchema"],
    }
