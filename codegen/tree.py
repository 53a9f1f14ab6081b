"""The generated part of the project: formats it, compares it and writes it."""

import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

from codegen.rendering import CONTRACT_TESTS, REFERENCE, Output

PROJECT = Path(__file__).parent.parent
# A file in these folders that no emitter gives is left over, and is removed.
GENERATED_FOLDERS = ("generated", "charts", REFERENCE, CONTRACT_TESTS)

Files = dict[str, str]


def formatted(outputs: Iterable[Output]) -> Files:
    files = dict(outputs)
    python = [path for path in files if path.endswith((".py", ".pyi"))]
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        (root / "pyproject.toml").write_bytes((PROJECT / "pyproject.toml").read_bytes())
        write(root, files, python)
        _ruff(root, "check", "--select=I,F401", "--fix-only")
        _ruff(root, "format")
        return files | {path: (root / path).read_text(encoding="utf-8") for path in python}


def differences(root: Path, files: Files) -> list[str]:
    present = {
        file.relative_to(root).as_posix()
        for folder in GENERATED_FOLDERS
        for file in (root / folder).rglob("*")
        if file.is_file() and "__pycache__" not in file.parts
    }
    return sorted(path for path in present | files.keys() if _read(root / path) != files.get(path))


def write(root: Path, files: Files, paths: Iterable[str]) -> None:
    for path in paths:
        file = root / path
        if path in files:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(files[path], encoding="utf-8")
        else:
            file.unlink()


def _read(file: Path) -> str | None:
    return file.read_text(encoding="utf-8") if file.exists() else None


def _ruff(root: Path, *arguments: str) -> None:
    command = [sys.executable, "-m", "ruff", *arguments, "--quiet", "--no-cache"]
    subprocess.run(command, cwd=root, check=True)
