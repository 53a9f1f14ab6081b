"""The folders and first workers of isolated Runs. Each Run leaves a spare for the next like it.

A mount follows its folder through a rename. So a spare starts in an empty folder, which then moves
into its Run's working folder, and goes with that. The Run sees a copy of its source there, and
never the working folder itself, whose files decide what the server installs.
"""

import asyncio
import logging
import os
import shutil
import time
import uuid
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from warmrun.common.tasks import in_thread, running
from warmrun.executor.folders import Trash
from warmrun.executor.isolation import bubblewrap
from warmrun.executor.logs.book import RunLog
from warmrun.executor.python import venvs
from warmrun.executor.python.interpreter import Interpreter
from warmrun.formats.quantities import describe_bytes
from warmrun.pool.process.confined import Confinement, Standby
from warmrun_api import limits, names
from warmrun_api.errors import InvalidRequest
from warmrun_api.settings import HostSettings

logger = logging.getLogger(__name__)

# In a Run's working folder.
JAIL = ".isolated"
_OWN = bubblewrap.OWN.name
_SPARES = 4


class _Kind(NamedTuple):
    """What is fixed once bubblewrap has started."""

    network: bool
    packages: Path | None
    # Tells a reinstalled environment from the old one, since both have the same path.
    inode: int


@dataclass(frozen=True, slots=True)
class _Spare:
    folder: Path
    standby: Standby
    born: float = field(default_factory=time.monotonic)


class Jails:
    def __init__(
        self,
        folder: Path,
        interpreter: Interpreter,
        settings: HostSettings,
        private: Iterable[Path],
        trash: Trash,
    ) -> None:
        """`folder` holds the spares, on the file system of the working folders."""
        self._folder, self._interpreter, self._settings = folder, interpreter, settings
        self._bubblewrap = bubblewrap.Bubblewrap(interpreter, settings, private)
        self._trash = trash
        self._spares: dict[_Kind, _Spare] = {}

    @asynccontextmanager
    async def keeping_spares(self) -> AsyncIterator[None]:
        self._trash.put(self._folder)
        try:
            yield
        finally:
            for spare in [self._discard(kind) for kind in list(self._spares)]:
                await spare.standby.ended.wait()

    async def discard_old_spares(self) -> None:
        for kind, spare in list(self._spares.items()):
            if time.monotonic() - spare.born > limits.CLEANUP_SECONDS:
                self._discard(kind)

    @asynccontextmanager
    async def using(
        self, source: Path, packages: Path | None, network: bool, log: RunLog
    ) -> AsyncIterator[Confinement]:
        """Raises `InvalidRequest`, with the remedy, if this machine cannot isolate."""
        kind, jail = (
            _Kind(network, packages, packages.stat().st_ino if packages else 0),
            source / JAIL,
        )
        if jail.is_symlink():
            raise InvalidRequest(f"the source of an isolated Run cannot hold {JAIL}")
        command = self._bubblewrap.command(jail / _OWN, packages, network)
        # After a restart, it goes on with the files that it had.
        first = await _started(Standby(command)) if jail.exists() else await self._take(kind, jail)
        confinement = Confinement(command, first, self._settings.isolated_memory_bytes)
        try:
            async with running(self._watch_disk(jail, confinement, log)):
                yield confinement
        finally:
            await confinement.close()

    async def _take(self, kind: _Kind, jail: Path) -> Standby:
        if kind in self._spares and self._spares[kind].standby.ended.is_set():
            self._discard(kind)
        spare = self._spares.pop(kind, None) or self._start(kind)
        try:
            # Copy outside the Run's own folder, so that a symlink that it made cannot redirect the
            # copy.
            await in_thread(_copy_source, jail.parent, copy := spare.folder / "source")
            await _started(spare.standby)
            copy.rename(spare.folder / _OWN / bubblewrap.WORK.name)
            spare.folder.rename(jail)
            if kind not in self._spares:
                self._spares[kind] = self._start(kind)
        except BaseException:
            spare.standby.kill()
            self._trash.put(spare.folder)
            raise
        for oldest in list(self._spares)[:-_SPARES]:
            self._discard(oldest)
        return spare.standby

    def _start(self, kind: _Kind) -> _Spare:
        folder = self._folder / uuid.uuid4().hex
        own, interpreter = folder / _OWN, self._interpreter
        sites = [str(bubblewrap.PACKAGES / interpreter.venv_site)] if kind.packages else []
        interpreter = replace(interpreter, base=str(Path(interpreter.base).resolve()), sites=sites)
        venvs.create_overlay(own / bubblewrap.VENV.name, interpreter)
        (own / bubblewrap.HOME.name).mkdir()
        (folder / "passwd").write_text(bubblewrap.passwd())
        return _Spare(folder, Standby(self._bubblewrap.command(own, kind.packages, kind.network)))

    def _discard(self, kind: _Kind) -> _Spare:
        spare = self._spares.pop(kind)
        spare.standby.kill()
        self._trash.put(spare.folder)
        return spare

    async def _watch_disk(self, jail: Path, confinement: Confinement, log: RunLog) -> None:
        """Kills only while usage is over the limit and growing, so a new worker can clean up."""
        limit, before = self._settings.isolated_disk_bytes, 0
        while True:
            await asyncio.sleep(limits.ISOLATED_DISK_CHECK_SECONDS)
            used = await _disk_usage(jail)
            if used > max(limit, before):
                reason = (
                    f"Its files take {describe_bytes(used)}, and the limit is "
                    f"{describe_bytes(limit)} (KRT_ISOLATED_DISK_BYTES). Its processes were killed."
                )
                log.write("system", f"{reason}\n".encode())
                confinement.kill()
            before = used


async def _started(standby: Standby) -> Standby:
    try:
        await asyncio.wait([standby.started], timeout=limits.ISOLATED_START_SECONDS)
        late = f"it took over {limits.ISOLATED_START_SECONDS} s"
        if complaint := standby.started.result() if standby.started.done() else late:
            raise bubblewrap.refusal(complaint)
    except BaseException:
        standby.kill()
        raise
    return standby


def _copy_source(source: Path, target: Path) -> None:
    shutil.copytree(source, target, symlinks=True)
    # runtimed reads only this file's time, which a sandbox sets.
    if (alive := target / names.SANDBOX_ALIVE_FILE).is_file():
        alive.unlink()
        os.link(source / alive.name, alive, follow_symlinks=False)


async def _disk_usage(folder: Path) -> int:
    """By `du`, which copes with any depth, and keeps the server's threads free."""
    try:
        du = await asyncio.create_subprocess_exec(
            "du", "-sk", folder, stdout=asyncio.subprocess.PIPE, stderr=asyncio.subprocess.DEVNULL
        )
        return int((await du.communicate())[0].split()[0]) * 1024
    except (OSError, IndexError) as error:
        logger.warning("Cannot measure %s: %s", folder, error)
        return 0
