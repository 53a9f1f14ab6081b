"""Limits, names and errors: the light modules that everything may import."""

from collections.abc import Iterator

from codegen.model import Spec
from codegen.rendering import API, REFERENCE, Output, render, stamped


def emit(spec: Spec) -> Iterator[Output]:
    yield stamped(f"{API}/__init__.py", '"""All that follows from warmrun\'s spec."""\n')
    yield Output(f"{API}/py.typed", "")
    for module, doc, constants in (
        ("limits", "Sizes, counts and times that warmrun holds to.", spec.limits),
        ("names", "Labels, annotations and other names that programs agree on.", spec.names),
    ):
        yield render("python/constants.py.j2", f"{API}/{module}.py", doc=doc, constants=constants)
        yield render(f"docs/{module}.md.j2", f"{REFERENCE}/{module}.md", spec=spec)
    yield render("python/errors.py.j2", f"{API}/errors.py", spec=spec)
    yield render("docs/errors.md.j2", f"{REFERENCE}/errors.md", spec=spec)
