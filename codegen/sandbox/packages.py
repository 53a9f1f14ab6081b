"""Makes the environment the sandbox's own, with a `pip` and a `uv` that mean it."""

import errno
import fcntl
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from . import facts
from .environment import SITE, UV

_BIN = Path(sys.prefix, "bin")
_COPY = SITE.with_name("own-packages")
_LAYER = SITE / "_server.pth"
# uv does what it can do, since it is much quicker and has the cache. The real pip does the rest.
_PIP = """\
import os
import sys

if __name__ == "__main__":
    uv, python = {uv!r}, ["--python", sys.executable]
    command, *rest = sys.argv[1:] or ["--help"]
    if command in ("install", "uninstall", "list", "freeze", "show", "check"):
        needless = ("-y", "--yes", "--user", "--no-input", "--no-warn-script-location")
        same = {{"--no-cache-dir": "--no-cache", "--force-reinstall": "--reinstall"}}
        rest = [same.get(each, each) for each in rest if each not in needless]
        os.execv(uv, [uv, "pip", command, *python, *rest])
    os.execv(uv, [uv, "tool", "run", "--quiet", *python, "pip", *python, command, *rest])
"""


def take_over() -> None:
    """Takes a lock, since the worker, the interpreter and a later worker may all call it."""
    lock = os.open(sys.prefix, os.O_RDONLY)
    try:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if SITE.is_symlink() and SITE.readlink().is_absolute():
            _copy_from_cache()
        lent = os.environ.get(facts.LENT_PACKAGES_VARIABLE)
        if lent and Path(lent).exists() and _LAYER.exists():
            _copy_lent(Path(lent))
        if UV and not (SITE / "pip.py").exists():
            _add_installers(UV)
    finally:
        os.close(lock)


def _copy_from_cache() -> None:
    """The server links to its cached packages, so that a sandbox starts without copying them."""
    _copy(SITE.resolve())
    # One rename, so that an import which is under way finds its files throughout.
    link = SITE.with_name("link")
    link.unlink(missing_ok=True)
    link.symlink_to(_COPY.name)
    link.replace(SITE)


def _copy_lent(lent: Path) -> None:
    """Under bubblewrap the requirements are a layer below ours, which no installer would see."""
    for source, target in ((lent / "bin", _BIN), (lent / SITE.relative_to(sys.prefix), SITE)):
        _copy(source)
        for entry in list(_COPY.iterdir()):
            if not os.path.lexists(target / entry.name):
                entry.rename(target / entry.name)
    shutil.rmtree(_COPY)
    _LAYER.unlink()


def _copy(source: Path) -> None:
    shutil.rmtree(_COPY, ignore_errors=True)
    # With their times, since bytecode is valid only for a source with the same time.
    command = [shutil.which("cp", path=os.defpath) or "cp", "-pR", str(source), str(_COPY)]
    if (done := subprocess.run(command, capture_output=True, text=True)).returncode:
        shutil.rmtree(_COPY, ignore_errors=True)
        raise OSError(errno.EIO, f"cannot copy the sandbox's packages: {done.stderr[:500]}")


def _add_installers(uv: str) -> None:
    if not os.path.lexists(_BIN / "uv"):
        (_BIN / "uv").symlink_to(uv)
    major, minor = sys.version_info[:2]
    for name in ("pip", f"pip{major}", f"pip{major}.{minor}"):
        (_BIN / name).write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -m pip "$@"\n')
        (_BIN / name).chmod(0o755)
    # If the real pip is installed beside it, Python prefers that.
    (SITE / "pip.py").write_text(_PIP.format(uv=uv))
