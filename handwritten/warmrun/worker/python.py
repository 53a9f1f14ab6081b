"""Loads a Python handler, named `module.function`."""

from pathlib import Path
from types import ModuleType
from typing import Any

from .call import Call, Handler
from .context import Context
from .failures import LoadError, listing, missing_file, summary, users_traceback
from .launch import Launch
from .modules import Project
from .signatures import arity_of, is_async
from .values import decode


def load(launch: Launch, scratch: str) -> Handler:
    module_name, _, name = launch.handler.replace("/", ".").rpartition(".")
    root = Path.cwd()
    file = _find_file(root, module_name)
    project = Project(root, file)
    project.activate()
    try:
        module = project.import_handler_module()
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
    arity = arity_of(function, name)

    def invoke(call: Call) -> Any:
        event = decode(call.body)
        call.body = b""  # A large one would stay in memory beside the output.
        if arity == 2:
            return function(event, Context(call, launch.about))
        return function(event) if arity else function()

    return Handler(invoke, is_async(function))


def _find_file(root: Path, module_name: str) -> Path:
    stem = module_name.replace(".", "/")
    usual = (f"{stem}/__init__.py", f"{stem}.py")
    for candidate in (*usual, *(f"src/{each}" for each in usual), f"{module_name}.py"):
        if (file := root / candidate).is_file():
            return file
    raise missing_file(root, f"{stem}.py")


def _functions_of(module: ModuleType) -> list[str]:
    return [
        name
        for name, value in vars(module).items()
        if callable(value) and getattr(value, "__module__", None) == module.__name__
    ]
