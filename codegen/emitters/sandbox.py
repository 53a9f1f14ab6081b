"""The handler of a sandbox, bundled into the one file that each SDK sends as the Run's source."""

from collections.abc import Iterator
from pathlib import Path

from codegen import naming
from codegen.model import Spec
from codegen.rendering import API, ENVIRONMENT, Output, stamped
from codegen.sandbox import facts

_SOURCES = Path(facts.__file__).parent
# Go embeds only files of its own module.
_COPIES = (f"{API}/sandbox_tools.py", "generated/go/sandbox/tools.py")


def emit(spec: Spec) -> Iterator[Output]:
    text = bundle(spec)
    for path in _COPIES:
        yield stamped(path, text, "codegen/sandbox/")


def bundle(spec: Spec) -> str:
    modules = {file.stem: file.read_text("utf-8") for file in sorted(_SOURCES.glob("*.py"))}
    values = {naming.constant(key): each.value for key, each in spec.limits.items()}
    names = {naming.constant(key): each.value for key, each in spec.names.items()}
    known = values | names
    modules["facts"] = "".join(f"{name} = {known[name]!r}\n" for name in facts.__annotations__)
    return ENVIRONMENT.get_template("sandbox/bundle.py.j2").render(modules=modules)
