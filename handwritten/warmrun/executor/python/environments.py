"""Python environments. One is installed for each set of requirements, and each Run gets a copy."""

import asyncio
import hashlib
import shutil
from collections import Counter
from collections.abc import AsyncIterator, Mapping
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from functools import partial
from pathlib import Path
from weakref import WeakValueDictionary

from warmrun.common.tasks import in_thread
from warmrun.contracts.runtime_server import FunctionWorkload, Progress, Workload
from warmrun.executor.folders import Trash, size_of
from warmrun.executor.logs.book import RunLog
from warmrun.executor.python import venvs
from warmrun.executor.python.installer import Installer, WheelInstaller, server_settings
from warmrun.executor.python.interpreter import Interpreter
from warmrun.executor.python.run_venvs import RunVenvs
from warmrun.formats.dependencies.requirements import Requirements
from warmrun.pool.process.templates import Templates
from warmrun_api import limits
from warmrun_api.names import SANDBOX_HANDLER


class Environments:
    def __init__(
        self,
        data_dir: Path,
        interpreter: Interpreter,
        path: str,
        templates: Templates,
        trash: Trash,
    ) -> None:
        """`path` is the PATH of Runs."""
        self._installed = data_dir / "environments"
        self.of_runs = RunVenvs(data_dir / "venvs", trash)
        self._downloads = data_dir / "uv-cache"
        self._interpreter = interpreter
        self._pip = shutil.which("pip", path=path) or shutil.which("pip3", path=path)
        self._templates = templates
        self._trash = trash
        self._users: Counter[Path] = Counter()
        self._locks: WeakValueDictionary[Path, asyncio.Lock] = WeakValueDictionary()
        self._installs = 0

    def discard_leftovers(self) -> None:
        """At the start: the installs that a killed server began."""
        unfinished = [each for each in self._installed.glob("*") if not _last_use(each)]
        downloads = [*self._downloads.glob(".tmp*"), *self._downloads.glob("builds-*/.tmp*")]
        self._trash.put(*unfinished, *downloads)

    async def trim_downloads(self) -> None:
        too_large = await asyncio.to_thread(size_of, self._downloads) > limits.DOWNLOAD_CACHE_BYTES
        if too_large and not self._installs:
            self._trash.put(self._downloads)

    def overlay(self, workload: Workload) -> AbstractAsyncContextManager[Path]:
        """For a Run with no requirements, which imports the interpreter's packages."""

        async def fill(own: Path) -> None:
            venvs.create_overlay(own, self._interpreter)
            self._redirect_pip(own)

        return self.of_runs.using(workload, repr((self._interpreter, self._pip)), fill)

    @asynccontextmanager
    async def copy(
        self, workload: Workload, requirements: Requirements, log: RunLog, progress: Progress
    ) -> AsyncIterator[Path]:
        """For a Run with requirements, which are installed first if need be."""
        folder = self._installed / await asyncio.to_thread(self._name_of, requirements)

        async def fill(own: Path) -> None:
            await self._ensure(requirements, folder, workload, log, progress)
            is_sandbox = (
                isinstance(workload, FunctionWorkload) and workload.handler == SANDBOX_HANDLER
            )
            link = partial(venvs.link, site=self._interpreter.venv_site)
            await in_thread(link if is_sandbox else venvs.copy, folder, own)
            self._redirect_pip(own)

        self._users[folder] += 1
        try:
            async with self.of_runs.using(workload, repr((folder.name, self._pip)), fill) as own:
                yield own
        finally:
            self._users -= Counter([folder])

    @asynccontextmanager
    async def lend(
        self, workload: Workload, requirements: Requirements, log: RunLog, progress: Progress
    ) -> AsyncIterator[Path]:
        """The installed environment itself, for a Run that cannot write to it."""
        folder = self._installed / await asyncio.to_thread(self._name_of, requirements)
        self._users[folder] += 1
        try:
            await self._ensure(requirements, folder, workload, log, progress)
            yield folder
        finally:
            self._users -= Counter([folder])

    async def _ensure(
        self,
        requirements: Requirements,
        folder: Path,
        workload: Workload,
        log: RunLog,
        progress: Progress,
    ) -> None:
        async with self._locks.setdefault(folder, asyncio.Lock()):
            if not await asyncio.to_thread(venvs.is_intact, folder):
                progress(f"Installing the dependencies in {requirements.name}")
                await self._install(requirements, folder, workload.env, log)
            (folder / venvs.SEAL).touch()
        self._discard_unused()

    def _name_of(self, requirements: Requirements) -> str:
        settings = sorted(item for item in server_settings().items() if item[0].startswith("UV_"))
        # Unpinned sources, such as a Git branch, are installed for each Run. The Run's folder
        # identifies it, even across a restart.
        run = str(requirements.root) if requirements.moving else ""
        python = (self._interpreter.base, self._interpreter.version)
        facts = (requirements.inputs.digest(), requirements.format.name, python, settings, run)
        extras = requirements.implied + (("wheels only",) if requirements.wheels_only else ())
        return hashlib.sha256(repr(facts + extras).encode()).hexdigest()[:24]

    async def _install(
        self, requirements: Requirements, folder: Path, env: Mapping[str, str], log: RunLog
    ) -> None:
        installer = (WheelInstaller if requirements.wheels_only else Installer)(
            requirements, folder, self._interpreter, self._downloads, env, self._templates, log
        )
        self._trash.put(folder)
        self._installs += 1
        try:
            await installer.install()
            await in_thread(venvs.protect_libraries, folder)
            await in_thread(venvs.seal, folder)
        except BaseException:
            self._trash.put(folder)
            raise
        finally:
            self._installs -= 1

    def _redirect_pip(self, folder: Path) -> None:
        if self._pip:
            venvs.redirect_pip(folder, self._interpreter, self._pip)

    def _discard_unused(self) -> None:
        unused = [each for each in self._installed.glob("*") if each not in self._users]
        unused.sort(key=_last_use, reverse=True)
        self._trash.put(*unused[limits.UNUSED_ENVIRONMENTS :])


def _last_use(folder: Path) -> float:
    """Zero for an install that did not finish."""
    seal = folder / venvs.SEAL
    return seal.stat().st_mtime if seal.exists() else 0
