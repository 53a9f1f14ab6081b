"""The tools that the suite asks for. Deployed as the Function `test`, they have its names."""

import json
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Annotated

from pydantic import Field

import warmrun

IMAGE = warmrun.Image(b"pixels")
NOTE = {"uri": "test://note", "mimeType": "text/plain", "text": "a note"}
RESOURCE = {"type": "resource", "resource": NOTE}


@warmrun.tool
def simple_text() -> str:
    """Returns text."""
    return "Some text."


@warmrun.tool
def image_content() -> warmrun.Image:
    """Returns a picture."""
    return IMAGE


@warmrun.tool
def audio_content():
    """Returns a sound."""
    return {"type": "audio", "data": "UklGRg==", "mimeType": "audio/wav"}


@warmrun.tool
def embedded_resource():
    """Returns a resource."""
    return RESOURCE


@warmrun.tool
def multiple_content_types():
    """Returns one of each."""
    return ["Some text.", IMAGE, RESOURCE]


@warmrun.tool
def error_handling() -> None:
    """Fails."""
    raise ValueError("as asked")


@warmrun.tool
def tool_with_progress() -> Iterator[int]:
    """Reports three steps."""
    yield from range(3)


@warmrun.tool
def logging_tool() -> None:
    """Prints, which must not reach the client."""
    print("a line for the logs")


@warmrun.tool
def streaming_elicitation() -> Iterator[str]:
    """Streams, and asks the client nothing."""
    yield "working"


@warmrun.tool
def custom_headers(region: Annotated[str, Field(json_schema_extra={"x-mcp-header": "Region"})]):
    """Has an argument that clients copy to a header."""
    return region


@warmrun.tool
def json_schema():
    """Has a schema with keywords at its root that no signature gives."""


# The worker runs its own copy of this package, under another name.
Tool = import_module("..tools", warmrun.tool.__module__).Tool


def _definition(tool, derived=Tool.definition):
    """The scenario checks that a stored schema is listed whole, so we store the one it wants."""
    schema = json.loads(Path(__file__).with_name("schema.json").read_text())
    return derived(tool) | ({"inputSchema": schema} if tool.name == "json_schema" else {})


Tool.definition = _definition
