"""The files of virtual environments: copying one for a Run, and checking one for damage.

Nothing that a Run can write is shared. Read-only files would not do, since root writes those too.
"""

import base64
import csv
import fcntl
import hashlib
import os
import shlex
import shutil
import stat
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from warmrun.executor.python.interpreter import Interpreter

# Holds the fingerprint. Written last, so that what was cut short is never used.
SEAL = ".fingerprint"

_LARGE_BYTES = 2**20
# Linux's request to share blocks until they are written. Python names it from 3.12.
_FICLONE = 0x40049409


def protect_libraries(folder: Path) -> None:
    """Makes the large libraries read-only, since `copy` may share them between Runs."""
    for entry in _entries(folder):
        if _is_large_library(entry):
            Path(entry).chmod(0o555)


def seal(folder: Path) -> None:
    (folder / SEAL).write_text(_fingerprint(folder))


def is_intact(folder: Path) -> bool:
    try:
        return (folder / SEAL).read_bytes() == _fingerprint(folder).encode()
    except OSError:
        return False


def matches_records(site: Path) -> bool:
    """Whether each file is as a wheel recorded it. uv does not check what its cache gives."""
    recorded: defaultdict[Path, set[str]] = defaultdict(set)
    for record in site.glob("*.dist-info/RECORD"):
        for row in csv.reader(record.read_text(errors="replace").splitlines()):
            if len(row) > 1 and row[1].startswith("sha256="):
                recorded[site / row[0]].add(row[1].removeprefix("sha256=").rstrip("="))
    return all(file.is_file() and _sha256(file) in known for file, known in recorded.items())


def copy(source: Path, target: Path) -> None:
    """Large native libraries are most of a heavy environment, and are shared where that is safe."""
    read_only_holds = os.geteuid() != 0
    for entry in _entries(source):
        _copy_entry(entry, target / os.path.relpath(entry, source), may_share=read_only_holds)


def link(source: Path, target: Path, site: str) -> None:
    """Like `copy`, but the packages are a link, which the Run replaces before it changes any."""
    for entry in _entries(source, but=source / site):
        _copy_entry(entry, target / os.path.relpath(entry, source), may_share=False)
    (target / site).symlink_to(source / site)


def create_overlay(target: Path, interpreter: Interpreter) -> None:
    """An empty environment that also imports the interpreter's packages, and installs apart."""
    site = target / interpreter.venv_site
    site.mkdir(parents=True)
    lines = (f"import site; site.addsitedir({each!a})\n" for each in interpreter.sites)
    (site / "_server.pth").write_text("".join(lines))
    (target / "pyvenv.cfg").write_text(
        f"home = {Path(interpreter.base).parent}\n"
        f"include-system-site-packages = false\nversion = {interpreter.version}\n"
    )
    (target / "bin").mkdir()
    for name in _with_versions("python", interpreter):
        (target / "bin" / name).symlink_to(interpreter.base)


def redirect_pip(target: Path, interpreter: Interpreter, pip: str) -> None:
    """Otherwise the `pip` on the PATH would change the Python that it belongs to."""
    command = shlex.join([pip, "--python", str(target / "bin" / "python")])
    for file in (target / "bin" / name for name in _with_versions("pip", interpreter)):
        if not file.exists():
            file.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
            file.chmod(0o755)


def _with_versions(name: str, interpreter: Interpreter) -> list[str]:
    major, minor, *_ = interpreter.version.split(".")
    return [name, f"{name}{major}", f"{name}{major}.{minor}"]


def _entries(folder: Path | str, but: Path | None = None) -> Iterator[os.DirEntry[str]]:
    """Each folder comes before what it holds."""
    for entry in sorted(os.scandir(folder), key=lambda each: each.name):
        if entry.name != SEAL and not (but and entry.path == str(but)):
            yield entry
            if entry.is_dir(follow_symlinks=False):
                yield from _entries(entry.path, but)


def _fingerprint(folder: Path) -> str:
    digest = hashlib.sha256()
    for entry in _entries(folder):
        if not entry.is_dir(follow_symlinks=False):
            status = entry.stat(follow_symlinks=False)
            name = entry.path.removeprefix(str(folder))
            digest.update(repr((name, status.st_mode, status.st_size, status.st_mtime_ns)).encode())
    return digest.hexdigest()


def _is_large_library(entry: os.DirEntry[str]) -> bool:
    native = entry.name.endswith((".so", ".dylib")) or ".so." in entry.name
    return native and entry.is_file(follow_symlinks=False) and entry.stat().st_size >= _LARGE_BYTES


def _copy_entry(entry: os.DirEntry[str], path: Path, may_share: bool) -> None:
    if entry.is_symlink():
        path.symlink_to(Path(entry).readlink())
    elif entry.is_dir():
        path.mkdir()
    elif may_share and _is_large_library(entry):
        try:
            path.hardlink_to(entry)
        except OSError:  # Not every file system has hard links.
            _copy_file(entry, path)
    else:
        _copy_file(entry, path)


def _copy_file(entry: os.DirEntry[str], path: Path) -> None:
    status = entry.stat()
    if status.st_size < _LARGE_BYTES or not _clone(Path(entry), path):
        shutil.copyfile(entry, path)
    path.chmod(stat.S_IMODE(status.st_mode) | stat.S_IWUSR)
    # Bytecode is valid only for a source with the same time.
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


def _clone(source: Path, target: Path) -> bool:
    with suppress(OSError), source.open("rb") as old, target.open("wb") as new:
        fcntl.ioctl(new, _FICLONE, old.fileno())
        return True
    return False


def _sha256(file: Path) -> str:
    with file.open("rb") as stream:
        digest = hashlib.file_digest(stream, "sha256").digest()
    return base64.urlsafe_b64encode(digest).decode().rstrip("=")
