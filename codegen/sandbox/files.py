"""Files and folders. The disk is used on threads, so that a slow one delays no other call."""

import base64
import errno
import os
import secrets
import shutil
import stat
import tarfile
import tempfile
from asyncio import to_thread
from collections.abc import AsyncIterator
from pathlib import Path
from typing import IO

from . import environment, facts
from .calls import Message, Refusal
from .children import make_ready

_ENTRIES_IN_AN_ITEM = 100
_KINDS = {stat.S_IFREG: "file", stat.S_IFDIR: "folder", stat.S_IFLNK: "link"}


async def read(event: Message) -> Message:
    def work() -> bytes:
        with environment.path_of(event["path"]).open("rb") as file:
            file.seek(event["offset"])
            return file.read(event["size"])

    return {"data": base64.b64encode(await to_thread(work)).decode()}


async def write(event: Message) -> Message:
    """One chunk of a file, for a small file or a server that takes no streams."""
    upload = Upload(await _to_change(event["path"]), event["upload"])

    def work() -> None:
        with upload.draft.open("r+b" if event["offset"] else "wb") as file:
            file.seek(event["offset"])
            file.write(base64.b64decode(event["data"]))
        if event["last"]:
            upload.finish(event.get("mode"))

    await to_thread(work)
    return {}


async def receive(event: Message) -> Message:
    upload = Upload(await _to_change(event["path"]), secrets.token_hex(8))
    try:
        with upload.draft.open("wb") as file:
            async for chunk in event["body"]:
                await to_thread(file.write, chunk)
        upload.finish(event.get("mode"))
    finally:
        upload.draft.unlink(missing_ok=True)
    return {}


class Upload:
    """Collects the bytes beside the file, which changes only when the last has come."""

    def __init__(self, path: Path, key: str) -> None:
        self._path = Path(os.path.realpath(path))
        if self._path.is_dir():
            raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
        self._path.parent.mkdir(parents=True, exist_ok=True)
        self.draft = self._path.with_name(f".{key}.part")

    def finish(self, mode: int | None) -> None:
        if mode is not None or self._path.exists():
            self.draft.chmod(self._path.stat().st_mode if mode is None else mode)
        self.draft.replace(self._path)


async def unpack(event: Message) -> Message:
    """Adds an uploaded tar file's contents to a folder, and deletes the tar file."""
    archive, folder = environment.path_of(event["archive"]), await _to_change(event["path"])

    def work() -> None:
        try:
            if not hasattr(tarfile, "tar_filter"):
                detail = "to take a folder, the sandbox needs Python 3.11.4 or later"
                raise Refusal("Unsupported", detail)
            folder.mkdir(parents=True, exist_ok=True)
            with tarfile.open(archive) as members:
                members.extractall(folder, filter=_over_links)
        except tarfile.TarError as error:
            raise OSError(errno.EINVAL, str(error)) from None
        finally:
            archive.unlink()

    await to_thread(work)
    return {}


def _over_links(member: tarfile.TarInfo, folder: str) -> tarfile.TarInfo | None:
    """A link is replaced and not written through. The files belong to whoever unpacks them."""
    if not member.isdir() and (old := Path(folder, member.name)).is_symlink():
        old.unlink()
    return tarfile.tar_filter(member, folder).replace(uid=None, gid=None, uname=None, gname=None)  # type: ignore[arg-type]


async def send(event: Message) -> AsyncIterator[bytes]:
    """A file's bytes, or with `packed` a folder's as a tar file."""
    path = environment.path_of(event["path"])
    file = await to_thread(_packed if event.get("packed") else _opened, path)

    async def chunks() -> AsyncIterator[bytes]:
        with file:
            while chunk := await to_thread(file.read, facts.SANDBOX_CHUNK_BYTES):
                yield chunk

    return chunks()


def _opened(path: Path) -> IO[bytes]:
    if stat.S_IFMT(path.stat().st_mode) not in _KINDS:
        raise OSError(errno.EINVAL, "a pipe, socket or device may have no end")
    return path.open("rb")


def _packed(folder: Path) -> IO[bytes]:
    file = tempfile.TemporaryFile(dir=environment.WORKSPACE)  # noqa: SIM115
    with tarfile.open(fileobj=file, mode="w") as members:
        members.add(folder.resolve(), ".")
    file.seek(0)
    return file


async def describe(event: Message) -> Message:
    """Follows links."""
    return _entry(event["path"], environment.path_of(event["path"]).stat())


async def entries(event: Message) -> AsyncIterator[Message]:
    root = environment.path_of(event["path"])

    def walk(folder: Path) -> list[Message]:
        found = []
        for path in sorted(folder.iterdir()):
            try:
                found.append(entry := _entry(str(path.relative_to(root)), path.lstat()))
                if event["recursive"] and entry["kind"] == "folder":
                    found += walk(path)
            except FileNotFoundError:  # Running code has just deleted it.
                continue
        return found

    found = await to_thread(walk, root)

    async def parts() -> AsyncIterator[Message]:
        for start in range(0, len(found), _ENTRIES_IN_AN_ITEM):
            yield {"entries": found[start : start + _ENTRIES_IN_AN_ITEM]}

    return parts()


def _entry(path: str, status: os.stat_result) -> Message:
    return {
        "name": path,
        "kind": _KINDS.get(stat.S_IFMT(status.st_mode), "other"),
        "size": status.st_size,
        "modified": status.st_mtime,
        "mode": stat.S_IMODE(status.st_mode),
    }


async def remove(event: Message) -> Message:
    if not event["path"]:
        raise OSError(errno.ENOENT, "the path is empty")
    path = await _to_change(event["path"])
    if path.is_symlink() or not path.is_dir():
        path.unlink()
    elif event["recursive"]:
        await to_thread(shutil.rmtree, path)
    else:
        path.rmdir()
    return {}


async def _to_change(given: str) -> Path:
    path = environment.path_of(given)
    if not environment.is_ready() and environment.is_package_file(path):
        await make_ready()
    return path
