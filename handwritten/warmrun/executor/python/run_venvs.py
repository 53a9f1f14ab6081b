"""The folders of Runs' own environments. A function's lasts as long as its working folder."""

import asyncio
import hashlib
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from warmrun.common.tasks import in_thread
from warmrun.contracts.runtime_server import FunctionWorkload, Workload
from warmrun.executor.folders import Trash
from warmrun.executor.python import venvs

# A link to the Run's working folder, and a file that says what the environment was made from.
_WORKING_FOLDER = ".run"
_ORIGIN = ".origin"
# A deleted Run's working folder goes just after the Run has let go of its environment.
_SETTLE_SECONDS = 2


class RunVenvs:
    def __init__(self, folder: Path, trash: Trash) -> None:
        self._folder = folder
        self._trash = trash
        self._in_use: set[Path] = set()
        self._released = asyncio.Event()

    @asynccontextmanager
    async def using(
        self, workload: Workload, origin: str, fill: Callable[[Path], Awaitable[None]]
    ) -> AsyncIterator[Path]:
        """Gives the folder as the Run left it at a clean stop, or calls `fill` on a new one."""
        own = self._folder / hashlib.sha256(workload.run_uid.encode()).hexdigest()[:16]
        self._in_use.add(own)
        try:
            if not (own.exists() and await asyncio.to_thread(_is_reusable, own, origin)):
                self._trash.put(own)
                own.mkdir(parents=True)
                (own / _WORKING_FOLDER).symlink_to(workload.working_dir.absolute())
                (own / _ORIGIN).write_text(origin)
                await fill(own)
            yield own
            if isinstance(workload, FunctionWorkload):
                with suppress(OSError):  # Without a seal it is made again.
                    await in_thread(venvs.seal, own)
            else:
                self._trash.put(own)
        except BaseException:
            # The Run's own changes may be why it cannot load.
            self._trash.put(own)
            raise
        finally:
            self._in_use.discard(own)
            self._released.set()

    async def discard_orphans(self) -> None:
        for own in list(self._folder.glob("*")):
            if own not in self._in_use and not (own / _WORKING_FOLDER).exists():
                self._trash.put(own)

    async def discard_after_release(self) -> None:
        while await self._released.wait():
            self._released.clear()
            await asyncio.sleep(_SETTLE_SECONDS)
            await self.discard_orphans()


def _is_reusable(folder: Path, origin: str) -> bool:
    # A sandbox's packages may be a link into the cache, which may have been emptied.
    has_packages = any(site.exists() for site in folder.glob("lib/*/site-packages"))
    return has_packages and venvs.is_intact(folder) and (folder / _ORIGIN).read_text() == origin
