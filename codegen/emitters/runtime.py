"""Copies `codegen/runtime/`, the code with no variable in it, to the same paths in `generated/`."""

from collections.abc import Iterator
from pathlib import Path

from codegen.model import Spec
from codegen.rendering import Output, stamped

RUNTIME = Path(__file__).parent.parent / "runtime"


def emit(spec: Spec) -> Iterator[Output]:
    for file in sorted(RUNTIME.rglob("*")):
        path = file.relative_to(RUNTIME)
        if file.is_file() and not {"__pycache__", "node_modules"} & set(path.parts):
            source = f"codegen/runtime/{path.as_posix()}"
            yield stamped(f"generated/{path.as_posix()}", file.read_text("utf-8"), source)
