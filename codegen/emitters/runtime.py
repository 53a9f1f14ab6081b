"""Copies `codegen/runtime/`, the code with no variable in it, to the same paths in `generated/`."""

from collections.abc import Iterator
from pathlib import Path

from codegen import go
from codegen.model import Spec
from codegen.rendering import Output, stamped

RUNTIME = Path(__file__).parent.parent / "runtime"


def emit(spec: Spec) -> Iterator[Output]:
    for file in sorted(RUNTIME.rglob("*")):
        path = file.relative_to(RUNTIME)
        if file.is_file() and not {"__pycache__", "node_modules"} & set(path.parts):
            source = f"codegen/runtime/{path.as_posix()}"
            text = file.read_text("utf-8")
            if file.suffix == ".go":
                text = go.with_module(text, spec.info.go_module)
            yield stamped(f"generated/{path.as_posix()}", text, source)
