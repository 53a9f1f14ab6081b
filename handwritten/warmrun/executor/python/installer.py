"""Installs one set of requirements into a new virtual environment, with uv."""

import asyncio
import os
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from packaging.specifiers import InvalidSpecifier, SpecifierSet
from uv import find_uv_bin

from warmrun.common.tasks import in_thread
from warmrun.executor.logs.book import RunLog
from warmrun.executor.python import venvs
from warmrun.executor.python.borrowing import borrow, installed_in
from warmrun.executor.python.interpreter import Interpreter
from warmrun.executor.task_process import TaskProcess
from warmrun.formats.dependencies.inputs import read_toml, table
from warmrun.formats.dependencies.requirements import UV_LOCK, Format, Requirements
from warmrun.formats.dependencies.wheels import named_packages
from warmrun.formats.durations import describe
from warmrun.pool.process.templates import Templates
from warmrun.pool.program import Program
from warmrun_api import limits
from warmrun_api.errors import InvalidRequest

# Of the server's variables, uv alone sees those that tell it how to reach an index.
_INDEX_VARIABLES = ("UV_", "SSL_", "HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY", "NETRC")
_CONFIG_VARIABLES = ("HOME", "XDG_CONFIG_HOME")
# `uv run` sets this for its own use.
_NO_SETTING = "UV_RUN_RECURSION_DEPTH"
# uv throws a lock's versions away unless it is given the options that the lock was made with.
_LOCK_OPTIONS = {
    "resolution-mode": "resolution",
    "prerelease-mode": "prerelease",
    "fork-strategy": "fork-strategy",
    "exclude-newer": "exclude-newer",
}
_UNREACHABLE = "error sending request"


def server_settings() -> dict[str, str]:
    return {
        name: value
        for name, value in os.environ.items()
        if (name.upper().startswith(_INDEX_VARIABLES) or name in _CONFIG_VARIABLES)
        and name != _NO_SETTING
    }


def meets(interpreter: Interpreter, requires_python: str) -> bool:
    try:
        return SpecifierSet(requires_python).contains(interpreter.version, prereleases=True)
    except InvalidSpecifier:
        # Poetry has a notation of its own, such as ^3.12.
        from poetry.core.constraints.version import Version, parse_constraint

        with suppress(ValueError):
            return parse_constraint(requires_python).allows(Version.parse(interpreter.version))
        return False


class Installer:
    def __init__(
        self,
        requirements: Requirements,
        folder: Path,
        interpreter: Interpreter,
        cache: Path,
        env: Mapping[str, str],
        templates: Templates,
        log: RunLog,
    ) -> None:
        self._requirements = requirements
        self._folder = folder
        self._interpreter = interpreter
        self._templates = templates
        defaults = {"UV_CACHE_DIR": str(cache), "UV_SYSTEM_CERTS": "true"}
        # Compiled once here, since each Run's copy would otherwise compile all that it imports.
        defaults["UV_COMPILE_BYTECODE"] = "true"
        # With links, damage to an environment would reach uv's cache, and so its rebuild.
        fixed = {"UV_PROJECT_ENVIRONMENT": str(folder), "UV_LINK_MODE": "copy", "NO_COLOR": "1"}
        self._program = Program(
            directory=requirements.directory,
            python=interpreter.executable,
            env=defaults | server_settings() | dict(env) | fixed,
            log=lambda _, lines, __: log.write("system", lines),
        )

    async def install(self) -> None:
        failure = await self._attempt(["--refresh"] if self._requirements.moving else [])
        if _UNREACHABLE in failure and not self._requirements.moving:
            self._program.say("The index cannot be reached. Trying what was downloaded before.")
            failure = await self._attempt(["--offline"]) and failure
        site = self._folder / self._interpreter.venv_site
        if not failure and not await asyncio.to_thread(venvs.matches_records, site):
            self._program.say("Some files differ from their wheels' records. Downloading again.")
            failure = await self._attempt(["--no-cache"])
        if failure:
            name = self._requirements.name
            raise InvalidRequest(f"cannot install the dependencies in {name}:\n{failure}")

    async def _attempt(self, options: Sequence[str]) -> str:
        """Returns why it failed, or nothing."""
        python, folder = self._interpreter.executable, str(self._folder)
        create = ["venv", "--quiet", "--no-project", "--relocatable", "--clear", "--python", python]
        if failure := await self._uv([*create, folder]):
            return failure
        *preparations, install = await asyncio.to_thread(self._commands)
        for command in preparations:
            if failure := await self._uv(command):
                return failure
        # Nothing is editable: the source goes with its Run, and the environment stays.
        failure = await self._uv([*install, "--no-editable", *options])
        return failure or await self._add_implied(options)

    async def _add_implied(self, options: Sequence[str]) -> str:
        site = self._folder / self._interpreter.venv_site
        for name in self._requirements.implied:
            await in_thread(partial(borrow, name, self._interpreter), site)
            if name in (installed := await asyncio.to_thread(installed_in, site)):
                continue
            pins = self._write("installed.txt", ["==".join(each) for each in installed.items()])
            install = ["pip", "install", "--python", str(self._folder), "--constraints", str(pins)]
            if failure := await self._uv([*install, name, *options]):
                return f"{name} is needed too, so add it there.\n{failure}"
        return ""

    def _commands(self) -> list[list[str]]:
        file, lock = self._requirements.file, self._requirements.lock
        if self._requirements.format is Format.POETRY:
            file = self._write("requirements.txt", _poetry_requirements(file))
        install = ["pip", "install", "--python", str(self._folder), "--requirements", str(file)]
        if lock is None:
            return [install]
        locked = read_toml(lock)
        if lock.name != UV_LOCK:
            for option, lines in zip(("constraints", "overrides"), _pins(locked), strict=True):
                if lines:
                    install += [f"--{option}", str(self._write(f"{option}.txt", lines))]
            return [install]
        if meets(self._interpreter, locked.get("requires-python", "")):
            sync = ["sync", "--no-default-groups", "--no-install-project"]
            return [[*sync, "--python", self._interpreter.executable, *_options_of(lock)]]
        # `uv sync` refuses such a Python, so the lock's versions become constraints.
        pins = str(self._folder / "locked.txt")
        export = ["export", "--quiet", "--frozen", "--no-default-groups", "--no-emit-local"]
        return [[*export, "--no-hashes", "--output-file", pins], [*install, "--constraints", pins]]

    def _write(self, name: str, lines: list[str]) -> Path:
        file = self._folder / name
        file.write_text("".join(f"{line}\n" for line in lines))
        return file

    async def _uv(self, command: list[str]) -> str:
        return await self._run([find_uv_bin(), *command])

    async def _run(self, command: list[str]) -> str:
        # Under the template, so that no install outlives the server.
        process = TaskProcess(self._templates, self._program, command)
        try:
            code = await process.wait(limits.INSTALL_SECONDS)
        except TimeoutError:
            return f"it ran past the limit of {describe(limits.INSTALL_SECONDS)}"
        return (process.load_error or process.tail.strip() or "uv was killed") if code else ""


class WheelInstaller(Installer):
    """For an isolated Run. It builds nothing, and starts no Python in what it has filled."""

    async def install(self) -> None:
        # uv would compile with the environment's own Python, which runs the `.pth` files in it.
        env = {**self._program.env, "UV_COMPILE_BYTECODE": "false"}
        # Away from the source, whose uv.toml could name a program to run.
        self._program = replace(self._program, directory=Path("/"), env=env)
        await super().install()
        site = str(self._folder / self._interpreter.venv_site)
        compiler = [self._interpreter.base, "-IS", "-m", "compileall", "-qq", "-j0"]
        # Tests are half of some packages. A file that does not compile is no fault of the install.
        await self._run([*compiler, "-x", "site-packages/.*/tests/", site])

    async def _add_implied(self, options: Sequence[str]) -> str:
        """They were installed with the others."""
        return ""

    def _commands(self) -> list[list[str]]:
        file = self._write("requirements.txt", named_packages(self._requirements))
        install = ["pip", "install", "--python", str(self._folder), "--requirements", str(file)]
        return [[*install, "--only-binary", ":all:"]]


def _options_of(lock: Path) -> list[str]:
    """The lock's options that came from a command line, and not from the project's own settings."""
    options = table(read_toml(lock), "options")
    own = table(read_toml(lock.with_name("pyproject.toml")), "tool", "uv")
    own = own | read_toml(lock.with_name("uv.toml"))
    flags = [
        f"--{flag}={options[key]}"
        for key, flag in _LOCK_OPTIONS.items()
        if key in options and flag not in own
    ]
    if "exclude-newer-package" not in own:
        dates = table(options, "exclude-newer-package")
        flags += [f"--exclude-newer-package={name}={date}" for name, date in dates.items()]
    return flags


def _pins(lock: dict[str, object]) -> tuple[list[str], list[str]]:
    """The versions and the Git commits in a lock of Poetry or PDM."""
    versions, commits = [], []
    packages = lock.get("package", [])
    if not isinstance(packages, list) or not all("name" in each for each in packages):
        raise InvalidRequest("cannot read the lock file: each [[package]] must have a name")
    releases = {(each["name"], each.get("version")): each for each in packages}
    counts = Counter(name for name, _ in releases)
    for (name, version), package in releases.items():
        source = table(package, "source") or package
        if commit := source.get("resolved_reference") or source.get("revision"):
            folder = f"#subdirectory={source['subdirectory']}" if "subdirectory" in source else ""
            commits.append(f"{name} @ git+{source.get('git') or source['url']}@{commit}{folder}")
        elif source.get("type") in ("directory", "file") or "path" in source:
            continue
        elif counts[name] == 1:
            versions.append(f"{name}=={version}")
        else:
            # Several versions of one package, each for some platforms.
            marker = package.get("markers") or package.get("marker")
            if marker := marker.get("main") if isinstance(marker, dict) else marker:
                versions.append(f"{name}=={version} ; {marker}")
    return versions, commits


def _poetry_requirements(file: Path) -> list[str]:
    from poetry.core.factory import Factory  # Slow to import, and few projects need it.

    try:
        package = Factory().create_poetry(file.parent, with_groups=False).package
        return [each.to_pep_508() for each in package.requires if not each.is_optional()]
    except Exception as error:  # It has no class for its own errors.
        raise InvalidRequest(f"cannot read [tool.poetry] in {file.name}: {error}") from None
