"""Works out what code needs from the files around it, and tells of those that are not sent."""

import os
import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from warmrun.formats.dependencies import WARNING
from warmrun.sdk.packaging.folders import Selection
from warmrun.sdk.packaging.scripts import Script, language_of
from warmrun_api.models import Language

_WORD = re.compile(r"[\w./-]+")
_GLOB = re.compile(r"(?=.*\*)(?=.*\w)[\w./*-]+")
_MISSING_MODULE = re.compile(
    r"No module named '([\w.]+)'|cannot import name '(\w+)' from '([\w.]+)'"
)
_NAME_CHARS = 255


def imported_by(main: Path, root: Path) -> dict[Path, Script]:
    """The file, and all under `root` that it imports, directly or not."""
    scripts: dict[Path, Script] = {}
    waiting = [main]
    while waiting:
        # `Path.is_file` raises for a name that is too long.
        if (file := waiting.pop()) in scripts or not os.path.isfile(file):  # noqa: PTH113
            continue
        content = file.read_bytes()
        language = language_of(file.name, content) or Language.PYTHON
        scripts[file] = Script(PurePosixPath(file.relative_to(root)), language, content)
        for module in scripts[file].imports():
            waiting += _files_of(module, file, _search_path(main, root), root)
        if file.parent != root:
            waiting.append(file.with_name("__init__.py"))
    return scripts


def named_but_left_out(scripts: dict[Path, Script], selection: Selection) -> Iterator[str]:
    """A warning for each file or folder that the code names, and that is not sent."""
    told: set[Path] = set()
    for file, script in sorted(scripts.items()):
        for name in sorted(each for each in script.strings() if not each.startswith(("/", ".."))):
            paths = [*_left_out_as(name, [file.parent], selection), *_matching(name, selection)[:1]]
            for path in filter(selection.may_be_missed, paths):
                if path not in told:
                    told.add(path)
                    yield (
                        f"{script.path} names {path.relative_to(selection.root)}, which is not "
                        f"sent: {selection.why_left_out(path)}."
                    )


def explain(failure: str, main: Path | None, selection: Selection) -> list[str]:
    """Which of the files and modules that a failure speaks of were not sent, and why."""
    lines = [line for line in failure.split("\n") if not line.startswith(WARNING)]
    names = {word.rstrip(".") for line in lines for word in _WORD.findall(line)}
    for module, name, package in _MISSING_MODULE.findall(failure):
        stem = (module or f"{package}.{name}").replace(".", "/")
        names |= {stem, f"{stem}.py"}
    folders = _search_path(main or selection.root / "_", selection.root)
    paths = {path for name in names for path in _left_out_as(name, folders, selection)}
    return [
        f"The deploy left out {path.relative_to(selection.root)}: {selection.why_left_out(path)}."
        for path in sorted(paths)
    ]


def _left_out_as(name: str, folders: list[Path], selection: Selection) -> Iterator[Path]:
    """What a name may mean: a path from one of the folders, or a file's name alone."""
    if not (_WORD.fullmatch(name.replace(" ", "_")) and len(name) <= _NAME_CHARS):
        return
    parts = [part for part in PurePosixPath(name).parts if part not in ("/", "..")]
    # A path on the server starts with the Run's working folder.
    tails = range(len(parts)) if name.startswith("/") else range(bool(parts))
    paths = {top.joinpath(*parts[n:]) for top in (selection.root, *folders) for n in tails}
    if "." in name.strip("."):
        paths |= {path for path in selection.left_out if path.name == name}
        paths |= {path / name for path in selection.left_out if path.is_dir() and parts == [name]}
    yield from (path for path in sorted(paths) if selection.why_left_out(path))


def _matching(pattern: str, selection: Selection) -> list[Path]:
    """The files left out that match a glob. On the server, the glob would silently find nothing."""
    if not _GLOB.fullmatch(pattern) or len(pattern) > _NAME_CHARS:
        return []
    top, tail = pattern.removeprefix("./").split("/")[0], pattern.rpartition("**/")[2]
    if not PurePosixPath(tail).parts:  # `data/**/` finds only folders.
        return []
    found = (
        path for path in selection.left_out if path.match(tail) or path == selection.root / top
    )
    return sorted(filter(selection.why_left_out, found))


def _search_path(main: Path, root: Path) -> list[Path]:
    return [root / "src", *(folder for folder in main.parents if folder.is_relative_to(root))]


def _files_of(module: str, importer: Path, search_path: list[Path], root: Path) -> list[Path]:
    """The files that importing a module could run, with those of the packages above it."""
    name = module.lstrip(".")
    if dots := len(module) - len(name):
        search_path = [
            each for each in importer.parents[dots - 1 : dots] if each.is_relative_to(root)
        ]
    parts = name.split(".")
    if not all(part.isidentifier() for part in parts[:-1]) or "/" in name or not parts[-1]:
        return []
    stems = [top.joinpath(*parts[: n + 1]) for top in search_path for n in range(len(parts))]
    return [file for stem in stems for file in (stem / "__init__.py", stem.with_suffix(".py"))]
