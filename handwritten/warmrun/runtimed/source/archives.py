"""Unpacks a gzipped tar file, within limits, and never outside its folder."""

import gzip
import io
import posixpath
import tarfile
import zlib
from pathlib import PurePosixPath
from typing import IO

from warmrun.runtimed.failure import Failure, unprepared
from warmrun.runtimed.source.folder import Folder
from warmrun_api.limits import UNPACKED_SOURCE_BYTES, UNPACKED_SOURCE_FILES


def unpack(archive: IO[bytes], folder: Folder, into: PurePosixPath) -> None:
    try:
        with tarfile.open(fileobj=_Bounded(gzip.GzipFile(fileobj=archive)), mode="r|") as tar:
            for count, member in enumerate(tar, 1):
                if count > UNPACKED_SOURCE_FILES:
                    raise unprepared(f"The source has more than {UNPACKED_SOURCE_FILES} entries")
                _extract(tar, member, folder, into)
    except (tarfile.TarError, gzip.BadGzipFile, zlib.error, EOFError, ValueError) as error:
        raise unprepared(f"The source archive is not a whole .tar.gz file: {error}") from None


def _extract(
    tar: tarfile.TarFile, member: tarfile.TarInfo, folder: Folder, into: PurePosixPath
) -> None:
    name = PurePosixPath(member.name)
    if name.is_absolute() or ".." in name.parts:
        raise _refused(member, "is outside the source's folder")
    try:
        if member.isdir():
            folder.make_folder(into / name)
        elif member.issym():
            target = PurePosixPath(posixpath.normpath(name.parent / member.linkname))
            if target.is_absolute() or ".." in target.parts:
                raise _refused(member, "links to a place outside the source's folder")
            folder.link(into / name, member.linkname)
        # A sparse file could be far larger than the bytes that we count.
        elif member.isfile() and not member.issparse() and (content := tar.extractfile(member)):
            folder.write(into / name, content, executable=bool(member.mode & 0o100))
        else:
            raise _refused(member, "is not a plain file, a folder or a symlink")
    except OSError as error:
        raise _refused(member, f"cannot be written: {error.strerror or error}") from None


def _refused(member: tarfile.TarInfo, why: str) -> Failure:
    return unprepared(f"The source's entry {member.name[:200]!r} {why}")


class _Bounded(io.RawIOBase):
    """Counts headers too, which tarfile would read into memory whatever their size."""

    def __init__(self, stream: gzip.GzipFile) -> None:
        self._stream = stream

    def read(self, size: int = -1) -> bytes:
        data = self._stream.read(size)
        if self._stream.tell() > UNPACKED_SOURCE_BYTES:
            raise unprepared(f"The source unpacks to more than {UNPACKED_SOURCE_BYTES} bytes")
        return data
