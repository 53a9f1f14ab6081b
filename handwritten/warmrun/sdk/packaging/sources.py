"""Turns a file, a folder or a Git URL into the `source` of a Run or Function."""

import sys
import tempfile
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path, PurePosixPath

from warmrun.common.home import krt_home
from warmrun.formats.dependencies.requirements import (
    UV_LOCK,
    Requirements,
    find_requirements,
    script_metadata,
    unread_files,
    workspace_of,
)
from warmrun.formats.documents import decode
from warmrun.formats.git import empty_submodules, lfs_pointers
from warmrun.sdk.packaging import archives, git, needs
from warmrun.sdk.packaging.folders import Selection
from warmrun.sdk.packaging.scripts import SUFFIXES, Script, language_of
from warmrun_api import limits
from warmrun_api.errors import InvalidRequest
from warmrun_api.models import Language
from warmrun_api.validators import validate

Location = str | PathLike[str]

_ALONE = "a file is deployed with only what it imports. Deploy its folder to send all"


@dataclass(frozen=True, slots=True)
class Code:
    source: dict[str, str]
    # Where a handler or an entrypoint may be.
    scripts: list[Script]
    # Why the scripts are not known, for a repository that only the server can read.
    unread: str = ""
    warnings: list[str] = field(default_factory=list)
    # Its dependencies can change while it stays the same, as a Git branch does.
    moving: bool = False
    # Given a failure's message, tells which of the files that it speaks of were not sent.
    explain: Callable[[str], list[str]] = field(default=lambda _: [], compare=False)


# Given the top of a source and what is found there, says which file runs first.
ChooseMain = Callable[[Path, Code], Path | None]


def load(
    location: Location,
    *,
    ref: str | None = None,
    runtime: str | None = None,
    env_file: Location | None = None,
    choose_main: ChooseMain = lambda root, code: None,
) -> Code:
    """Neither the env file nor the local server's keys are packed, wherever they are."""
    if git.is_url(str(location)):
        return _repository(str(location), ref, choose_main)
    if ref:
        raise InvalidRequest(f"--ref goes with a Git URL, and {location} is a path")
    try:
        path = Path(location).resolve(strict=True)
        withheld = {Path(each).resolve() for each in (env_file, krt_home()) if each}
        if path.is_dir():
            return _folder(path, withheld, choose_main)
        return _file(path, runtime, withheld)
    except OSError as error:
        raise InvalidRequest(f"{error.filename or location}: {error.strerror}") from error


def _folder(folder: Path, withheld: Collection[Path], choose_main: ChooseMain) -> Code:
    selection = Selection(folder, withheld)
    selection.add(folder)
    if not selection.files:
        raise InvalidRequest(f"{folder} is empty, or .gitignore leaves out all that it holds")
    scripts = _scripts(folder, selection.files)
    main = choose_main(folder, Code({}, scripts))
    reached = needs.imported_by(main, folder) if main and main.is_relative_to(folder) else {}
    requirements = find_requirements(folder, main, {}) if _is_python(main) else None
    warnings = []
    for path in sorted({*reached, *(requirements.inputs.paths if requirements else ())}):
        if selection.why_left_out(path):
            selection.add(path)
            if path in selection.files or (path.is_dir() and not selection.why_left_out(path)):
                name = path.relative_to(folder)
                warnings.append(f"{name} is ignored, but is sent since the code needs it.")
    warnings += [*empty_submodules(folder), *lfs_pointers(folder, selection.files)]
    warnings += needs.named_but_left_out(reached, selection)
    if _is_python(main):
        warnings += unread_files(folder, main, requirements)
    if requirements:
        warnings += _beyond_the_folder(requirements)
    return Code(
        {"archive": archives.pack(folder, _by_name(folder, selection.files))},
        scripts,
        warnings=warnings,
        moving=bool(requirements and requirements.moving),
        explain=lambda failure: needs.explain(failure, main, selection),
    )


def _beyond_the_folder(requirements: Requirements) -> list[str]:
    """Warnings for the parts of a project that lie above or beside what is deployed."""
    folder = requirements.root
    places = [place for place in requirements.inputs.moving if place.startswith("..")]
    workspace = workspace_of(Path(folder.anchor), folder)
    if workspace and not requirements.lock and (workspace / UV_LOCK).is_file():
        places.append(str(workspace / UV_LOCK))
    return [
        f"{place} is outside the folder, and is not sent. Deploy a folder that holds both, "
        "with --handler."
        for place in places
    ]


def _file(path: Path, runtime: str | None, withheld: Collection[Path]) -> Code:
    content = path.read_bytes()
    text = None
    # A file in another encoding may declare it, so it travels as it is, in an archive.
    with suppress(InvalidRequest):
        text = decode(content, str(path))
        content = text.encode()
    language = language_of(path.name, content)
    if language is None and runtime is None:
        raise InvalidRequest(f"{path.name} is neither .py nor .sh. Name its --runtime.")
    if language is None and runtime in SUFFIXES:
        language = Language(runtime)
    # In a handler, a dot in the file's name would mean a package.
    name = path.stem.replace(".", "_") + (SUFFIXES[language] if language else path.suffix)
    script = Script(PurePosixPath(name), language or Language.BASH, content)
    folder = path.parent
    reached = needs.imported_by(path, folder) if language is Language.PYTHON else {path: script}
    selection = _with_packages(reached, folder, withheld)
    neighbours = _by_name(folder, selection.files - {path})
    if neighbours or text is None or len(text) > limits.INLINE_SOURCE_CHARS:
        source = {"archive": archives.pack(folder, neighbours | {name: path})}
    else:
        source = {"inline": text, "inlinePath": name}
    warnings = list(needs.named_but_left_out(reached, selection))
    moving = False
    if language is Language.PYTHON and script_metadata(path).get("dependencies"):
        moving = bool((found := find_requirements(folder, path, {})) and found.moving)
    elif language is Language.PYTHON:
        warnings += _requirements_beside(reached, folder)
    return Code(
        source,
        [script],
        warnings=warnings,
        moving=moving,
        explain=lambda failure: needs.explain(failure, path, selection),
    )


def _with_packages(
    modules: Collection[Path], folder: Path, withheld: Collection[Path]
) -> Selection:
    """The modules, with all else that their packages hold."""
    selection = Selection(folder, withheld, left_out={folder: _ALONE})
    for module in modules:
        top = folder / module.relative_to(folder).parts[0]
        if top / "__init__.py" in modules and top / "__init__.py" not in selection.files:
            selection.add(top)
        selection.add(module)
    return selection


def _requirements_beside(reached: dict[Path, Script], folder: Path) -> list[str]:
    """A warning, if a file imports packages and its folder may be what declares them."""
    imported = {name.partition(".")[0] for each in reached.values() for name in each.imports()}
    own = {file.relative_to(folder).parts[0].removesuffix(".py") for file in reached}
    if imported <= {"", "warmrun", *own, *sys.stdlib_module_names}:
        return []
    with suppress(InvalidRequest):
        if found := find_requirements(folder, None, {}):
            return [f"{found.name} is not read: {_ALONE}."]
    return list(unread_files(folder, None, None))


def _repository(url: str, ref: str | None, choose_main: ChooseMain) -> Code:
    """Pins the commit, so that all replicas run the same code and a redeploy sees a new one."""
    source = {"repoURL": url} | ({"commitSHA": ref} if ref else {})
    validate("Source", source)
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary).resolve()
        try:
            commit = git.check_out(url, ref, folder)
        except InvalidRequest as error:
            return Code(source, [], unread=error.detail)
        selection = Selection(folder)
        selection.add(folder)
        scripts = _scripts(folder, selection.files)
        main = choose_main(folder, Code({}, scripts))
        requirements = find_requirements(folder, main, {}) if _is_python(main) else None
        warnings = list(lfs_pointers(folder, selection.files))
        if _is_python(main):
            warnings += unread_files(folder, main, requirements)
        moving = bool(requirements and requirements.moving)
        return Code(source | {"commitSHA": commit}, scripts, warnings=warnings, moving=moving)


def _is_python(main: Path | None) -> bool:
    if main is None or not main.is_file():
        return False
    return language_of(main.name, main.read_bytes()) is Language.PYTHON


def _by_name(root: Path, paths: Iterable[Path]) -> dict[str, Path]:
    return {path.relative_to(root).as_posix(): path for path in sorted(paths)}


def _scripts(root: Path, files: Iterable[Path]) -> list[Script]:
    return [
        Script(PurePosixPath(name), language, path.read_bytes())
        for name, path in _by_name(root, files).items()
        for language, suffix in SUFFIXES.items()
        if path.suffix == suffix and path.is_file()
    ]
