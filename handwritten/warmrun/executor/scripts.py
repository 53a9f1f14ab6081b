"""Bash reads a carriage return or a byte order mark as part of a command."""

from codecs import BOM_UTF8
from pathlib import Path


def mend_line_ends(folder: Path, entrypoint: Path | None) -> None:
    """Rewrites the scripts that were saved on Windows. The folder is the Run's own copy."""
    for script in (entrypoint, *folder.rglob("*.sh"), *folder.rglob("*.bash")):
        if script and script.is_file() and script.resolve().is_relative_to(folder):
            text = script.read_bytes()
            if text.startswith(BOM_UTF8) or text.partition(b"\n")[0].endswith(b"\r"):
                script.write_bytes(text.removeprefix(BOM_UTF8).replace(b"\r\n", b"\n"))
