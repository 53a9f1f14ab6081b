"""What Git leaves around: its variables in a hook, empty submodules, and LFS pointers."""

import os
import re
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from warmrun.formats.dependencies.inputs import read_text

_SUBMODULE = re.compile(r'^\s*path\s*=\s*"?(.+?)"?\s*$', re.MULTILINE)
_POINTER = b"version https://git-lfs.github.com/spec/"
# By the LFS specification.
_POINTER_BYTES = 1024
_FILES_SHOWN = 5
# The longest name of a file.
_NAME_BYTES = 255
# What `git rev-parse --local-env-vars` lists, and what a hook that receives a push gets besides.
# GIT_CONFIG_COUNT and GIT_CONFIG_PARAMETERS stay, as when Git enters a submodule: they name no
# repository, and often carry the credentials.
_REPOSITORY_VARIABLES = {
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
    "GIT_COMMON_DIR",
    "GIT_CONFIG",
    "GIT_DIR",
    "GIT_GRAFT_FILE",
    "GIT_IMPLICIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_INTERNAL_SUPER_PREFIX",
    "GIT_NAMESPACE",
    "GIT_NO_REPLACE_OBJECTS",
    "GIT_OBJECT_DIRECTORY",
    "GIT_PREFIX",
    "GIT_QUARANTINE_PATH",
    "GIT_REPLACE_REF_BASE",
    "GIT_SHALLOW_FILE",
    "GIT_WORK_TREE",
}


def without_repository(env: Mapping[str, str]) -> dict[str, str]:
    """Keeps our `git` commands out of the repository that we were started from."""
    return {name: value for name, value in env.items() if name not in _REPOSITORY_VARIABLES}


def empty_submodules(root: Path) -> Iterator[str]:
    """A warning for each."""
    for folder in _submodules(root):
        if not any(folder.glob("*")):
            yield (
                f"the Git submodule {folder.relative_to(root)} is empty. Let the server read its "
                "repository, or deploy a folder after `git submodule update --init`."
            )


def lfs_pointers(root: Path, files: Collection[Path]) -> Iterator[str]:
    """One warning that names the Git LFS pointers among the files."""
    if not any(file.name == ".gitattributes" for file in files):
        return
    if pointers := [str(file.relative_to(root)) for file in sorted(files) if _is_pointer(file)]:
        more = len(pointers) - _FILES_SHOWN
        names = ", ".join(pointers[:_FILES_SHOWN]) + (f" and {more} more" if more > 0 else "")
        yield (
            f"Git LFS files are not fetched, so the source has only pointers for {names}. "
            "Deploy a folder after `git lfs pull`, or download them when the handler is imported."
        )


def _submodules(folder: Path) -> Iterator[Path]:
    listing = folder / ".gitmodules"
    for name in _SUBMODULE.findall(read_text(listing)) if listing.is_file() else ():
        if "\0" in name or any(len(part.encode()) > _NAME_BYTES for part in name.split("/")):
            continue
        if folder in (submodule := Path(os.path.realpath(folder / name))).parents:
            yield submodule
            yield from _submodules(submodule)


def _is_pointer(file: Path) -> bool:
    small = file.is_file() and file.stat().st_size < _POINTER_BYTES
    return small and file.read_bytes().startswith(_POINTER)
