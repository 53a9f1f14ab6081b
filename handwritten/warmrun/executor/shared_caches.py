"""The cache folder that a namespace's Functions share, if they ask to.

Only a cache's own library knows which of its files belong together, and a running worker may need
any of them. So a full cache is not thinned out. It gives way to an empty one, and is deleted whole
once the Runs that have it are gone.
"""

import asyncio
import logging
import os
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

from warmrun.executor.folders import Trash, size_of
from warmrun.formats.quantities import describe_bytes
from warmrun_api import limits

log = logging.getLogger(__name__)


class SharedCaches:
    """Each namespace has a folder of numbered caches, and new Runs get the last."""

    def __init__(self, folder: Path, trash: Trash, max_bytes: int) -> None:
        self._folder = folder
        self._trash = trash
        self._max_bytes = max_bytes
        self._users: Counter[Path] = Counter()

    @contextmanager
    def using(self, namespace: str) -> Iterator[Path]:
        shelf = self._folder / quote(namespace or "_", safe="")
        cache = (_caches_in(shelf) or [shelf / "1"])[-1]
        cache.mkdir(parents=True, exist_ok=True)
        self._users[cache] += 1
        try:
            yield cache
        finally:
            self._users -= Counter([cache])
            _note_use(cache)

    async def collect(self) -> None:
        for shelf in list(self._folder.glob("*")):
            if caches := _caches_in(shelf):
                await self._replace_if_full(caches[-1])
            caches = _caches_in(shelf)
            for cache in caches:
                if cache in self._users:
                    _note_use(cache)
                elif cache != caches[-1] or _is_forgotten(cache):
                    self._trash.put(cache)

    async def _replace_if_full(self, cache: Path) -> None:
        if (size := await asyncio.to_thread(size_of, cache)) > self._max_bytes:
            log.warning(
                "The shared cache %s holds %s, and its limit is %s (KRT_SHARED_CACHE_MIB). "
                "New Runs get an empty one",
                *(cache, describe_bytes(size), describe_bytes(self._max_bytes)),
            )
            cache.with_name(str(int(cache.name) + 1)).mkdir(parents=True, exist_ok=True)


def _caches_in(shelf: Path) -> list[Path]:
    numbered = (each for each in shelf.glob("*") if each.name.isdecimal())
    return sorted(numbered, key=lambda cache: int(cache.name))


def _note_use(cache: Path) -> None:
    """Records the use as the folder's modification time, which survives a restart."""
    with suppress(OSError):
        os.utime(cache)


def _is_forgotten(cache: Path) -> bool:
    return time.time() - cache.stat().st_mtime > limits.UNUSED_CACHE_SECONDS
