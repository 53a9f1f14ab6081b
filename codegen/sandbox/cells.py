"""The interpreter's own side: runs each piece of code as a notebook runs a cell."""

import ast
import asyncio
import builtins
import gc
import importlib
import inspect
import io
import json
import linecache
import os
import signal
import site
import socket
import sys
import traceback
import types
from contextlib import suppress
from pathlib import Path
from typing import Any

from . import environment, facts
from .calls import Message
from .output import Clip
from .results import Results

_FLAGS = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
_SPAWNING = {"subprocess.Popen", "os.system", "os.exec", "os.posix_spawn", "os.fork", "os.forkpty"}
_CHANGING = {
    f"os.{name}"
    for name in ("remove", "rename", "mkdir", "rmdir", "chmod", "truncate", "link", "symlink")
} | {"open", "shutil.rmtree"}


def leave_worker(channel: int) -> None:
    """Makes a fork of the worker look like a Python that has just started in the sandbox."""
    # The worker's objects must never be finalized here: they would close others' descriptors.
    gc.freeze()
    for descriptor in [int(each.name) for each in Path("/dev/fd").iterdir()]:
        if descriptor > 2 and descriptor != channel:
            with suppress(OSError):
                os.close(descriptor)
    sys.stdout = sys.__stdout__ = _unbuffered(1, "strict")  # type: ignore[misc]
    sys.stderr = sys.__stderr__ = _unbuffered(2, "backslashreplace")  # type: ignore[misc]
    asyncio._set_running_loop(None)
    sys.set_asyncgen_hooks(None, None)
    if tempfile := sys.modules.get("tempfile"):
        tempfile.tempdir = None  # type: ignore[attr-defined]
    if logging := sys.modules.get("logging"):
        logging.lastResort.setLevel(logging.WARNING)
    sys.meta_path[:] = [each for each in sys.meta_path if "warmrun_worker" not in each.__module__]
    if environment.HAS_OWN_PACKAGES:
        # The worker may have come from the server's Python, and so have its packages.
        standard = Path(os.__file__).parent
        own = (standard.with_name(f"{standard.name.replace('.', '')}.zip"), standard)
        sys.path[:] = ["", *map(str, (*own, standard / "lib-dynload"))]
        site.addsitedir(str(environment.SITE))


def _unbuffered(descriptor: int, errors: str) -> io.TextIOWrapper:
    raw = io.FileIO(descriptor, "w", closefd=False)
    return io.TextIOWrapper(raw, "utf-8", errors, write_through=True)


def serve(descriptor: int) -> None:
    channel = socket.socket(fileno=descriptor)
    channel.set_inheritable(False)
    module = sys.modules["__main__"] = types.ModuleType("__main__")
    sys.path[0], sys.argv = str(environment.FILES), [""]
    # Files here change faster than the times by which cached bytecode is checked.
    sys.dont_write_bytecode = True
    os.environ.setdefault("MPLBACKEND", "agg")
    sys.addaudithook(_before_changes)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    notebook, process = Notebook(vars(module), channel), os.getpid()
    for number, line in enumerate(channel.makefile("rb"), 1):
        outcome = notebook.run(json.loads(line), f"<code {number}>")
        for stream in (sys.stdout, sys.stderr):
            with suppress(Exception):
                stream.flush()
        if os.getpid() != process:
            os._exit(0)  # The code forked, and only one of the two may answer.
        limit = facts.SANDBOX_OUTPUT_BYTES // 4
        texts = {
            key: Clip(limit, text.encode(errors="replace")).text() for key, text in outcome.items()
        }
        for message in (*notebook.results.take(), texts):
            channel.sendall(json.dumps(message).encode() + b"\n")


_making_ready = False


def _before_changes(event: str, arguments: tuple[Any, ...]) -> None:
    """Until the packages are the sandbox's own, they may be a link to the server's cache."""
    global _making_ready
    if event not in _CHANGING and event not in _SPAWNING:
        return
    if _making_ready or environment.is_ready():
        return
    if event == "open" and not arguments[2] & (os.O_WRONLY | os.O_RDWR):
        return
    paths = (each for each in arguments if isinstance(each, str | bytes | os.PathLike))
    if event in _SPAWNING or any(map(environment.is_package_file, paths)):
        _making_ready = True
        try:
            environment.make_ready()
        finally:
            _making_ready = False


class Notebook:
    def __init__(self, variables: dict[str, Any], channel: socket.socket) -> None:
        self._variables = variables
        self._channel = channel
        # It runs only during a cell that awaits, so other cells may call `asyncio.run`.
        self._loop = asyncio.new_event_loop()
        asyncio.set_event_loop(self._loop)
        self.results = Results()
        vars(builtins)["display"] = self.results.display

    def run(self, request: Message, name: str) -> dict[str, str]:
        code = request["code"]
        linecache.cache[name] = (len(code), None, code.splitlines(keepends=True), name)
        importlib.invalidate_caches()
        self.results.wanted = request["results"]
        try:
            try:
                signal.signal(signal.SIGINT, signal.default_int_handler)
                self._channel.sendall(b"\n")
                return self._show(code, name)
            finally:
                signal.signal(signal.SIGINT, signal.SIG_IGN)
        except BaseException as error:
            if isinstance(error, SystemExit) and not error.code:
                return {}
            return {"error": _users_traceback(error)}

    def _show(self, code: str, name: str) -> dict[str, str]:
        try:
            value = self._evaluate(code, name)
            if value is None:
                return {}
            self.results.add_rich(value)
            return {"value": repr(value)}
        finally:
            # Drawing could outlast the time that interrupted code has to stop.
            if not isinstance(sys.exception(), KeyboardInterrupt):
                self.results.add_figures()

    def _evaluate(self, code: str, name: str) -> object:
        """Returns the value of a last expression."""
        tree = None
        with suppress(SyntaxError):
            tree = compile(code, name, "exec", ast.PyCF_ONLY_AST | _FLAGS)
        if tree is None:
            from . import magics

            tree = magics.parse(code, name)
        assert isinstance(tree, ast.Module)
        last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
        if tree.body:
            self._execute(compile(tree, name, "exec", _FLAGS))
        if isinstance(last, ast.Expr):
            return self._execute(compile(ast.Expression(last.value), name, "eval", _FLAGS))
        return None

    def _execute(self, code: types.CodeType) -> object:
        value = eval(code, self._variables)
        if not code.co_flags & inspect.CO_COROUTINE:
            return value
        if self._loop.is_closed():
            self._loop = asyncio.new_event_loop()
        asyncio.set_event_loop(self._loop)
        task = self._loop.create_task(value)
        try:
            return self._loop.run_until_complete(task)
        finally:
            # After an interrupt, the rest of the cell must not run during a later one.
            if task.cancel():
                self._loop.run_until_complete(asyncio.wait([task]))


def _users_traceback(error: BaseException) -> str:
    report = traceback.TracebackException.from_exception(error)
    frames = list(report.stack)
    first = next((n for n, each in enumerate(frames) if each.filename.startswith("<code ")), None)
    if first is None and isinstance(error, SyntaxError):
        first = len(frames)
    ours = str(environment.BUNDLE)
    report.stack[:] = [each for each in frames[first:] if not each.filename.startswith(ours)]
    return "".join(report.format())
