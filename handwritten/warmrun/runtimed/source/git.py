"""Fetches a Git source as an archive. Nothing is checked out, so no hook or filter can run."""

import asyncio
import os
import signal
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE

from warmrun.common.tasks import spawn
from warmrun.runtimed.failure import Failure, unprepared
from warmrun_api.limits import GIT_SECONDS, UNPACKED_SOURCE_BYTES

_ENVIRONMENT = {"GIT_TERMINAL_PROMPT": "0", "GIT_ALLOW_PROTOCOL": "https:ssh"}
_SIZE_CHECK_SECONDS = 0.5


@asynccontextmanager
async def fetched(url: str, ref: str | None) -> AsyncIterator[Path]:
    with tempfile.TemporaryDirectory(prefix="warmrun-git-") as folder:
        try:
            async with asyncio.timeout(GIT_SECONDS):
                archive = await _archive(Path(folder), url, ref)
        except TimeoutError:
            raise unprepared(f"Git took longer than its limit of {GIT_SECONDS} s") from None
        yield archive


async def _archive(repository: Path, url: str, ref: str | None) -> Path:
    await _git(repository, "init", "--bare", "--template=")
    try:
        await _git(repository, "fetch", "--depth=1", "--", url, ref or "HEAD")
        commit = "FETCH_HEAD"
    except Failure:
        if not ref:
            raise
        # A server offers no abbreviated commit, and some offer only the tips of branches.
        await _git(repository, "fetch", "--tags", "--", url, "refs/heads/*:refs/heads/*")
        commit = ref
    # Users expect the files of a checkout, not those of a release tarball.
    (repository / "info").mkdir(exist_ok=True)
    (repository / "info" / "attributes").write_text("* -export-ignore -export-subst\n")
    archive = repository / "source.tar.gz"
    await _git(repository, "archive", "-1", f"--output={archive}", commit)
    return archive


async def _git(repository: Path, command: str, *arguments: str) -> None:
    process = await asyncio.create_subprocess_exec(
        *("git", command, *arguments),
        cwd=repository,
        env=os.environ | _ENVIRONMENT | {"GIT_DIR": str(repository)},
        stdin=DEVNULL,
        stdout=DEVNULL,
        stderr=PIPE,
        start_new_session=True,
    )
    finished = spawn(process.communicate())
    try:
        while not (await asyncio.wait([finished], timeout=_SIZE_CHECK_SECONDS))[0]:
            # The objects, and then the archive made of them.
            if _size(repository) > 2 * UNPACKED_SOURCE_BYTES:
                raise unprepared(f"The repository has more than {UNPACKED_SOURCE_BYTES} bytes")
    finally:
        if process.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
        _, complaint = await finished
    if process.returncode:
        raise unprepared(f"git {command} failed: {complaint.decode(errors='replace').strip()}")


def _size(folder: Path) -> int:
    total = 0
    for file in folder.rglob("*"):
        with suppress(FileNotFoundError):
            total += file.stat().st_size
    return total
