"""Turns a file, a folder or a Git URL into the `source` of a Run or Function."""

import tempfile
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from os import PathLike
from pathlib import Path, PurePosixPath

from warmrun.common.home import krt_home
from warmrun.formats.documents import decode
from warmrun.sdk.packaging import archives, git
from warmrun.sdk.packaging.folders import files_of
from warmrun.sdk.packaging.scripts import SUFFIXES, Script, language_of
from warmrun_api import limits
from warmrun_api.errors import InvalidRequest
from warmrun_api.models import Language
from warmrun_api.validators import validate

Location = str | PathLike[str]


@dataclass(frozen=True, slots=True)
class Code:
    source: dict[str, str]
    # Where a handler or an entrypoint may be.
    scripts: list[Script]
    # Why the scripts are not known, for a repository that only the server can read.
    unread: str = ""


def load(
    location: Location,
    *,
    ref: str | None = None,
    runtime: str | None = None,
    env_file: Location | None = None,
) -> Code:
    """Neither the env file nor the local server's keys are packed, wherever they are."""
    if git.is_url(str(location)):
        return _repository(str(location), ref)
    if ref:
        raise InvalidRequest(f"--ref goes with a Git URL, and {location} is a path")
    try:
        path = Path(location).resolve(strict=True)
        if path.is_dir():
            return _folder(path, {Path(each).resolve() for each in (env_file, krt_home()) if each})
        return _file(path, runtime)
    except OSError as error:
        raise InvalidRequest(f"{error.filename or location}: {error.strerror}") from error


def _folder(folder: Path, without: Collection[Path]) -> Code:
    files = _by_name(folder, files_of(folder, without))
    if not files:
        raise InvalidRequest(f"{folder} is empty, or .gitignore leaves out all that it holds")
    return Code({"archive": archives.pack(folder, files)}, _scripts(files))


def _file(path: Path, runtime: str | None) -> Code:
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
    neighbours = _by_name(path.parent, _imported_by(script, path))
    if neighbours or text is None or len(text) > limits.INLINE_SOURCE_CHARS:
        return Code({"archive": archives.pack(path.parent, neighbours | {name: path})}, [script])
    return Code({"inline": text, "inlinePath": name}, [script])


def _imported_by(script: Script, path: Path) -> list[Path]:
    """The modules and packages beside a file that it imports, directly or not."""
    found: list[Path] = []
    seen, wanted = {path.stem}, script.imports()
    while wanted := wanted - seen:
        seen.add(name := wanted.pop())
        module, package = path.with_name(f"{name}.py"), path.with_name(name)
        if (package / "__init__.py").is_file():
            files = files_of(package)
        else:
            files = [module] if module.is_file() else []
        found += files
        wanted = wanted.union(*(each.imports() for each in _scripts(_by_name(path.parent, files))))
    return found


def _repository(url: str, ref: str | None) -> Code:
    """Pins the commit, so that all replicas run the same code and a redeploy sees a new one."""
    source = {"repoURL": url} | ({"commitSHA": ref} if ref else {})
    validate("Source", source)
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        try:
            commit = git.check_out(url, ref, folder)
        except InvalidRequest as error:
            return Code(source, [], unread=error.detail)
        return Code(source | {"commitSHA": commit}, _scripts(_by_name(folder, files_of(folder))))


def _by_name(root: Path, paths: list[Path]) -> dict[str, Path]:
    return {path.relative_to(root).as_posix(): path for path in paths}


def _scripts(files: dict[str, Path]) -> list[Script]:
    return [
        Script(PurePosixPath(name), language, path.read_bytes())
        for name, path in files.items()
        for language, suffix in SUFFIXES.items()
        if path.suffix == suffix and path.is_file()
    ]
