"""Moves files and folders to and from a sandbox."""

import base64
import os
import secrets
import stat
import tarfile
import tempfile
import warnings
from collections.abc import Generator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO

from warmrun.sdk.sandbox.tools import Tools
from warmrun_api import limits
from warmrun_api.errors import Unsupported

SandboxPath = str | os.PathLike[str]

_CHUNK = limits.SANDBOX_CHUNK_BYTES
# A transfer has no timeout of its own: a stalled one is ended by the server.
_TRANSFER_SECONDS = limits.LONGEST_SANDBOX_PROCESS_SECONDS


def path_in(tools: Tools, path: SandboxPath) -> str:
    text = os.fspath(path)
    if text == "~" or text.startswith("~/"):
        tools.require("entries", "a home of its own, which `~` means")
    return text


def read(tools: Tools, path: str, *, packed: bool = False) -> Generator[bytes, None, None]:
    if tools.has("send"):
        yield from tools.items("send", path=path, packed=packed, timeout=_TRANSFER_SECONDS)
        return
    offset, chunk = 0, b""
    while not offset or len(chunk) == _CHUNK:
        chunk = base64.b64decode(tools.call("read", path=path, offset=offset, size=_CHUNK)["data"])
        yield chunk
        offset += _CHUNK


def write(tools: Tools, path: str, file: IO[bytes], mode: int | None = None) -> None:
    chunk, following = file.read(_CHUNK), file.read(_CHUNK)
    # A stream needs its own connection, so a small file is sent in an ordinary call.
    if following and tools.takes_streams():
        body = chain([chunk, following], iter(partial(file.read, _CHUNK), b""))
        tools.call("receive", path=path, mode=mode, body=body, timeout=_TRANSFER_SECONDS)
        return
    send = partial(tools.call, "write", path=path, mode=mode, upload=secrets.token_hex(8))
    offset = 0
    while True:
        send(offset=offset, data=base64.b64encode(chunk).decode(), last=not following)
        if not following:
            return
        offset, chunk, following = offset + len(chunk), following, file.read(_CHUNK)


def upload(tools: Tools, source: Path, path: str) -> None:
    if not source.is_dir():
        with source.open("rb") as file:
            write(tools, path, file, stat.S_IMODE(source.stat().st_mode))
        return
    tools.require("unpack", "uploads of folders")
    archive = f"~/.{secrets.token_hex(8)}.tar"
    with tempfile.TemporaryFile() as packed:
        with tarfile.open(fileobj=packed, mode="w") as members:
            members.add(source.resolve(), ".")
        packed.seek(0)
        write(tools, archive, packed)
    tools.call("unpack", archive=archive, path=path, timeout=_TRANSFER_SECONDS)


def download(tools: Tools, path: str, target: Path) -> None:
    tools.require("describe", "download. Use read_file")
    entry = tools.call("describe", path=path)
    if entry["kind"] == "folder":
        if not hasattr(tarfile, "data_filter"):
            raise Unsupported("to download a folder safely, run this on Python 3.11.4 or later")
        with tempfile.TemporaryFile() as packed:
            packed.writelines(read(tools, path, packed=True))
            packed.seek(0)
            target.mkdir(parents=True, exist_ok=True)
            with tarfile.open(fileobj=packed, mode="r:") as members:
                members.extractall(target, filter=_if_harmless)
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{secrets.token_hex(8)}.part")
    try:
        # Copy only the executable bit of the sandbox's mode. The umask decides the rest.
        mode = 0o777 if entry["mode"] & stat.S_IXUSR else 0o666
        with open(draft, "xb", opener=partial(os.open, mode=mode)) as file:
            file.writelines(read(tools, path))
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _if_harmless(member: tarfile.TarInfo, folder: str) -> tarfile.TarInfo | None:
    """The sandbox's code decides what is in the archive, and may not be trusted."""
    try:
        return tarfile.data_filter(member, folder)
    except tarfile.FilterError as error:
        warnings.warn(f"left out of the download: {error}", stacklevel=1)
        return None
