"""Work on large folders, kept off the event loop."""

import asyncio
import logging
import os
import shutil
import uuid
from contextlib import suppress
from pathlib import Path

log = logging.getLogger(__name__)


class Trash:
    """Deletes folders in the background. Each is moved at once, so its name is free again."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._filled = asyncio.Event()

    def put(self, *paths: Path) -> None:
        for path in filter(os.path.lexists, paths):
            try:
                self._folder.mkdir(parents=True, exist_ok=True)
                path.rename(self._folder / uuid.uuid4().hex)
            except OSError as error:
                log.warning("Cannot delete %s: %s", path, error)
            self._filled.set()

    async def keep_empty(self) -> None:
        while True:
            self._filled.clear()
            for path in list(self._folder.glob("*")):
                await asyncio.to_thread(_delete, path)
            await self._filled.wait()


def size_of(folder: Path) -> int:
    total = 0
    for parent, _, names in os.walk(folder):
        for name in names:
            with suppress(OSError):
                total += Path(parent, name).lstat().st_size
    return total


def _delete(path: Path) -> None:
    if path.is_symlink() or not path.is_dir():
        path.unlink(missing_ok=True)
        return
    # Some tools make their caches read-only, as Go does.
    for parent, names, _ in os.walk(path):
        for folder in (Path(parent, name) for name in names):
            with suppress(OSError):
                if not folder.is_symlink():
                    folder.chmod(0o700)
    shutil.rmtree(path, ignore_errors=True)
