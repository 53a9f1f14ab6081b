"""Turns a workload into a program: its folder checked, its interpreter and environment ready."""

import asyncio
import logging
import os
import re
import shutil
import sys
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any

from uv import find_uv_bin

from warmrun.common.masking import Mask
from warmrun.common.tasks import running
from warmrun.contracts.functions import Functions
from warmrun.contracts.runtime_server import FunctionWorkload, Isolator, Progress, TaskWorkload
from warmrun.executor.folders import Trash
from warmrun.executor.homes import FunctionExists, Homes
from warmrun.executor.host import HostCapabilities
from warmrun.executor.isolation.bubblewrap import WORK
from warmrun.executor.isolation.jails import JAIL, Jails
from warmrun.executor.logs.book import LogBook, RunLog
from warmrun.executor.logs.chunks import Origin
from warmrun.executor.python.environments import Environments
from warmrun.executor.python.installer import meets
from warmrun.executor.python.interpreter import Interpreter
from warmrun.executor.scripts import mend_line_ends
from warmrun.executor.shared_caches import SharedCaches
from warmrun.formats.dependencies import WARNING
from warmrun.formats.dependencies.requirements import (
    Requirements,
    find_requirements,
    main_file,
    required_pythons,
    unread_files,
)
from warmrun.formats.git import empty_submodules, lfs_pointers
from warmrun.pool.process.confined import ConfinedProgram
from warmrun.pool.process.templates import Templates
from warmrun.pool.program import HostRequest, Program
from warmrun_api import limits, names
from warmrun_api.errors import Forbidden, InvalidRequest, StartupFailed
from warmrun_api.models import Isolation, Language
from warmrun_api.settings import HostSettings

logger = logging.getLogger(__name__)

Workload = FunctionWorkload | TaskWorkload

_TOOL_DECORATOR = re.compile(rb"\bwarmrun\.tool\b|\bwarmrun import[\s(\w,]*\btool\b")
_INHERITED = (
    "PATH",
    "LANG",
    "LC_ALL",
    "TZ",
    "TMPDIR",
    "SSL_CERT_FILE",
    "SSL_CERT_DIR",
)


def inherited_env(settings: HostSettings) -> dict[str, str]:
    """All that Runs see of the server's environment."""
    names = (*_INHERITED, *settings.pass_env)
    return {"PATH": os.defpath} | {name: os.environ[name] for name in names if name in os.environ}


class Programs:
    def __init__(
        self,
        language: Language,
        workspace_root: Path,
        data_dir: Path,
        settings: HostSettings,
        templates: Templates,
        logs: LogBook,
        function_exists: FunctionExists | None,
        functions: Functions | None = None,
        isolator: Isolator | None = None,
        private: Sequence[Path] = (),
    ) -> None:
        self.python = _interpreter(settings.python) if settings.python else sys.executable
        self._interpreter = Interpreter.at(self.python)
        self._language = language
        self._workspace_root = workspace_root
        self._path = inherited_env(settings)["PATH"]
        self._host = HostCapabilities(settings, data_dir, functions)
        self._trash = Trash(data_dir / "trash")
        self._homes = Homes(data_dir / "homes", self._trash, function_exists)
        self._caches = SharedCaches(
            data_dir / "caches", self._trash, settings.shared_cache_mib << 20
        )
        self._environments = Environments(
            data_dir, self._interpreter, self._path, templates, self._trash
        )
        self._templates = templates
        self._isolator = isolator
        self._jails = Jails(data_dir / "spares", self._interpreter, settings, private, self._trash)
        self._logs = logs

    @asynccontextmanager
    async def tidying(self) -> AsyncIterator[None]:
        """Within it, what Runs leave in the data folder is deleted."""
        self._environments.discard_leftovers()
        async with (
            self._jails.keeping_spares(),
            running(
                self._trash.keep_empty(),
                self._environments.of_runs.discard_after_release(),
                self._collect_garbage(),
            ),
        ):
            yield

    def check(self, workload: Workload) -> Path:
        """Refuses a malformed workload, and returns its folder with links resolved."""
        if not workload.run_uid:
            raise InvalidRequest("the Run's UID is empty")
        module, _, function = workload.handler.rpartition(".")
        wanted = workload.handler or isinstance(workload, FunctionWorkload)
        if wanted and not (function and all(module.replace("/", ".").split("."))):
            raise InvalidRequest(
                f"the handler {workload.handler!r} is not a file's name without its suffix, "
                "a dot, and a function's name, such as app.handler"
            )
        if isinstance(workload, FunctionWorkload) and _isolation_of(workload):
            if self._isolator is None:
                raise InvalidRequest("cannot isolate the Run: its Pod is not a single-use one")
            if shared := sorted(workload.options.keys() & {"preload", "sharedCache"}):
                raise InvalidRequest(f"an isolated Run cannot have {' or '.join(shared)}")
        folder = workload.working_dir.resolve()
        if not folder.is_relative_to(self._workspace_root.resolve()) or not folder.is_dir():
            raise InvalidRequest(f"{workload.working_dir} is not a folder in the workspace")
        return folder

    @asynccontextmanager
    async def prepared(self, workload: Workload, progress: Progress) -> AsyncIterator[Program]:
        """Within it, the Run's log is open, and its home and its environment are kept."""
        folder = self.check(workload)
        warnings: list[str] = []
        async with AsyncExitStack() as stack:
            log = await self._logs.open(_origin_of(workload))
            stack.callback(self._logs.close, workload.run_uid)
            try:
                needs, warnings = await asyncio.to_thread(self._inspect, workload, folder)
                for warning in warnings:
                    log.write("system", f"{WARNING}{warning}\n".encode(errors="replace"))
                isolation = _isolation_of(workload)
                confined = isolation and self._isolator is Isolator.BUBBLEWRAP
                make = self._confined_program if confined else self._program
                program = await make(workload, needs, log, progress, stack)
                if isolation and not isolation.network:
                    # uv then says so at once, and not after its tries have timed out.
                    program = replace(program, env={"UV_OFFLINE": "1", **program.env})
                yield program
            except OSError as error:
                raise InvalidRequest(f"cannot prepare the Run: {error}") from None
            except (InvalidRequest, StartupFailed) as error:
                # First, since they may be the cause, and a status holds only a message's start.
                told = "".join(f"{WARNING}{warning}\n" for warning in warnings)
                raise type(error)(told + error.detail) from None

    def _inspect(self, workload: Workload, folder: Path) -> tuple[Requirements | None, list[str]]:
        """What the source needs installed, and what its author should know."""
        # What an isolated Run has written is not for the server to read.
        files = [] if (folder / JAIL).exists() else list(folder.rglob("*"))
        warnings = [*empty_submodules(folder), *lfs_pointers(folder, files)]
        entrypoint = workload.entrypoint if isinstance(workload, TaskWorkload) else ""
        main = main_file(folder, workload.handler, entrypoint)
        if self._language is Language.BASH:
            mend_line_ends(folder, main)
            return None, warnings
        needs = find_requirements(folder, main, workload.env)
        if needs and _may_have_tools(workload.handler, main):
            needs = replace(needs, implied=("pydantic",))
        if needs and _isolation_of(workload):
            needs = replace(needs, wheels_only=True)
        warnings += unread_files(folder, main, needs)
        warnings += [
            f"{file} requires Python {wanted}, but this runs on {self._interpreter.version}. "
            "KRT_PYTHON on the server names another interpreter."
            for file, wanted in required_pythons(folder, main).items()
            if not meets(self._interpreter, wanted)
        ]
        return needs, warnings

    async def _program(
        self,
        workload: Workload,
        needs: Requirements | None,
        log: RunLog,
        progress: Progress,
        stack: AsyncExitStack,
    ) -> Program:
        folder, function = self.check(workload), _function_of(workload)
        env = await stack.enter_async_context(self._homes.using(workload.namespace, function))
        if isinstance(workload, FunctionWorkload) and workload.options.get("sharedCache"):
            env["XDG_CACHE_HOME"] = str(stack.enter_context(self._caches.using(workload.namespace)))
        # With links, Runs that share a home would share the files that they install with uv.
        env |= {"PYTHONUNBUFFERED": "1", "PWD": str(folder), "UV_LINK_MODE": "copy"}
        python, overlay, programs = self.python, "", [self._path]
        if needs:
            copy = self._environments.copy(workload, needs, log, progress)
            env["VIRTUAL_ENV"] = venv = str(await stack.enter_async_context(copy))
            python = f"{venv}/bin/python"
        elif self._language is Language.PYTHON or self._is_on_path():
            overlay = str(await stack.enter_async_context(self._environments.overlay(workload)))
            env["VIRTUAL_ENV"] = overlay
            if self._language is Language.PYTHON:
                programs.insert(0, str(Path(python).parent))
        if workload.handler == names.SANDBOX_HANDLER:
            # It sets its own `sys.path`, so the running template serves, and no Python starts.
            python, overlay = self.python, env.get("VIRTUAL_ENV", "")
            env[names.UV_VARIABLE] = find_uv_bin()
        if "VIRTUAL_ENV" in env:
            env["PATH"] = os.pathsep.join([f"{env['VIRTUAL_ENV']}/bin", *programs])
        self._templates.hold(python)
        stack.callback(self._templates.release, python)
        return Program(
            directory=folder,
            python=python,
            overlay=overlay,
            env=env | dict(workload.env),
            **self._essentials(workload, log),
        )

    async def _confined_program(
        self,
        workload: Workload,
        needs: Requirements | None,
        log: RunLog,
        progress: Progress,
        stack: AsyncExitStack,
    ) -> Program:
        isolation = _isolation_of(workload) or Isolation()
        lent = self._environments.lend(workload, needs, log, progress) if needs else nullcontext()
        packages = await stack.enter_async_context(lent)
        jail = self._jails.using(self.check(workload), packages, isolation.network, log)
        return ConfinedProgram(
            directory=WORK,
            confinement=await stack.enter_async_context(jail),
            env={"PWD": str(WORK), **workload.env},
            **self._essentials(workload, log),
        )

    def _essentials(self, workload: Workload, log: RunLog) -> dict[str, Any]:
        """The fields of a program that do not depend on where it runs."""
        return {
            "handler": workload.handler,
            "language": self._language,
            "about": {
                "namespace": workload.namespace,
                "function_name": _function_of(workload),
                "run_name": workload.run_name,
                "run_uid": workload.run_uid,
            },
            "log": log.write,
            "mask": log.origin.mask,
            "host": _no_host if _isolation_of(workload) else self._host.answer,
        }

    def _is_on_path(self) -> bool:
        """Whether a Bash script's `python3`, and so its `pip`, is that of Python Runs."""
        found = shutil.which("python3", path=self._path)
        return found is not None and Path(found).parent == Path(self.python).parent

    async def _collect_garbage(self) -> None:
        jobs = (
            self._homes.collect,
            self._jails.discard_old_spares,
            self._caches.collect,
            self._environments.of_runs.discard_orphans,
            self._environments.trim_downloads,
            self._host.expire_uploads,
        )
        while True:
            for job in jobs:
                try:
                    await job()
                except Exception:
                    logger.exception("Cannot clean up the data folder")
            await asyncio.sleep(limits.CLEANUP_SECONDS)


def _interpreter(name: str) -> str:
    if found := shutil.which(name):
        return str(Path(found).absolute())
    raise ValueError(f"KRT_PYTHON is {name!r}, and there is no such program")


def _isolation_of(workload: Workload) -> Isolation | None:
    asked = workload.options.get("isolation") if isinstance(workload, FunctionWorkload) else None
    return None if asked is None else Isolation.model_validate(asked)


async def _no_host(request: HostRequest) -> None:
    raise Forbidden(f"an isolated Run has no host capability, so not {request.capability}")


def _may_have_tools(handler: str, main: Path | None) -> bool:
    if handler.endswith(f".{names.ALL_TOOLS}"):
        return True
    return bool(handler and main and main.is_file() and _TOOL_DECORATOR.search(main.read_bytes()))


def _origin_of(workload: Workload) -> Origin:
    return Origin(
        workload.run_uid,
        workload.run_name,
        workload.namespace,
        _function_of(workload),
        workload.revision if isinstance(workload, FunctionWorkload) else "",
        Mask(workload.env.get(name, "") for name in workload.secret_variables),
    )


def _function_of(workload: Workload) -> str:
    return workload.function_name if isinstance(workload, FunctionWorkload) else ""
