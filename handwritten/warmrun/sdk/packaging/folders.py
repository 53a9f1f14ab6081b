"""Chooses the files of a folder that belong to its code."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

from pathspec import GitIgnoreSpec

from warmrun.formats.documents import decode

# No .gitignore can bring these back, since they hold secrets or history.
_PRIVATE = GitIgnoreSpec.from_lines([".git", ".env", ".env.*", "*.env", ".envrc"])
_CLUTTER = GitIgnoreSpec.from_lines(
    ["__pycache__/", "*.pyc", ".venv/", "venv/", ".*_cache/", ".tox/", ".DS_Store", ".*.sw?", "*~"]
)
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")


@dataclass(frozen=True, slots=True)
class _Rules:
    """The patterns of one .gitignore."""

    folder: Path
    patterns: GitIgnoreSpec

    def verdict(self, path: Path) -> bool | None:
        """Whether the path is ignored, or None if no pattern speaks of it."""
        slash = "/" if _is_folder(path) else ""
        return self.patterns.check_file(path.relative_to(self.folder).as_posix() + slash).include


def files_of(folder: Path, without: Collection[Path] = ()) -> list[Path]:
    """The files and links that Git would add, less `.env` files and virtual environments."""
    rules = [_Rules(folder, _CLUTTER), *_inherited_rules(folder)]
    return list(_walk(folder, rules, without))


def _walk(folder: Path, rules: list[_Rules], without: Collection[Path]) -> Iterator[Path]:
    rules = [*rules, *_rules_in(folder, ".gitignore")]
    for path in sorted(folder.iterdir()):
        verdicts = (each.verdict(path) for each in reversed(rules))
        ignored = next((verdict for verdict in verdicts if verdict is not None), False)
        if ignored or path in without or _PRIVATE.match_file(path.name) or _is_environment(path):
            continue
        if _is_folder(path):
            yield from _walk(path, rules, without)
        elif path.is_file() or path.is_symlink():
            yield path


def _inherited_rules(folder: Path) -> list[_Rules]:
    """The rules of the repository around the folder, but none that ignore the folder itself."""
    root = next((each for each in (folder, *folder.parents) if (each / ".git").exists()), None)
    if root is None:
        return []
    rules = _rules_in(root, ".git/info/exclude")
    for parent in reversed(folder.parents):
        if parent.is_relative_to(root):
            rules += _rules_in(parent, ".gitignore")
    return [each for each in rules if each.folder == folder or not each.verdict(folder)]


def _rules_in(folder: Path, name: str) -> list[_Rules]:
    file = folder / name
    if not file.is_file():
        return []
    lines = decode(file.read_bytes(), str(file)).splitlines()
    return [_Rules(folder, GitIgnoreSpec.from_lines(filter(_is_pattern, lines)))]


def _is_pattern(line: str) -> bool:
    """Git passes over what is none, such as `build\\`."""
    try:
        GitIgnoreSpec.from_lines([line])
    except ValueError:
        return False
    return True


def _is_folder(path: Path) -> bool:
    return path.is_dir() and not path.is_symlink()


def _is_environment(path: Path) -> bool:
    return path.is_dir() and any((path / mark).exists() for mark in _ENVIRONMENT_MARKS)
