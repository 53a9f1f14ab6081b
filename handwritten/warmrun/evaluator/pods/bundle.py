"""Copies the wrapper, with all that it needs to run in an image that has no Python, shell or libc.

Usage: bundle FOLDER
"""

import importlib
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path, PurePath

_WRAPPER = "warmrun.evaluator.pods.wrapper"
# What the wrapper imports only once it runs.
_LATE_IMPORTS = ("runpy", "concurrent.futures.thread", "encodings.ascii", "encodings.idna")


def wrapper_command(folder: PurePath) -> list[str]:
    """Needs no environment variable, so the function sees the image's own environment."""
    loader = [str(folder / "ld.so"), "--library-path", str(folder / "lib")]
    return [*loader, str(folder / "python"), "-X", "utf8", "-m", _WRAPPER]


def write_bundle(folder: Path) -> None:
    for name in (_WRAPPER, *_LATE_IMPORTS):
        importlib.import_module(name)
    files = {Path("modules", target): source for target, source in _modules()}
    files[Path("python")] = Path(sys.executable).resolve()
    binaries = [files[Path("python")], *(path for path in files.values() if path.suffix == ".so")]
    for target, source in (files | dict(_libraries(binaries))).items():
        (folder / target).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(source, folder / target)
    # Beside the interpreter, this file is its whole module path, and makes it ignore PYTHON*.
    (folder / "python._pth").write_text("modules\n")


def _modules() -> Iterator[tuple[Path, Path]]:
    """The files of all that this process has imported, with their places on a module path."""
    for module in list(sys.modules.values()):
        spec = getattr(module, "__spec__", None)
        if spec and spec.has_location:
            package = Path(*spec.parent.split("."))
            yield package / Path(spec.origin).name, Path(spec.origin)
            if spec.cached and (compiled := Path(spec.cached)).is_file():
                yield package / "__pycache__" / compiled.name, compiled


def _libraries(binaries: list[Path]) -> Iterator[tuple[Path, Path]]:
    listing = subprocess.run(["ldd", *binaries], capture_output=True, text=True, check=True).stdout
    for name, path in re.findall(r"^\t(?:(\S+) => )?(/\S+) \(", listing, re.MULTILINE):
        yield Path("lib", name) if name else Path("ld.so"), Path(path)


if __name__ == "__main__":
    write_bundle(Path(sys.argv[1]))
