"""Packs files into `source.archive`. The same content always gives the same text."""

import base64
import gzip
import io
import os
import tarfile
from collections.abc import Mapping
from pathlib import Path

from warmrun_api import limits
from warmrun_api.errors import InvalidRequest, RequestTooLarge

PACKED_BYTES = limits.ARCHIVE_CHARS // 4 * 3
_LARGEST_SHOWN = 5


def pack(root: Path, files: Mapping[str, Path]) -> str:
    """`files` maps names in the archive to paths under `root`."""
    sizes = {name: path.lstat().st_size for name, path in files.items()}
    if len(files) > limits.UNPACKED_SOURCE_FILES:
        raise _too_large(root, f"has over {limits.UNPACKED_SOURCE_FILES} files", sizes)
    if sum(sizes.values()) > limits.UNPACKED_SOURCE_BYTES:
        raise _too_large(root, f"holds over {_size(limits.UNPACKED_SOURCE_BYTES)}", sizes)
    packed = io.BytesIO()
    with (
        gzip.GzipFile(fileobj=packed, mode="wb", mtime=0) as compressed,
        tarfile.open(fileobj=compressed, mode="w") as archive,
    ):
        for name in sorted(files):
            _add(archive, name, files[name], root)
            if packed.tell() > PACKED_BYTES:
                break
    if packed.tell() > PACKED_BYTES:
        raise _too_large(root, f"is over {_size(PACKED_BYTES)} once packed", sizes)
    return base64.b64encode(packed.getvalue()).decode()


def _add(archive: tarfile.TarFile, name: str, path: Path, root: Path) -> None:
    entry = tarfile.TarInfo(name)
    if path.is_symlink():
        target = Path(os.path.realpath(path))
        if not target.is_relative_to(root):
            raise InvalidRequest(
                f"{path} links to {target}, outside the folder. Copy it in, or ignore it."
            )
        entry.type, entry.linkname = tarfile.SYMTYPE, os.path.relpath(target, path.parent)
        archive.addfile(entry)
        return
    content = path.read_bytes()
    entry.size = len(content)
    entry.mode = 0o755 if path.stat().st_mode & 0o100 else 0o644
    archive.addfile(entry, io.BytesIO(content))


def _too_large(root: Path, problem: str, sizes: Mapping[str, int]) -> RequestTooLarge:
    largest = sorted(sizes, key=lambda name: -sizes[name])[:_LARGEST_SHOWN]
    listing = "".join(f"  {_size(sizes[name]):>10}  {name}\n" for name in largest)
    return RequestTooLarge(
        f"{root} {problem}, which is the limit. Its largest files:\n{listing}"
        "Add what the code does not need to .gitignore, deploy from a Git URL, download large "
        "files when the handler is imported, or bake them into a Runtime image."
    )


def _size(count: int) -> str:
    return f"{count / 2**20:.1f} MiB" if count >= 2**20 else f"{count / 2**10:.1f} KiB"
