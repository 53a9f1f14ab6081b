"""The Go client. Its templates are laid out as gofmt would, so that generating needs no Go."""

from collections.abc import Iterator

from codegen import go
from codegen.methods import methods, types_of
from codegen.model import Spec
from codegen.rendering import Output, render

_MODULE = "generated/go"


def emit(spec: Spec) -> Iterator[Output]:
    values = {"spec": spec, "go": go, "methods": list(methods(spec)), "types": types_of(spec)}
    yield Output(f"{_MODULE}/go.mod", f"module {spec.info.go_module}\n\ngo 1.24\n")
    for name in ("codes", "models", "routes"):
        yield render(f"go_client/{name}.go.j2", f"{_MODULE}/{name}.go", **values)
    yield render("go_client/constants.go.j2", f"{_MODULE}/internal/facts/facts.go", **values)
