"""Fetches a Git source as archives. Nothing is checked out, so no hook or filter can run."""

import asyncio
import logging
import os
import posixpath
import re
import signal
import tempfile
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE

from warmrun.common.tasks import spawn
from warmrun.formats.git import without_repository
from warmrun.runtimed.failure import Failure, unprepared
from warmrun_api.limits import GIT_SECONDS, UNPACKED_SOURCE_BYTES

log = logging.getLogger(__name__)

_ENVIRONMENT = {"GIT_TERMINAL_PROMPT": "0", "GIT_ALLOW_PROTOCOL": "https:ssh"}
_SIZE_CHECK_SECONDS = 0.5
_SUBMODULE_ENTRY = re.compile(r"(?:^|\0)160000 commit (\w+)\t([^\0]+)")
# A URL's scheme and host, or the `git@host:` that stands for them.
_ORIGIN = re.compile(r"\w+://[^/]*|[^/:]*:|")


@asynccontextmanager
async def fetched(url: str, ref: str | None, run_uid: str) -> AsyncIterator[list[Path]]:
    """The archives of the repository and of its submodules, to unpack into one folder."""
    run_log = logging.LoggerAdapter(log, {"run_uid": run_uid})
    with tempfile.TemporaryDirectory(prefix="warmrun-git-") as folder:
        archives: list[Path] = []
        try:
            async with asyncio.timeout(GIT_SECONDS):
                await _fetch(Path(folder), url, ref, "", archives, run_log.warning)
        except TimeoutError:
            if not archives:
                raise unprepared(f"Git took longer than its limit of {GIT_SECONDS} s") from None
            run_log.warning("Submodules took longer than the limit of %s s", GIT_SECONDS)
        yield archives


async def _fetch(
    top: Path,
    url: str,
    ref: str | None,
    prefix: str,
    archives: list[Path],
    warn: Callable[[str], None],
) -> None:
    repository = Path(tempfile.mkdtemp(dir=top))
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
    await _git(repository, "archive", "-1", f"--prefix={prefix}", f"--output={archive}", commit)
    archives.append(archive)
    for path, address, pinned in await _submodules(repository, commit):
        try:
            await _fetch(top, _absolute(address, url), pinned, f"{prefix}{path}/", archives, warn)
        except Failure as failure:
            # The code may not need it. The Runtime Server warns of the empty folder.
            warn(f"Cannot fetch the submodule {prefix}{path}: {failure}")


async def _submodules(repository: Path, commit: str) -> list[tuple[str, str, str]]:
    """The path, URL and commit of each that a recursive clone would fetch."""
    try:
        listing = await _git(repository, "config", f"--blob={commit}:.gitmodules", "--list", "-z")
    except Failure:
        return []
    settings = dict(entry.partition("\n")[::2] for entry in listing.split("\0"))
    tree = await _git(repository, "ls-tree", "-r", "-d", "-z", commit)
    commits = {path: pinned for pinned, path in _SUBMODULE_ENTRY.findall(tree)}
    paths = {
        key.removesuffix(".path"): path for key, path in settings.items() if key.endswith(".path")
    }
    return [
        (path, settings.get(f"{name}.url", ""), commits[path])
        for name, path in paths.items()
        if path in commits and settings.get(f"{name}.update") != "none"
    ]


def _absolute(address: str, parent: str) -> str:
    """A submodule's URL may be relative to that of its parent."""
    if not address.startswith(("./", "../")):
        return address
    origin = found[0] if (found := _ORIGIN.match(parent)) else ""
    return origin + posixpath.normpath(posixpath.join(parent.removeprefix(origin), address))


async def _git(repository: Path, command: str, *arguments: str) -> str:
    process = await asyncio.create_subprocess_exec(
        *("git", command, *arguments),
        cwd=repository,
        env=without_repository(os.environ) | _ENVIRONMENT | {"GIT_DIR": str(repository)},
        stdin=DEVNULL,
        stdout=PIPE,
        stderr=PIPE,
        start_new_session=True,
    )
    finished = spawn(process.communicate())
    try:
        while not (await asyncio.wait([finished], timeout=_SIZE_CHECK_SECONDS))[0]:
            # The objects, and then the archive made of them.
            if _size(repository.parent) > 2 * UNPACKED_SOURCE_BYTES:
                raise unprepared(f"The repository has more than {UNPACKED_SOURCE_BYTES} bytes")
    finally:
        if process.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
        output, complaint = await finished
    if process.returncode:
        raise unprepared(f"git {command} failed: {complaint.decode(errors='replace').strip()}")
    return os.fsdecode(output)


def _size(folder: Path) -> int:
    total = 0
    for file in folder.rglob("*"):
        with suppress(FileNotFoundError):
            total += file.stat().st_size
    return total
