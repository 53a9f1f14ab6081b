"""Chooses the files of a folder that belong to its code."""

import os
import re
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from pathspec import GitIgnoreSpec

from warmrun.formats.documents import decode
from warmrun.sdk.packaging import git

# No .gitignore can bring these back, since they hold secrets or history.
_PRIVATE = GitIgnoreSpec.from_lines([".git", ".env", ".env.*", "*.env", ".envrc"])
_CLUTTER = GitIgnoreSpec.from_lines(
    ["__pycache__/", "*.pyc", ".venv/", "venv/", ".*_cache/", ".tox/", ".DS_Store", ".*.sw?", "*~"]
)
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")
_CLUTTER_REASON = "it looks like a cache, a backup or a virtual environment"


@dataclass(frozen=True, slots=True)
class _Rules:
    """The patterns of one .gitignore."""

    folder: Path
    patterns: GitIgnoreSpec
    # None for our own patterns.
    file: Path | None = None

    def verdict(self, path: Path) -> bool | None:
        """Whether the path is ignored, or None if no pattern speaks of it."""
        return self.patterns.check_file(self._name_of(path)).include

    def reason(self, path: Path) -> str:
        if self.file is None:
            return _CLUTTER_REASON
        index = self.patterns.check_file(self._name_of(path)).index or 0
        pattern = str(self.patterns.patterns[index].pattern).strip()
        return f"{self.file} has {pattern}. To send it, change that rule or use `git add --force`"

    def _name_of(self, path: Path) -> str:
        return path.relative_to(self.folder).as_posix() + ("/" if _is_folder(path) else "")


@dataclass
class Selection:
    """The files and links that Git holds or would add, less secrets and virtual environments."""

    root: Path
    # Never sent, wherever they are.
    withheld: Collection[Path] = ()
    files: set[Path] = field(default_factory=set)
    # Why each file or whole folder is not sent.
    left_out: dict[Path, str] = field(default_factory=dict)

    def add(self, path: Path) -> None:
        """Adds a file or a folder even if it is ignored. Rules still count inside a folder."""
        between = [each for each in (path, *path.parents) if self.root in each.parents]
        if any(map(self._refusal, between)):
            return
        self.left_out.pop(path, None)
        if _is_folder(path):
            self._walk(path, [_Rules(path, _CLUTTER), *self._rules_above(path)])
        elif path.is_file() or path.is_symlink():
            self.files.add(path)

    def why_left_out(self, path: Path) -> str | None:
        # `Path.exists` raises for a name that is too long, and any string in the code comes here.
        if path in self.files or not os.path.exists(path):  # noqa: PTH110
            return None
        if path.is_dir() and any(path in file.parents for file in self.files):
            return None
        return next(filter(None, map(self.left_out.get, (path, *path.parents))), None)

    def may_be_missed(self, path: Path) -> bool:
        """Whether the code may need this path that was left out. An empty folder does not count."""
        if path.is_dir():
            is_ours = self._refusal(path) or self.why_left_out(path) == _CLUTTER_REASON
            return not is_ours and any(path.iterdir())
        return path not in self.withheld

    def _walk(self, folder: Path, rules: list[_Rules]) -> None:
        rules = [*rules, *_rules_in(folder, ".gitignore")]
        for path in sorted(folder.iterdir()):
            deciding = next((each for each in rules[::-1] if each.verdict(path) is not None), None)
            if refusal := self._refusal(path):
                self.left_out[path] = refusal
            elif deciding and deciding.verdict(path):
                self.left_out[path] = deciding.reason(path)
                if deciding.file:
                    for file in self._tracked.get(path, ()):
                        self.add(file)
            elif _is_folder(path):
                self._walk(path, rules)
            elif path.is_file() or path.is_symlink():
                self.files.add(path)

    def _refusal(self, path: Path) -> str | None:
        if path in self.withheld or _PRIVATE.match_file(path.name):
            return "it may hold secrets. Pass variables with --env-file"
        return _CLUTTER_REASON if _is_environment(path) else None

    def _rules_above(self, folder: Path) -> list[_Rules]:
        """The inherited rules, except any that would ignore this whole folder."""
        rules = _inherited_rules(folder, self.root)
        return [each for each in rules if each.folder == folder or not each.verdict(folder)]

    @cached_property
    def _tracked(self) -> dict[Path, list[Path]]:
        """The files that Git holds, under their own paths and those of their folders."""
        tracked: dict[Path, list[Path]] = {}
        for file in git.tracked_files(self.root):
            for path in (file, *file.parents):
                tracked.setdefault(path, []).append(file)
        return tracked


def _inherited_rules(folder: Path, top: Path) -> list[_Rules]:
    """The rules of the repository around the folder. Without one, those from `top` down."""
    root = next((each for each in (folder, *folder.parents) if (each / ".git").exists()), top)
    rules = _rules_in(root, ".git/info/exclude")
    for parent in reversed(folder.parents):
        if parent.is_relative_to(root):
            rules += _rules_in(parent, ".gitignore")
    return rules


def _rules_in(folder: Path, name: str) -> list[_Rules]:
    file = folder / name
    if not file.is_file():
        return []
    lines = decode(file.read_bytes(), str(file)).splitlines()
    return [_Rules(folder, GitIgnoreSpec.from_lines(filter(_is_pattern, lines)), file)]


def _is_pattern(line: str) -> bool:
    """Git ignores a line that is not a valid pattern, such as `build\\` or `[z-a]`."""
    try:
        GitIgnoreSpec.from_lines([line])
    except (ValueError, re.error):
        return False
    return True


def _is_folder(path: Path) -> bool:
    return path.is_dir() and not path.is_symlink()


def _is_environment(path: Path) -> bool:
    return path.is_dir() and any((path / mark).exists() for mark in _ENVIRONMENT_MARKS)
