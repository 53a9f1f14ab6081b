"""Chooses the file that declares a Python source's dependencies, and names those passed over."""

import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from fnmatch import fnmatch
from pathlib import Path

from warmrun.formats.dependencies.inputs import (
    Inputs,
    Table,
    lines_of,
    read_text,
    read_toml,
    strings,
    table,
)
from warmrun_api.errors import InvalidRequest

UV_LOCK = "uv.lock"

_SCRIPT_METADATA = re.compile(r"^# /// script\n((?:#(?: .*)?\n)*?)# ///$", re.MULTILINE)
_LIST_THEM = "List the packages in requirements.txt"
_COMPILE = "Run `uv pip compile {} -o requirements.txt`"
# Files that declare or lock dependencies, and what to do when one is not read.
_ADVICE = {
    "requirements.txt": _LIST_THEM,
    "pyproject.toml": _LIST_THEM,
    UV_LOCK: "Run `uv export --no-dev --no-emit-project -o requirements.txt`",
    "poetry.lock": "Run `poetry export -o requirements.txt`",
    "pdm.lock": "Run `pdm export --prod -o requirements.txt`",
    "Pipfile*": "Run `pipenv requirements > requirements.txt`",
    "pylock*.toml": "Export it as requirements.txt",
    "requirements*.lock": "Name it in requirements.txt, as `-r {}`",
    "[Rr]equirement*.txt": "Name it in requirements.txt, as `-r {}`",
    "requirements/*.txt": "Name it in requirements.txt, as `-r {}`",
    "constraints*.txt": "Name it in requirements.txt, as `-c {}`",
    "*.py.lock": "Pin the versions in the script's metadata",
    "setup.py": _COMPILE,
    "setup.cfg": _COMPILE,
    "environment.y*ml": _LIST_THEM,
    "conda-lock.y*ml": _LIST_THEM,
    "pixi.*": _LIST_THEM,
}
# These are the source of a compiled file. So warn of them only if no other file is read.
_ADVICE_IF_ALONE = {"requirements*.in": _COMPILE}
# Whole words, since `latest` and `docker` are not for development.
_FOR_DEVELOPMENT = re.compile(
    r"(?<![a-z])(dev|devel|develop|development|test|testing|doc|lint|typing|ci|local)s?(?![a-z])"
)
_PYTHON_PINS = (".python-version", "runtime.txt")
_PYTHON_VERSION = re.compile(r"^\D*(3\.\d+)", re.MULTILINE)


class Format(Enum):
    SCRIPT = auto()
    LIST = auto()
    PROJECT = auto()
    # `[tool.poetry.dependencies]`, which uv does not read.
    POETRY = auto()


@dataclass(frozen=True, slots=True)
class Requirements:
    root: Path
    file: Path
    format: Format
    lock: Path | None
    inputs: Inputs
    # Packages to add where the file does not bring them, in versions that fit what it does bring.
    implied: tuple[str, ...] = ()
    # Whether installing them must run none of their code.
    wheels_only: bool = False

    @property
    def name(self) -> str:
        """What messages call it."""
        return (self.lock or self.file).relative_to(self.root).as_posix()

    @property
    def directory(self) -> Path:
        """Where uv runs."""
        return self.root if self.format is Format.SCRIPT else self.file.parent

    @property
    def moving(self) -> bool:
        """Whether the same source could install other code tomorrow, apart from new releases."""
        if self.lock and self.lock.name == UV_LOCK:
            return any("://" not in place.removeprefix("file://") for place in self.inputs.moving)
        return bool(self.inputs.moving)


def main_file(root: Path, handler: str, entrypoint: str = "") -> Path | None:
    """The file that runs first, which need not exist."""
    if not handler:
        return root / entrypoint if entrypoint else None
    stem = handler.rpartition(".")[0].replace(".", "/")
    files = [top / name for top in (root, root / "src") for name in _files_of_module(stem)]
    return next(filter(Path.is_file, files), root / f"{stem}.py")


def find_requirements(root: Path, main: Path | None, env: Mapping[str, str]) -> Requirements | None:
    """The first that lists anything: in the main file, at the top, or nearest to the main file."""
    if main and (metadata := script_metadata(main)).get("dependencies"):
        inputs = Inputs(root, root, env)
        inputs.add_project({"project": metadata, "tool": table(metadata, "tool")}, main.parent)
        inputs.paths.discard(main.with_name("pyproject.toml"))
        return _with_settings(Requirements(root, main, Format.SCRIPT, None, inputs))
    for folder in _folders(root, main):
        inputs, file = Inputs(root, folder, env), folder / "requirements.txt"
        if file.is_file() and lines_of(file):
            inputs.add_list(file)
            return _with_settings(Requirements(root, file, Format.LIST, None, inputs))
        if found := _of_project(root, folder / "pyproject.toml", inputs):
            return _with_settings(found)
    return None


def script_metadata(file: Path) -> Table:
    found = _SCRIPT_METADATA.search(read_text(file)) if file.is_file() else None
    return read_toml(file, re.sub(r"(?m)^# ?", "", found[1])) if found else {}


def required_pythons(root: Path, main: Path | None) -> dict[str, str]:
    """`requires-python`, or else a pinned minor version, by the file that says it."""
    wanted = {main: script_metadata(main).get("requires-python")} if main else {}
    for file in (folder / "pyproject.toml" for folder in _folders(root, main)):
        document = _other_project(file)
        poetry = table(document, "tool", "poetry", "dependencies")
        wanted[file] = table(document, "project").get("requires-python") or poetry.get("python")
    if not any(wanted.values()):
        pins = (top / name for top in _folders(root, main) for name in _PYTHON_PINS)
        for file in filter(Path.is_file, pins):
            found = _PYTHON_VERSION.search(read_text(file))
            wanted[file] = found and f"=={found[1]}.*"
    return {file.relative_to(root).as_posix(): str(each) for file, each in wanted.items() if each}


def unread_files(root: Path, main: Path | None, used: Requirements | None) -> Iterator[str]:
    """A warning for each file that declares or locks dependencies, and has no effect."""
    read = used.inputs.paths if used else set()
    advice = _ADVICE if used else _ADVICE | _ADVICE_IF_ALONE
    files = {
        file: remedy
        for folder in _folders(root, main)
        for pattern, remedy in advice.items()
        for file in sorted(folder.glob(pattern))
        if file not in read and file.is_file() and _declares_packages(file)
    }
    for file, remedy in files.items():
        name = file.relative_to(root).as_posix()
        if used is None:
            yield f"{name} is not read, so nothing in it is installed. {remedy.format(name)}."
        else:
            yield (
                f"{name} is not read: the dependencies come from {used.name}. "
                "Make sure that it has the packages and versions that you need."
            )
    if used is None:
        yield from _only_optional(root, main)
    is_project = used and used.format in (Format.PROJECT, Format.POETRY)
    poetry = table(read_toml(used.file), "tool", "poetry") if used and is_project else {}
    if poetry.get("source"):
        yield (
            "[[tool.poetry.source]] is not read, so packages come from the server's index. "
            "Name your index in UV_INDEX, or under [[tool.uv.index]]."
        )


def _only_optional(root: Path, main: Path | None) -> Iterator[str]:
    """For a source that installs nothing, the extras and groups that may hold what it needs."""
    for file in (folder / "pyproject.toml" for folder in _folders(root, main)):
        document = _other_project(file)
        tables = {
            "project.optional-dependencies": table(document, "project", "optional-dependencies"),
            "dependency-groups": table(document, "dependency-groups"),
        }
        if found := [f"[{name}]" for name, lists in tables.items() if any(lists.values())]:
            yield (
                f"{file.relative_to(root).as_posix()} lists packages only under "
                f"{' and '.join(found)}, so none is installed. Put those that the code needs in "
                "`dependencies` under [project], or in requirements.txt."
            )


def _files_of_module(stem: str) -> tuple[str, str]:
    return f"{stem}/__init__.py", f"{stem}.py"


def _folders(root: Path, main: Path | None) -> list[Path]:
    """The top, and then the folders that hold the main file, from the nearest."""
    return [root, *(each for each in (main.parents if main else ()) if root in each.parents)]


def _of_project(root: Path, file: Path, inputs: Inputs) -> Requirements | None:
    document = read_toml(file)
    if (kind := _format_of(document)) is None:
        return None
    lock = None
    if kind is Format.PROJECT and (workspace := workspace_of(root, file.parent)):
        inputs.add_project(read_toml(workspace / "pyproject.toml"), workspace)
        lock = workspace / UV_LOCK
    inputs.add_project(document, file.parent)
    if "dependencies" in str(table(document, "project").get("dynamic")):
        inputs.add_build(file.parent)
    names = ("poetry.lock",) if kind is Format.POETRY else (UV_LOCK, "poetry.lock", "pdm.lock")
    locks = [lock] if lock else [file.with_name(name) for name in names]
    if lock := next(filter(Path.is_file, locks), None):
        inputs.add_file(lock)
    return Requirements(root, file, kind, lock, inputs)


def _format_of(document: Table) -> Format | None:
    project = table(document, "project")
    if project.get("dependencies"):
        return Format.PROJECT
    if table(document, "tool", "poetry", "dependencies").keys() - {"python"}:
        return Format.POETRY
    return Format.PROJECT if "dependencies" in str(project.get("dynamic")) else None


def workspace_of(root: Path, folder: Path) -> Path | None:
    """The top of the uv workspace that the folder is a member of, at or under `root`."""
    for parent in (each for each in folder.parents if each.is_relative_to(root)):
        workspace = table(_other_project(parent / "pyproject.toml"), "tool", "uv", "workspace")
        members, relative = workspace.get("members"), folder.relative_to(parent)
        patterns = [os.path.normpath(each) for each in strings(members)]
        if any(fnmatch(relative.as_posix(), pattern) for pattern in patterns):
            return parent
    return None


def _with_settings(requirements: Requirements) -> Requirements:
    """uv looks for its settings from where it runs upward, whichever file it installs from."""
    inputs, directory = requirements.inputs, requirements.directory
    for folder in (directory, *directory.parents):
        if folder.is_relative_to(requirements.root):
            if (config := folder / "uv.toml").is_file():
                inputs.paths.add(config)
                inputs.add_settings(read_toml(config), folder)
            if folder / "pyproject.toml" not in inputs.paths:
                document = _other_project(folder / "pyproject.toml")
                inputs.add_settings(table(document, "tool", "uv"), folder)
    inputs.add_variables()
    return requirements


def _other_project(file: Path) -> Table:
    """A pyproject.toml that is not installed from may be broken. uv only warns of that."""
    try:
        return read_toml(file)
    except InvalidRequest:
        return {}


def _declares_packages(file: Path) -> bool:
    if file.name == "pyproject.toml":
        return _format_of(_other_project(file)) is not None
    if file.stem == "setup":
        return "install_requires" in read_text(file)
    if file.name == UV_LOCK:
        return read_text(file).count("[[package]]") > 1 and _declares_packages(
            file.with_name("pyproject.toml")
        )
    return not _FOR_DEVELOPMENT.search(file.name) and bool(lines_of(file))
