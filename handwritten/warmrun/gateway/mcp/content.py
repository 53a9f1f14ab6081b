"""A tool's definition and result, in the shapes that MCP clients of every revision take."""

import base64
from typing import Annotated, Any

from mcp import types
from pydantic import Field, TypeAdapter
from pydantic_core import from_json, to_json

from warmrun.common.tool_errors import explain
from warmrun.store.interface import Document
from warmrun_api.errors import InvalidOutput, WarmrunError

Media = types.ImageContent | types.AudioContent | types.EmbeddedResource

_MEDIA: TypeAdapter[Media] = TypeAdapter(Annotated[Media, Field(discriminator="type")])
_MEDIA_TYPES = ("image", "audio", "resource")
# Before 2026-07-28, structured content must be an object. Any other value goes under this key.
_WRAPPER = "result"


def definition(tool: Document) -> types.Tool:
    annotations = tool.get("annotations")
    return types.Tool(
        name=tool["name"],
        title=annotations and annotations.get("title"),
        description=tool["description"],
        input_schema=tool["inputSchema"],
        output_schema=_output_schema(tool),
        annotations=annotations,
    )


def parse(output: bytes) -> Any:
    """With the SDK's own parser, so that what it could not send is found here."""
    try:
        return from_json(output)
    except ValueError as error:
        raise InvalidOutput(f"MCP cannot carry the result: {error}") from None


def result(tool: Document, value: Any) -> types.CallToolResult:
    """For a generator, `value` is the list of its items."""
    media: list[Media] = []
    rest = _without_media(value, media)
    blocks: list[types.ContentBlock]
    if not media:
        blocks = [_text_block(value)]
    elif parts := _as_parts(value):
        blocks = parts
    else:
        blocks = [_text_block(rest), *media]
    if _output_schema(tool):
        structured = value if _is_object(tool) and isinstance(value, dict) else {_WRAPPER: value}
    elif isinstance(value, dict) and not media:
        structured = value
    else:
        return types.CallToolResult(content=blocks)
    return types.CallToolResult(content=blocks, structured_content=structured)


def failure(error: WarmrunError) -> types.CallToolResult:
    # A handler's message may hold half of a surrogate pair, which the SDK cannot send.
    text = explain(error).encode(errors="replace").decode()
    return types.CallToolResult(content=[_text_block(text)], is_error=True)


def summary(item: Any) -> str:
    """One item of a generator, as a message of progress."""
    return _text(_without_media(item, []))


def _output_schema(tool: Document) -> Document | None:
    schema: Document | None = tool.get("outputSchema")
    # Structured content would repeat a picture as base64, which clients show to the model.
    if not schema or _describes_media(schema):
        return None
    if _is_object(tool):
        return schema
    inner = {key: part for key, part in schema.items() if key != "$defs"}
    if tool.get("streams"):
        inner = {"type": "array", "items": inner}
    # References start from the root, so their targets stay there.
    shared = {"$defs": schema["$defs"]} if "$defs" in schema else {}
    return {"type": "object", "properties": {_WRAPPER: inner}, "required": [_WRAPPER], **shared}


def _is_object(tool: Document) -> bool:
    return tool["outputSchema"].get("type") == "object" and not tool.get("streams")


def _describes_media(schema: Any) -> bool:
    match schema:
        case {"properties": {"type": {"const": kind}, "mimeType": _}} if kind in _MEDIA_TYPES:
            return True
        case dict():
            return any(map(_describes_media, schema.values()))
        case list():
            return any(map(_describes_media, schema))
    return False


def _as_media(value: Any) -> Media | None:
    if not isinstance(value, dict) or value.get("type") not in _MEDIA_TYPES:
        return None
    try:
        block = _MEDIA.validate_python(value, by_name=False)
        if not isinstance(block, types.EmbeddedResource):
            base64.b64decode(block.data, validate=True)
    except ValueError:
        return None  # It is data that only looks like media.
    return block


def _as_parts(value: Any) -> list[types.ContentBlock] | None:
    """Media alone, or in a list with texts, are content as they stand."""
    parts: list[types.ContentBlock] = []
    for each in value if isinstance(value, list) else [value]:
        part = _text_block(each) if isinstance(each, str) else _as_media(each)
        if part is None:
            return None
        parts.append(part)
    return parts


def _without_media(value: Any, found: list[Media]) -> Any:
    """Moves media to `found`, and leaves a mark such as `[image 1]` in the place of each."""
    if isinstance(value, list):
        return [_without_media(each, found) for each in value]
    if not isinstance(value, dict):
        return value
    if block := _as_media(value):
        found.append(block)
        return f"[{block.type} {len(found)}]"
    return {key: _without_media(each, found) for key, each in value.items()}


def _text_block(value: Any) -> types.TextContent:
    return types.TextContent(text=_text(value))


def _text(value: Any) -> str:
    return value if isinstance(value, str) else to_json(value).decode()
