"""Unpacks gzipped tar files, within limits, and never outside their folder."""

import gzip
import io
import posixpath
import tarfile
import zlib
from collections.abc import Iterable
from pathlib import PurePosixPath
from typing import IO

from warmrun.runtimed.failure import Failure, unprepared
from warmrun.runtimed.source.folder import Folder
from warmrun_api.limits import UNPACKED_SOURCE_BYTES, UNPACKED_SOURCE_FILES


def unpack(archives: Iterable[IO[bytes]], folder: Folder, into: PurePosixPath) -> None:
    """The limits are for all the archives together."""
    entries = size = 0
    try:
        for archive in archives:
            stream = gzip.GzipFile(fileobj=archive)
            with tarfile.open(fileobj=_Bounded(stream, size), mode="r|") as tar:
                for member in tar:
                    if (entries := entries + 1) > UNPACKED_SOURCE_FILES:
                        raise unprepared(
                            f"The source has more than {UNPACKED_SOURCE_FILES} entries"
                        )
                    _extract(tar, member, folder, into)
            size += stream.tell()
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

    def __init__(self, stream: gzip.GzipFile, spent: int) -> None:
        self._spent = spent
        self._stream = stream

    def read(self, size: int = -1) -> bytes:
        data = self._stream.read(size)
        if self._spent + self._stream.tell() > UNPACKED_SOURCE_BYTES:
            raise unprepared(f"The source unpacks to more than {UNPACKED_SOURCE_BYTES} bytes")
        return data
