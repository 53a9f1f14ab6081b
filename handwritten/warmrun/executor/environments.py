"""Python environments: built with uv, one for each set of requirements, and kept for reuse."""

import asyncio
import hashlib
import os
import shutil
from collections import Counter
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from pathlib import Path
from weakref import WeakValueDictionary

from uv import find_uv_bin

from warmrun.contracts.runtime_server import Progress
from warmrun.executor.logs import RunLog
from warmrun.executor.requirements import LOCK_FILE, Requirements
from warmrun.executor.task_process import TaskProcess
from warmrun.formats.durations import describe
from warmrun.pool.process.templates import Templates
from warmrun.pool.program import Program
from warmrun_api import limits
from warmrun_api.errors import InvalidRequest

# Written last, so that an install that was cut short is never used. Touched at each use.
_COMPLETE = ".complete"
# Of the server's variables, uv alone sees those that tell it how to reach an index.
_INDEX_VARIABLES = ("UV_", "SSL_", "HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY", "NETRC")
_CONFIG_VARIABLES = ("HOME", "XDG_CONFIG_HOME")


class Environments:
    def __init__(self, data_dir: Path, python: str, templates: Templates) -> None:
        self._folder = data_dir / "environments"
        self._cache = data_dir / "uv-cache"
        self._python = python
        self._templates = templates
        self._users: Counter[Path] = Counter()
        self._locks: WeakValueDictionary[Path, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def using(
        self,
        requirements: Requirements,
        source: Path,
        env: Mapping[str, str],
        log: RunLog,
        progress: Progress,
    ) -> AsyncIterator[Path]:
        """Gives the environment's folder, installing into it first if need be."""
        folder = self._folder / self._key(requirements, env)
        self._users[folder] += 1
        try:
            async with self._locks.setdefault(folder, asyncio.Lock()):
                if not (folder / _COMPLETE).exists():
                    progress(f"Installing the dependencies in {requirements.file}")
                    installer = self._installer(folder, source, env, log)
                    await self._install(folder, requirements.file, installer)
                (folder / _COMPLETE).touch()
            await self._forget_unused()
            yield folder
        finally:
            self._users -= Counter([folder])

    def _key(self, requirements: Requirements, env: Mapping[str, str]) -> str:
        """A Run's own index settings count, or it could get what another's credentials fetched."""
        interpreter = Path(self._python).resolve()
        index = sorted(item for item in env.items() if item[0].startswith("UV_"))
        facts = (requirements.digest, str(interpreter), interpreter.stat().st_size, index)
        return hashlib.sha256(repr(facts).encode()).hexdigest()[:24]

    def _installer(
        self, folder: Path, source: Path, env: Mapping[str, str], log: RunLog
    ) -> Program:
        inherited = {
            name: value
            for name, value in os.environ.items()
            if name.upper().startswith(_INDEX_VARIABLES) or name in _CONFIG_VARIABLES
        }
        defaults = {"UV_CACHE_DIR": str(self._cache), "UV_SYSTEM_CERTS": "true"}
        fixed = {"UV_PROJECT_ENVIRONMENT": str(folder), "NO_COLOR": "1"}
        return Program(
            directory=source,
            python=self._python,
            env=defaults | inherited | dict(env) | fixed,
            log=lambda _, lines, __: log.write("system", lines),
        )

    async def _install(self, folder: Path, file: str, installer: Program) -> None:
        await _remove(folder)
        for command in _commands(folder, file, self._python):
            # Under the template, so that no install outlives the server.
            process = TaskProcess(self._templates, installer, [find_uv_bin(), *command])
            try:
                if await process.wait(limits.INSTALL_SECONDS) == 0:
                    continue
                reason = process.load_error or process.tail.strip()
            except TimeoutError:
                reason = f"it ran past the limit of {describe(limits.INSTALL_SECONDS)}"
            await _remove(folder)
            raise InvalidRequest(f"cannot install the dependencies in {file}:\n{reason}")

    async def _forget_unused(self) -> None:
        marks = [
            mark for mark in self._folder.glob(f"*/{_COMPLETE}") if mark.parent not in self._users
        ]
        marks.sort(key=lambda mark: mark.stat().st_mtime, reverse=True)
        for mark in marks[limits.UNUSED_ENVIRONMENTS :]:
            async with self._locks.setdefault(mark.parent, asyncio.Lock()):
                if mark.parent not in self._users:
                    mark.unlink(missing_ok=True)
                    await _remove(mark.parent)


def _commands(folder: Path, file: str, python: str) -> list[list[str]]:
    """Nothing is editable: the source goes with its Run, and the environment stays."""
    if file == LOCK_FILE:
        return [["sync", "--no-editable", "--no-dev", "--no-install-project", "--python", python]]
    return [
        ["venv", "--quiet", "--no-project", "--python", python, str(folder)],
        ["pip", "install", "--no-editable", "--python", str(folder), "--requirements", file],
    ]


async def _remove(folder: Path) -> None:
    await asyncio.to_thread(shutil.rmtree, folder, ignore_errors=True)
