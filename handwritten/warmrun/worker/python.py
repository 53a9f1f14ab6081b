"""Loads a Python handler, named `module.function`."""

import inspect
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

from .call import Call
from .context import Context
from .failures import LoadError, summary, users_traceback
from .handler import Handler, listing, missing_file
from .launch import Launch
from .modules import import_handler_module
from .values import decode


def load(launch: Launch, scratch: str) -> Handler:
    module_name, _, name = launch.handler.replace("/", ".").rpartition(".")
    root = Path.cwd()
    file = _find_file(root, module_name)
    try:
        module = import_handler_module(root, module_name, file)
    except BaseException as error:
        # The cause comes first, as a Run's status may hold only the start.
        limit = launch.contract.error_text_chars // 2
        cause = f"importing {file.relative_to(root)} raised {summary(error)}"
        raise LoadError(f"{cause[: limit - 1]}\n{users_traceback(error, limit)}") from None
    function = getattr(module, name, None)
    if not callable(function):
        raise LoadError(
            f"{file.relative_to(root)} has no function {name!r}. "
            f"Its functions: {listing(_functions_of(module))}"
        )
    arity = _arity(function, name)

    def invoke(call: Call) -> Any:
        event = decode(call.body)
        call.body = b""  # A large one would stay in memory beside the output.
        if arity == 2:
            return function(event, Context(call, launch.about))
        return function(event) if arity else function()

    return Handler(invoke, _is_async(function) or _is_async(type(function).__call__))


def _find_file(root: Path, module_name: str) -> Path:
    stem = module_name.replace(".", "/")
    for candidate in (f"{stem}/__init__.py", f"{stem}.py", f"src/{stem}.py", f"{module_name}.py"):
        if (file := root / candidate).is_file():
            return file
    raise missing_file(root, f"{stem}.py")


def _functions_of(module: ModuleType) -> list[str]:
    return [
        name
        for name, value in vars(module).items()
        if callable(value) and getattr(value, "__module__", None) == module.__name__
    ]


def _is_async(function: Any) -> bool:
    return inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function)


def _arity(function: Callable[..., Any], name: str) -> int:
    """How many of `event` and `context` to pass."""
    try:
        signature = inspect.signature(function)
    except ValueError:  # Some functions written in C do not say.
        return 1
    second = list(signature.parameters.values())[1:2]
    # `def handler(event, retries=3)` does not ask for a context.
    declines = any(p.default is not p.empty and p.name not in ("context", "ctx") for p in second)
    for count in (1, 0) if declines else (2, 1, 0):
        try:
            signature.bind(*[None] * count)
        except TypeError:
            continue
        return count
    raise LoadError(f"{name}{signature} must take (event) or (event, context)")
