"""Finds what a Python source says that it depends on."""

import hashlib
import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from warmrun_api.errors import InvalidRequest

LOCK_FILE = "uv.lock"

_SCRIPT_METADATA = re.compile(r"^# /// script\n((?:#(?: .*)?\n)*?)# ///$", re.MULTILINE)
# Lines of a requirements file that bring in another one.
_INCLUDE = re.compile(r"^\s*(?:-[rc]|--requirement|--constraint)[\s=]*([^\s#]+)", re.MULTILINE)
_WORD = re.compile(r"""[^\s"'=@;,\[\]{}]+""")
_COMMENT = re.compile(r"(^|\s)#.*")


@dataclass(frozen=True, slots=True)
class Requirements:
    # Relative to the source.
    file: str
    # Changes whenever installing could give something else, but for new releases in an index.
    digest: str


def find_requirements(root: Path, script: Path | None) -> Requirements | None:
    """The first that lists anything: the script's metadata, requirements.txt, pyproject.toml."""
    candidates = [(script, _of_script)] if script else []
    candidates += [(root / "requirements.txt", _of_list), (root / "pyproject.toml", _of_project)]
    for file, read in candidates:
        if file.is_file() and (lines := read(file)):
            if read is _of_project and (root / LOCK_FILE).is_file():
                file = root / LOCK_FILE
                # Not searched for paths: it names the project itself, which is not installed.
                lines.append(hashlib.sha256(file.read_bytes()).hexdigest())
            return Requirements(str(file.relative_to(root)), _digest(root, lines))
    return None


def _of_script(file: Path) -> list[str]:
    found = _SCRIPT_METADATA.search(_text(file))
    metadata = _toml(file, re.sub(r"(?m)^# ?", "", found[1])) if found else {}
    return _declared(metadata, metadata)


def _of_project(file: Path) -> list[str]:
    document = _toml(file, _text(file))
    project = _table(document, "project")
    if "dependencies" in str(project.get("dynamic")) or (
        not project and "poetry" in _table(document, "tool")
    ):
        return _text(file).splitlines()  # Only the build backend can say what they are.
    return _declared(project, document)


def _declared(project: dict[str, Any], document: dict[str, Any]) -> list[str]:
    if not project.get("dependencies"):
        return []
    return [repr(project["dependencies"]), repr(_table(document, "tool").get("uv"))]


def _of_list(file: Path, within: tuple[Path, ...] = ()) -> list[str]:
    text = _text(file)
    lines = [bare for line in text.splitlines() if (bare := _COMMENT.sub("", line).strip())]
    for name in _INCLUDE.findall(text):
        included = (file.parent / name).resolve()
        if included.is_file() and included not in within:
            lines += _of_list(included, (*within, included))
    return lines


def _digest(root: Path, lines: list[str]) -> str:
    """Covers the lines, and the wheels and packages of the source that they name by path."""
    text = "\n".join(lines)
    digest = hashlib.sha256(text.encode())
    words = {word.removeprefix("file:").rstrip(":") for word in _WORD.findall(text)}
    for word in sorted(words):
        if word.startswith(".") or "/" in word or word.endswith((".whl", ".tar.gz")):
            for file in _files_at(root, word):
                digest.update(f"\0{file.relative_to(root)}\0".encode() + file.read_bytes())
    return digest.hexdigest()


def _files_at(root: Path, name: str) -> list[Path]:
    try:
        path = (root / name).resolve(strict=True)
    except (OSError, ValueError):
        return []
    if not path.is_relative_to(root):
        return []
    files = [path, *path.rglob("*")]
    return sorted(file for file in files if file.is_file() and "__pycache__" not in file.parts)


def _table(document: dict[str, Any], name: str) -> dict[str, Any]:
    if not isinstance(table := document.get(name, {}), dict):
        raise InvalidRequest(f"cannot read the dependencies: [{name}] must be a TOML table")
    return table


def _text(file: Path) -> str:
    data = file.read_bytes()
    encoding = "utf-16" if data.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig"
    return data.decode(encoding, errors="replace").replace("\r\n", "\n")


def _toml(file: Path, text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InvalidRequest(f"the dependencies in {file.name} are not TOML: {error}") from None
