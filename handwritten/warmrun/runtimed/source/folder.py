"""Reads and writes below a folder that users' code can change, and follows no symlink there.

Every step goes through a descriptor, so a link that is swapped in midway leads nowhere either.
"""

import os
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import IO

_DIRECTORY = os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW


class Folder:
    """`root` itself is trusted. Paths are relative to it, and hold no `..`."""

    def __init__(self, root: Path) -> None:
        self.root = root

    def make_folder(self, path: PurePosixPath) -> None:
        with self._opened(path, create=True):
            pass

    def write(self, path: PurePosixPath, content: IO[bytes], *, executable: bool = False) -> None:
        flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL
        with self._opened(path.parent, create=True) as parent:
            descriptor = os.open(path.name, flags, 0o777 if executable else 0o666, dir_fd=parent)
        with os.fdopen(descriptor, "wb") as file:
            shutil.copyfileobj(content, file)

    def link(self, path: PurePosixPath, target: str) -> None:
        with self._opened(path.parent, create=True) as parent:
            os.symlink(target, path.name, dir_fd=parent)

    def read(self, path: PurePosixPath, most: int) -> bytes:
        # Without O_NONBLOCK, a FIFO would hang us.
        flags = os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK
        with self._opened(path.parent) as parent:
            descriptor = os.open(path.name, flags, dir_fd=parent)
        try:
            if not stat.S_ISREG(os.fstat(descriptor).st_mode):
                raise OSError(f"{path.name} is not a regular file")
            return os.read(descriptor, most)
        finally:
            os.close(descriptor)

    def remove(self, path: PurePosixPath) -> None:
        """Removes what it can of a file, a link or a whole tree."""
        with suppress(OSError), self._opened(path.parent) as parent:
            if not stat.S_ISDIR(os.lstat(path.name, dir_fd=parent).st_mode):
                os.unlink(path.name, dir_fd=parent)
                return
            for _, inner, _, folder in os.fwalk(path.name, dir_fd=parent):
                with suppress(OSError):
                    os.fchmod(folder, 0o700)  # Nothing leaves a read-only folder.
                # An unreadable one could not even be opened. Python refuses this for a link.
                for name in inner:
                    with suppress(OSError, NotImplementedError, ValueError):
                        os.chmod(name, 0o700, dir_fd=folder, follow_symlinks=False)
            shutil.rmtree(path.name, ignore_errors=True, dir_fd=parent)

    @contextmanager
    def _opened(self, path: PurePosixPath, *, create: bool = False) -> Iterator[int]:
        descriptor = os.open(self.root, os.O_RDONLY | os.O_DIRECTORY)
        try:
            for name in path.parts:
                if create:
                    with suppress(FileExistsError):
                        os.mkdir(name, dir_fd=descriptor)
                parent, descriptor = descriptor, os.open(name, _DIRECTORY, dir_fd=descriptor)
                os.close(parent)
            yield descriptor
        finally:
            os.close(descriptor)
