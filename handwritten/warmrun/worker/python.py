"""Loads Python code, and adapts each kind of it to the one shape of a `Handler`."""

import asyncio
import inspect
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

from . import asgi, batches, tools, web, wsgi
from .call import Call, Handler
from .decorators import after_fork_hooks
from .failures import CallError, LoadError, listing, missing_file, summary, users_traceback
from .launch import Launch
from .modules import Project
from .protocol import Form
from .server import event_loop
from .signatures import arity_of, is_async
from .streams import ItemStream
from .values import decode


def prepare(launch: Launch) -> Callable[[], Handler]:
    """Does all that workers can share, and returns what each of them must then do for itself."""
    found = _find_handler(launch)

    def start() -> Handler:
        _run_after_fork_hooks(launch)
        return found if isinstance(found, Handler) else found()

    return start


def _find_handler(launch: Launch) -> Handler | Callable[[], Handler]:
    """A web app becomes a handler only in its worker, where its lifespan runs."""
    module_name, _, name = launch.handler.replace("/", ".").rpartition(".")
    root = Path.cwd()
    file = _find_file(root, module_name)
    module, where = _import(Project(root, file), launch), file.relative_to(root)
    if name == launch.contract.all_tools:
        if found := list(filter(tools.is_tool, vars(module).values())):
            return tools.handler_of(found, launch)
        raise LoadError(f"{where} has no tools. Put @warmrun.tool above each function to serve")
    target = getattr(module, name, None)
    if interface := launch.options.get("interface"):
        if not callable(target):
            raise LoadError(f"{where} has no app {name!r}. Name it with --handler MODULE.NAME")
        adapter = asgi if interface == "asgi" else wsgi
        return partial(adapter.handler_of, web.app_of(target, name, launch))
    if not callable(target):
        functions = listing(_functions_of(module))
        raise LoadError(f"{where} has no function {name!r}. Its functions: {functions}")
    if tools.is_tool(target):
        return tools.handler_of([target], launch)
    if size := batches.size_of(target):
        return _batch_handler(target, name, size, launch)
    return _event_handler(target, name, launch)


def _import(project: Project, launch: Launch) -> ModuleType:
    project.activate()
    try:
        return project.import_handler_module()
    except BaseException as error:
        step = f"importing {project.file.relative_to(project.root)}"
        raise _load_error(step, error, launch) from None


def _run_after_fork_hooks(launch: Launch) -> None:
    for hook in after_fork_hooks:
        try:
            if inspect.iscoroutine(result := hook()):
                loop = event_loop()
                asyncio.set_event_loop(loop)
                loop.run_until_complete(result)
        except BaseException as error:
            step = f"the after_fork hook {getattr(hook, '__name__', hook)}"
            raise _load_error(step, error, launch) from None


def _load_error(step: str, error: BaseException, launch: Launch) -> LoadError:
    # The cause comes first, as a Run's status may hold only the start.
    limit = launch.contract.error_text_chars // 2
    cause = f"{step} raised {summary(error)}"
    return LoadError(f"{cause[: limit - 1]}\n{users_traceback(error, limit)}")


def _event_handler(function: Callable[..., Any], name: str, launch: Launch) -> Handler:
    arity = arity_of(function, name)

    def invoke(call: Call) -> Any:
        event = _event_of(call)
        call.body = b""  # A large one would stay in memory beside the output.
        if arity == 2:
            return function(event, call.context(launch.about))
        return function(event) if arity else function()

    return Handler(invoke, is_async(function))


def _batch_handler(function: Callable[..., Any], name: str, size: int, launch: Launch) -> Handler:
    arity = arity_of(function, name)
    if not arity:
        raise LoadError(f"{name} is batched, so it must take (events) or (events, contexts)")

    def read(call: Call) -> Any:
        if call.stream:
            raise CallError("InvalidRequest", "a batched function takes JSON, and not a stream")
        event, call.body = decode(call.body), b""
        return (event, call.context(launch.about)) if arity == 2 else event

    def with_contexts(pairs: list[Any]) -> Any:
        return function(*map(list, zip(*pairs, strict=True)))

    def invoke(call: Call) -> Any:
        return batches.bind(call, read, with_contexts if arity == 2 else function)()

    return Handler(invoke, is_async(function), batches={"": size}, only_batches=True)


def _event_of(call: Call) -> Any:
    if call.stream is None:
        return decode(call.body)
    if call.envelope.form is Form.ITEMS:
        return ItemStream(call.stream, call.contract.input_bytes)
    return call.stream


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
