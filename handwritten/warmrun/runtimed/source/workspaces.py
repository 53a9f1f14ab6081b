"""The folder that each Run's code works in."""

import base64
import binascii
import io
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from warmrun.common.tasks import in_thread
from warmrun.contracts.runtime_server import Progress
from warmrun.formats.outputs import OutputsInvalid, OutputsTooLarge, parse_outputs
from warmrun.runtimed.failure import Failure, unprepared
from warmrun.runtimed.source import git
from warmrun.runtimed.source.archives import unpack
from warmrun.runtimed.source.folder import Folder
from warmrun_api.limits import OUTPUTS_FILE_BYTES
from warmrun_api.models import Run, RunReason, Source
from warmrun_api.names import INLINE_TASK_FILE, SANDBOX_ALIVE_FILE

_UID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_DRAFT = ".draft"
_REPOSITORY = "repo"
# Hidden, since a project may well have an `outputs` folder of its own.
_OUTPUTS = ".kruntime-outputs"


class Workspaces:
    def __init__(self, root: Path) -> None:
        root.mkdir(parents=True, exist_ok=True)
        self._folder = Folder(root)

    def run_uids(self) -> set[str]:
        """The Runs that have a workspace, or half of one."""
        return {entry.stem for entry in self._folder.root.iterdir() if _UID.fullmatch(entry.stem)}

    def has(self, run: Run) -> bool:
        return (self._folder.root / run.metadata.uid).exists()

    async def prepare(self, run: Run, progress: Progress) -> Path:
        """Gives the working directory. One that exists is kept, with what the Run wrote there."""
        workspace = self._folder.root / run.metadata.uid
        if not workspace.exists():
            draft = PurePosixPath(run.metadata.uid + _DRAFT)
            try:
                await self._fill(draft, run, progress)
                (self._folder.root / draft).rename(workspace)
            except OSError as error:
                raise unprepared(f"The workspace cannot be set up: {error}") from None
        return self._folder.root / _working_dir(run)

    async def remove(self, run_uid: str) -> None:
        def remove_both() -> None:
            self._folder.remove(PurePosixPath(run_uid))
            self._folder.remove(PurePosixPath(run_uid + _DRAFT))

        await in_thread(remove_both)

    def offer_keep_alive(self, run: Run) -> None:
        """Makes the file by which a sandbox says that a process still needs it."""
        if not self.alive_until(run):
            self._folder.write(_working_dir(run) / SANDBOX_ALIVE_FILE, io.BytesIO())

    def alive_until(self, run: Run) -> float:
        """Seconds since the epoch, or 0 if there is no such file."""
        try:
            return (self._folder.root / _working_dir(run) / SANDBOX_ALIVE_FILE).lstat().st_mtime
        except OSError:
            return 0

    def fresh_outputs_file(self, run: Run) -> Path:
        """Where a task may write its outputs. What an earlier attempt left there is dropped."""
        path = _outputs_file(run)
        self._folder.remove(path)
        return self._folder.root / path

    def outputs(self, run: Run) -> dict[str, str]:
        try:
            return parse_outputs(self._folder.read(_outputs_file(run), OUTPUTS_FILE_BYTES + 1))
        except FileNotFoundError:
            return {}
        except OutputsTooLarge as error:
            raise Failure(RunReason.OUTPUTS_TOO_LARGE, str(error), exit_code=0) from None
        except (OutputsInvalid, OSError) as error:
            raise Failure(RunReason.OUTPUTS_INVALID, str(error), exit_code=0) from None

    async def _fill(self, draft: PurePosixPath, run: Run, progress: Progress) -> None:
        folder, source = self._folder, run.spec.source or Source()
        if (folder.root / draft).exists():
            await in_thread(partial(folder.remove, draft))
        folder.make_folder(draft)
        if source.inline is not None:
            file = draft / (source.inline_path or INLINE_TASK_FILE)
            folder.write(file, io.BytesIO(source.inline.encode()), executable=True)
        elif source.archive:
            try:
                archive = io.BytesIO(base64.b64decode(source.archive))
            except binascii.Error as error:
                raise unprepared(f"source.archive is not base64: {error}") from None
            await in_thread(partial(unpack, [archive], folder, draft))
        elif source.repo_url:
            progress("Fetching the Git source")
            folder.make_folder(draft / _REPOSITORY)
            async with git.fetched(source.repo_url, source.commit_sha, run.metadata.uid) as paths:
                await in_thread(partial(unpack, _opened(paths), folder, draft / _REPOSITORY))


def is_workspace(path: Path) -> bool:
    """Whether it is a whole workspace, which may hold what a Run wrote."""
    return bool(_UID.fullmatch(path.name)) and path.is_dir()


def _opened(paths: list[Path]) -> Iterator[IO[bytes]]:
    for path in paths:
        with path.open("rb") as stream:
            yield stream


def _working_dir(run: Run) -> PurePosixPath:
    from_git = run.spec.source and run.spec.source.repo_url
    return PurePosixPath(run.metadata.uid, _REPOSITORY if from_git else "")


def _outputs_file(run: Run) -> PurePosixPath:
    return _working_dir(run) / _OUTPUTS
