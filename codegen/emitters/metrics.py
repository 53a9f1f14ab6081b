"""The names and labels of metrics, and their page."""

from collections.abc import Iterator

from codegen.model import Spec
from codegen.naming import snake
from codegen.rendering import API, REFERENCE, Output, render


def emit(spec: Spec) -> Iterator[Output]:
    def full_name(name: str) -> str:
        suffix = "_total" if spec.metrics[name].kind == "counter" else ""
        return f"{spec.info.title}_{snake(name)}{suffix}"

    yield render("python/metrics.py.j2", f"{API}/metrics.py", spec=spec, full_name=full_name)
    yield render("docs/metrics.md.j2", f"{REFERENCE}/metrics.md", spec=spec, full_name=full_name)
