"""The names and labels of metrics, and their page."""

from collections.abc import Iterator

from codegen.model import Spec
from codegen.rendering import API, REFERENCE, Output, render


def emit(spec: Spec) -> Iterator[Output]:
    full_name = spec.metric_name
    yield render("python/metrics.py.j2", f"{API}/metrics.py", spec=spec, full_name=full_name)
    yield render("docs/metrics.md.j2", f"{REFERENCE}/metrics.md", spec=spec, full_name=full_name)
