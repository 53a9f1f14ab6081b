"""What a user's module takes from `warmrun` to mark its functions."""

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
# The attribute of a batched function that holds its `max_size`.
BATCH_ATTRIBUTE = "__warmrun_batch__"

after_fork_hooks: list[Callable[[], Any]] = []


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
        function = _markable(function, "tool", "name='refund'")
        given = {key: value for key, value in hints.items() if value is not None}
        options = ToolOptions(name or getattr(function, "__name__", ""), description, given)
        setattr(function, TOOL_ATTRIBUTE, options)
        return function

    return mark if function is None else mark(function)


@overload
def batched(function: Function, /) -> Function: ...


@overload
def batched(*, max_size: int = 32) -> Callable[[Function], Function]: ...


def batched(function: Any = None, /, *, max_size: int = 32) -> Any:
    """Marks a function that takes a list of inputs, and returns a list of as many outputs.

    Each caller still sends one input. An exception in the list fails only its own call.
    """
    if type(max_size) is not int or max_size < 1:
        raise ValueError(f"max_size must be a whole number of at least 1, not {max_size!r}")

    def mark(function: Any) -> Any:
        function = _markable(function, "batched", "max_size=32")
        setattr(function, BATCH_ATTRIBUTE, max_size)
        return function

    return mark if function is None else mark(function)


def after_fork(function: Function, /) -> Function:
    """Runs a function once in each new worker, after the import and before the first call.

    With `--preload`, this is the place for threads and connections, which do not survive a fork.
    """
    if not callable(function):
        raise TypeError(f"warmrun.after_fork goes on a function, not on {function!r}")
    after_fork_hooks.append(function)
    return function


def _markable(function: Any, decorator: str, example: str) -> Any:
    if not callable(function) or isinstance(function, type):
        raise TypeError(
            f"warmrun.{decorator} goes on a function, not on {function!r}. "
            f"Its options are keywords, as in @warmrun.{decorator}({example})"
        )
    if hasattr(function, "__self__"):  # A method takes no attribute.
        return functools.update_wrapper(functools.partial(function), function)
    return function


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
