"""A class for each group of settings, and their page."""

from collections.abc import Iterator

from codegen.model import Spec
from codegen.prose import bounds_of, type_of
from codegen.python import type_name
from codegen.rendering import API, REFERENCE, Output, render


def emit(spec: Spec) -> Iterator[Output]:
    yield render("python/settings.py.j2", f"{API}/settings.py", spec=spec, type_name=type_name)
    yield render(
        "docs/settings.md.j2",
        f"{REFERENCE}/settings.md",
        spec=spec,
        type_of=type_of,
        bounds_of=bounds_of,
    )
