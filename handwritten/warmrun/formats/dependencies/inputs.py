"""Follows requirements to all that installing them reads: lists, projects, wheels and URLs."""

import hashlib
import os
import re
import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from packaging.utils import canonicalize_name

from warmrun_api.errors import InvalidRequest

Table = dict[str, Any]

_COMMENT = re.compile(r"(^|\s)#.*")
_VARIABLE = re.compile(r"\$\{(\w+)\}")
_OPTION = re.compile(r"(--[\w-]+|-\w)[\s=]*(.*)")
_LISTS = ("-r", "--requirement", "-c", "--constraint")
_WHEEL_FOLDERS = ("-f", "--find-links", "-i", "--index-url", "--extra-index-url")
# What stands around a path or URL: a name before it, and extras, markers or hashes after it.
_NAME = re.compile(r"^[\w.-]+\s*(\[[^\]]*\])?\s*@\s*")
_SUFFIX = re.compile(r"(\[[\w\s,.-]*\])?\s*(;.*|\s--.*)?$")
_ARCHIVES = (".whl", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz", ".tar", ".zip")
_PINNED = re.compile(r"@[0-9a-f]{40}\b|sha(256|384|512)[=:][0-9a-f]{64}")
# What pasting from a web page or a chat leaves in a file.
_SLIPS = {"```": "a Markdown fence", "\u00a0": "a no-break space", "\u201c": "curly quotes"}
_BUILD_FILES = ("pyproject.toml", "setup.py", "setup.cfg")
_WORD = re.compile(r"""[^\s"'=,:()\[\]{}]+""")
# What Python and builds leave in a source.
_LEFTOVER = re.compile(r"(^|/)(__pycache__|[^/]*\.egg-info|build/(lib|bdist|temp)(\.[^/]*)?)$")


def read_text(file: Path) -> str:
    """Lenient, since uv is the one to refuse a file, and a stray byte may be in a comment."""
    data = file.read_bytes()
    encoding = "utf-16" if data.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig"
    return data.decode(encoding, errors="replace").replace("\r\n", "\n").replace("\r", "\n")


def read_toml(file: Path, text: str | None = None) -> Table:
    """A file that is missing is empty."""
    if text is None:
        text = read_text(file) if file.is_file() else ""
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        found = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(found[1]) - 1] if found else ""
        slips = "".join(f". That line has {slip}" for mark, slip in _SLIPS.items() if mark in line)
        raise InvalidRequest(
            f"the dependencies in {file.name} are not TOML: {error}{slips}"
        ) from None


def table(document: Table, *names: str) -> Table:
    for name in names:
        if not isinstance(document := document.get(name, {}), dict):
            raise InvalidRequest(f"cannot read the dependencies: [{name}] must be a TOML table")
    return document


def lines_of(file: Path) -> list[str]:
    """A requirements file without its comments and blank lines."""
    lines = read_text(file).replace("\\\n", " ").split("\n")
    return [bare for line in lines if (bare := _COMMENT.sub("", line).strip())]


class Inputs:
    """Gathers what goes into one environment. uv runs in `directory`, somewhere under `root`."""

    def __init__(self, root: Path, directory: Path, env: Mapping[str, str]) -> None:
        # The files and folders of the source that an install reads.
        self.paths: set[Path] = set()
        # What can change while the source stays the same, such as a Git branch.
        self.moving: list[str] = []
        self._root = root
        self._directory = directory
        self._env = env
        self._facts: list[object] = []
        # Those of `paths` that count byte for byte.
        self._contents: set[Path] = set()
        self._members: dict[str, Path] = {}

    def digest(self) -> str:
        digest = hashlib.sha256(repr(self._facts).encode())
        seen: set[Path] = set()
        for path in sorted(self._contents):
            for file in self._files_under(path, seen):
                with file.open("rb") as stream:
                    content = hashlib.file_digest(stream, "sha256").hexdigest()
                name = os.path.relpath(file, self._directory)
                digest.update(repr((name, content, os.access(file, os.X_OK))).encode())
        return digest.hexdigest()

    def add_file(self, file: Path) -> None:
        if file.exists():
            self.paths.add(file)
            self._contents.add(file)

    def add_list(self, file: Path) -> None:
        if file in self.paths or not file.is_file():
            return
        self.paths.add(file)
        for written in lines_of(file):
            line = _VARIABLE.sub(lambda found: self._env.get(found[1], found[0]), written)
            self._facts.append(line)
            option, value = found.groups() if (found := _OPTION.match(line)) else ("", line)
            if option in _LISTS:
                if included := self._locate(value, file.parent):
                    self.add_list(included)
            elif option in _WHEEL_FOLDERS:
                self._add_wheels(value, file.parent)
                self._add_wheels(value, self._directory)
            elif option in ("-e", "--editable"):
                self._add_package(_SUFFIX.sub("", _NAME.sub("", value)), self._directory)
            elif not option:
                self._add_requirement(line, self._directory)

    def add_project(self, document: Table, folder: Path) -> None:
        """A pyproject.toml whose dependencies are installed. Its other settings do not count."""
        self.paths.add(folder / "pyproject.toml")
        project, poetry = table(document, "project"), table(document, "tool", "poetry")
        self._facts += [project.get("dependencies"), project.get("requires-python")]
        self._facts += [project.get("name"), poetry.get("dependencies")]
        for requirement in strings(project.get("dependencies")):
            self._add_requirement(requirement, folder)
        for source in _tables(list(table(poetry, "dependencies").values())):
            self._add_source("", source, folder)
        self.add_settings(table(document, "tool", "uv"), folder)

    def add_build(self, folder: Path) -> None:
        """The files that say how a project is built, and those that they seem to name."""
        for file in filter(Path.is_file, (folder / name for name in _BUILD_FILES)):
            self.add_file(file)
            for word in sorted(set(_WORD.findall(read_text(file)))):
                if word.endswith((".txt", ".in")) and (path := self._inside(word, folder)):
                    self.add_list(path)
                elif word.startswith("../") and (path := self._inside(word, folder)):
                    self.add_file(path)

    def add_settings(self, settings: Table, folder: Path) -> None:
        """uv's own, from `[tool.uv]` or uv.toml."""
        if settings:
            self._facts.append(settings)
        for pattern in strings(table(settings, "workspace").get("members")):
            for member in self._matching(pattern, folder):
                name = table(read_toml(member / "pyproject.toml"), "project").get("name")
                self._members[canonicalize_name(str(name))] = member
                self.paths.add(member / "pyproject.toml")
        for name, sources in table(settings, "sources").items():
            for source in _tables(sources):
                self._add_source(name, source, folder)
        for each in (settings, table(settings, "pip")):
            urls = [index.get("url") for index in _tables(each.get("index"))]
            for place in strings([urls, each.get("find-links"), each.get("index-url")]):
                self._add_wheels(place, folder)
        for requirement in strings(settings.get("override-dependencies")):
            self._add_requirement(requirement, folder)

    def add_variables(self) -> None:
        """The Run's own `UV_*` variables may name files of the source."""
        for name, value in sorted(self._env.items()):
            if name.startswith("UV_"):
                self._facts.append((name, value))
                for place in re.split(r"[\s,]+", value):
                    self._add_wheels(place, self._directory)

    def _add_source(self, name: str, source: Table, folder: Path) -> None:
        if "git" in source:
            if not _PINNED.search(f"@{source.get('rev')}"):
                self.moving.append(str(source["git"]))
        elif member := source.get("workspace") and self._members.get(canonicalize_name(name)):
            self._add_package(os.path.relpath(member, folder), folder)
        elif isinstance(place := source.get("path") or source.get("url"), str):
            self._add_package(place, folder)

    def _add_requirement(self, requirement: str, folder: Path) -> None:
        place = _SUFFIX.sub("", _NAME.sub("", requirement)).strip("\"'")
        if "://" in place and _PINNED.search(requirement):
            return
        if (
            place.startswith((".", "file:"))
            or "/" in place
            or place.endswith(_ARCHIVES)
            or (_NAME.match(requirement) and self._inside(place, folder))
        ):
            self._add_package(place, folder)

    def _add_package(self, place: str, folder: Path) -> None:
        path = self._locate(place, folder)
        if path is None or path in self._contents:
            return
        self.add_file(path)
        if path.is_dir():
            document = read_toml(path / "pyproject.toml")
            self.add_project(document, path)
            self.add_build(path)
            extras = table(document, "project", "optional-dependencies").values()
            requires = table(document, "build-system").get("requires")
            for requirement in strings([*extras, requires]):
                self._add_requirement(requirement, path)

    def _add_wheels(self, place: str, folder: Path) -> None:
        """Adds a folder of wheels in the source. A place outside it is an index, and is ignored."""
        if place and (path := self._inside(place, folder)):
            self.add_file(path)

    def _locate(self, place: str, folder: Path) -> Path | None:
        if (path := self._inside(place, folder)) is None and not _PINNED.search(place):
            self.moving.append(place)
        return path

    def _inside(self, place: str, folder: Path) -> Path | None:
        place = place.strip("\"'")
        if place.startswith("file:"):
            place = re.sub(r"^file:(//)?|#.*", "", unquote(place))
        place = re.sub(r"^/?(\$\{PROJECT_ROOT\}|\{root:uri\})", ".", place)
        if "://" in place or place.startswith("/") or "\0" in place:
            return None
        path = Path(os.path.realpath(folder / place))
        return path if path.is_relative_to(self._root) and os.path.lexists(path) else None

    def _matching(self, pattern: str, folder: Path) -> list[Path]:
        if place := self._inside(pattern, folder):
            return [place]
        if pattern.startswith("/"):
            return []
        try:
            return sorted(filter(Path.is_dir, folder.glob(pattern)))
        except (ValueError, OSError):  # uv reports a bad pattern.
            return []

    def _files_under(self, path: Path, seen: set[Path]) -> Iterator[Path]:
        """Follows links, as a build does."""
        real = Path(os.path.realpath(path))
        if not real.is_relative_to(self._root):
            return
        if real.is_file():
            yield path
        elif real.is_dir() and real not in seen:
            seen.add(real)
            for entry in sorted(path.iterdir()):
                if not _LEFTOVER.search(entry.as_posix()):
                    yield from self._files_under(entry, seen)


def strings(value: object) -> list[str]:
    """The strings of a value or of nested lists. uv refuses what has the wrong type."""
    if isinstance(value, list):
        return [text for each in value for text in strings(each)]
    return [value] if isinstance(value, str) else []


def _tables(value: object) -> list[Table]:
    if isinstance(value, list):
        return [found for each in value for found in _tables(each)]
    return [value] if isinstance(value, dict) else []
