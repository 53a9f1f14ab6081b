"""Looks into a Git source with the user's own `git` and credentials."""

import os
import re
import subprocess
from pathlib import Path

from warmrun.formats.git import without_repository
from warmrun_api import limits
from warmrun_api.errors import InvalidRequest

# Any scheme, so that one which is not allowed is refused as a URL, and not missed as a file.
_URL = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*://|git@")
_ENVIRONMENT = {"GIT_TERMINAL_PROMPT": "0", "GIT_LFS_SKIP_SMUDGE": "1"}


def is_url(location: str) -> bool:
    return bool(_URL.match(location))


def check_out(url: str, ref: str | None, folder: Path) -> str:
    """Fills the folder, and returns the commit."""
    # The user's hooks, from a template or from their settings, are not for this copy.
    _git(folder, "init", "--quiet", "--template=")
    _git(folder, "config", "core.hooksPath", os.devnull)
    _git(folder, "fetch", "--quiet", "--depth=1", "--", url, ref or "HEAD")
    _git(folder, "checkout", "--quiet", "FETCH_HEAD")
    return _git(folder, "rev-parse", "HEAD")


def tracked_files(folder: Path) -> set[Path]:
    """What the repository around a folder holds there, whatever .gitignore says."""
    try:
        names = _git(folder, "ls-files", "-z", "--recurse-submodules")
    except InvalidRequest:
        return set()
    return {folder / name for name in names.split("\0") if name}


def _git(folder: Path, *arguments: str) -> str:
    try:
        result = subprocess.run(
            ["git", "-C", folder, *arguments],
            env=without_repository(os.environ) | _ENVIRONMENT,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=limits.GIT_SECONDS,
        )
    except subprocess.TimeoutExpired as error:
        raise InvalidRequest(f"git {arguments[0]} took over {limits.GIT_SECONDS} s") from error
    except OSError as error:
        raise InvalidRequest(f"cannot run git: {error.strerror}") from error
    if result.returncode:
        raise InvalidRequest(f"git {arguments[0]} failed: {result.stderr.strip()}")
    return result.stdout.strip()
