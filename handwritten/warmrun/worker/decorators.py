"""What a user's module takes from `warmrun` to define tools. See docs/tools.md."""

import base64
import functools
import mimetypes
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar, overload

Function = TypeVar("Function", bound=Callable[..., Any])

# The attribute of a tool that holds its `ToolOptions`.
TOOL_ATTRIBUTE = "__warmrun_tool__"


@dataclass(frozen=True, slots=True)
class ToolOptions:
    name: str
    description: str | None
    # As MCP spells them.
    annotations: dict[str, Any]


@overload
def tool(function: Function, /) -> Function: ...


@overload
def tool(
    *,
    name: str | None = None,
    description: str | None = None,
    title: str | None = None,
    read_only: bool | None = None,
    idempotent: bool | None = None,
    destructive: bool | None = None,
    open_world: bool | None = None,
) -> Callable[[Function], Function]: ...


def tool(
    function: Any = None,
    /,
    *,
    name: str | None = None,
    description: str | None = None,
    title: str | None = None,
    read_only: bool | None = None,
    idempotent: bool | None = None,
    destructive: bool | None = None,
    open_world: bool | None = None,
) -> Any:
    """Marks a function as a tool, whose arguments come by name from a JSON object.

    The function itself is unchanged. The flags are hints for agents, and warmrun acts on none.
    """
    hints = {
        "title": title,
        "readOnlyHint": read_only,
        "idempotentHint": idempotent,
        "destructiveHint": destructive,
        "openWorldHint": open_world,
    }

    def mark(function: Any) -> Any:
        if not callable(function) or isinstance(function, type):
            raise TypeError(
                f"warmrun.tool goes on a function, not on {function!r}. "
                "Its options are keywords, as in @warmrun.tool(name='refund')"
            )
        if hasattr(function, "__self__"):  # A method takes no attribute.
            function = functools.update_wrapper(functools.partial(function), function)
        given = {key: value for key, value in hints.items() if value is not None}
        options = ToolOptions(name or getattr(function, "__name__", ""), description, given)
        setattr(function, TOOL_ATTRIBUTE, options)
        return function

    return mark if function is None else mark(function)


class Image(dict[str, str]):
    """A picture for a tool to return: its bytes, or the `Path` of its file.

    In JSON it is MCP's image content: `{"type": "image", "data": BASE64, "mimeType": TYPE}`.
    """

    def __init__(self, content: bytes | Path, mime_type: str | None = None) -> None:
        if isinstance(content, str):
            raise TypeError("an Image takes bytes or a Path, and not a str")
        if isinstance(content, Path):
            mime_type = mime_type or mimetypes.guess_type(content)[0]
            content = content.read_bytes()
        data = base64.b64encode(content).decode()
        super().__init__(type="image", data=data, mimeType=mime_type or "image/png")

    @property
    def data(self) -> bytes:
        return base64.b64decode(self["data"])

    @property
    def mime_type(self) -> str:
        return self["mimeType"]

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> Any:
        """As an argument, it arrives as an `Image` too."""
        from pydantic_core import core_schema as schema

        fields = {
            "type": schema.typed_dict_field(schema.literal_schema(["image"])),
            "data": schema.typed_dict_field(schema.str_schema()),
            "mimeType": schema.typed_dict_field(schema.str_schema()),
        }
        return schema.no_info_after_validator_function(
            lambda image: cls(base64.b64decode(image["data"], validate=True), image["mimeType"]),
            schema.typed_dict_schema(fields),
        )
