"""Turns a workload into a program: its folder checked, its interpreter and environment ready."""

import asyncio
import os
import shutil
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from urllib.parse import quote

from warmrun.contracts.runtime_server import FunctionWorkload, Progress, TaskWorkload
from warmrun.executor.environments import Environments
from warmrun.executor.host import Host
from warmrun.executor.logs import LogBook
from warmrun.executor.requirements import find_requirements
from warmrun.executor.scripts import mend_line_ends
from warmrun.pool.process.templates import Templates
from warmrun.pool.program import Program
from warmrun_api.errors import InvalidRequest
from warmrun_api.models import Language
from warmrun_api.settings import HostSettings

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
    ) -> None:
        self.python = _interpreter(settings.python) if settings.python else sys.executable
        self._language = language
        self._workspace_root = workspace_root
        self._homes = data_dir / "homes"
        self._path = inherited_env(settings)["PATH"]
        self._host = Host(settings, data_dir)
        self._environments = Environments(data_dir, self.python, templates)
        self._templates = templates
        self._logs = logs

    def check(self, workload: FunctionWorkload | TaskWorkload) -> Path:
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
        folder = workload.working_dir.resolve()
        if not folder.is_relative_to(self._workspace_root.resolve()) or not folder.is_dir():
            raise InvalidRequest(f"{workload.working_dir} is not a folder in the workspace")
        return folder

    @asynccontextmanager
    async def prepared(
        self, workload: FunctionWorkload | TaskWorkload, progress: Progress
    ) -> AsyncIterator[Program]:
        """Within it, the Run's log is open and its environment is kept."""
        folder, python = self.check(workload), self.python
        async with AsyncExitStack() as stack:
            log = self._logs.open(workload.run_uid, workload.run_name)
            stack.callback(self._logs.close, workload.run_uid)
            try:
                env = self._home_of(workload) | {"PYTHONUNBUFFERED": "1", "PWD": str(folder)}
                script = _script_of(workload, folder)
                if self._language is Language.BASH:
                    await asyncio.to_thread(mend_line_ends, folder, script)
                elif needs := await asyncio.to_thread(find_requirements, folder, script):
                    using = self._environments.using(needs, folder, workload.env, log, progress)
                    environment = await stack.enter_async_context(using)
                    python = str(environment / "bin" / "python")
                    env["VIRTUAL_ENV"] = str(environment)
            except OSError as error:
                raise InvalidRequest(f"cannot prepare the Run: {error}") from None
            if self._language is Language.PYTHON:
                env["PATH"] = f"{Path(python).parent}{os.pathsep}{self._path}"
            self._templates.hold(python)
            stack.callback(self._templates.release, python)
            yield Program(
                directory=folder,
                handler=workload.handler,
                language=self._language,
                python=python,
                env=env | dict(workload.env),
                about={
                    "namespace": workload.namespace,
                    "function_name": _function_of(workload),
                    "run_name": workload.run_name,
                    "run_uid": workload.run_uid,
                },
                log=log.write,
                host=self._host.answer,
            )

    def _home_of(self, workload: FunctionWorkload | TaskWorkload) -> dict[str, str]:
        """One for each Function, so it outlives a redeploy. A namespace's other Runs share one."""
        owner = quote(f"{workload.namespace}_{_function_of(workload)}", safe="")
        cache = self._homes / owner / ".cache"
        cache.mkdir(parents=True, exist_ok=True)
        return {"HOME": str(cache.parent), "XDG_CACHE_HOME": str(cache)}


def _interpreter(name: str) -> str:
    if found := shutil.which(name):
        return str(Path(found).absolute())
    raise ValueError(f"KRT_PYTHON is {name!r}, and there is no such program")


def _function_of(workload: FunctionWorkload | TaskWorkload) -> str:
    return workload.function_name if isinstance(workload, FunctionWorkload) else ""


def _script_of(workload: FunctionWorkload | TaskWorkload, folder: Path) -> Path | None:
    """The file that runs first. For a handler, only Python needs to know."""
    if workload.handler or isinstance(workload, FunctionWorkload):
        return folder / f"{workload.handler.rpartition('.')[0].replace('.', '/')}.py"
    return folder / workload.entrypoint if workload.entrypoint else None
