"""The Go client. Its templates are laid out as gofmt would, so that generating needs no Go."""

from collections.abc import Iterator

from codegen import go
from codegen.methods import methods
from codegen.model import Spec
from codegen.prose import types_under
from codegen.rendering import Output, render
from codegen.tree import PROJECT

_MODULE = "generated/go"
_FILES = ("client", "errors", "models", "replies", "routes")
_SANDBOX_TOOLS = PROJECT / "handwritten/warmrun/sdk/sandbox/tools.py"


def emit(spec: Spec) -> Iterator[Output]:
    all_methods = list(methods(spec))
    roots = ["Problem"]
    for method in all_methods:
        roots += [method.result or "", method.route.body.type if method.route.body else ""]
    values = {"spec": spec, "go": go, "methods": all_methods, "types": types_under(spec, roots)}
    yield Output(f"{_MODULE}/go.mod", "module warmrun\n\ngo 1.24\n")
    for name in _FILES:
        yield render(f"go_client/{name}.go.j2", f"{_MODULE}/{name}.go", **values)
    yield render("go_client/constants.go.j2", f"{_MODULE}/internal/facts/facts.go", **values)
    # Go embeds only files of its own module, and both SDKs must send the same handler.
    tools = _SANDBOX_TOOLS.read_text().replace("`", '` + "`" + `')
    yield render(
        "go_client/sandboxtools.go.j2", f"{_MODULE}/internal/sandboxtools/source.go", tools=tools
    )
