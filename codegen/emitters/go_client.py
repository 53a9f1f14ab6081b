"""The Go client. Its templates are laid out as gofmt would, so that generating needs no Go."""

from collections.abc import Iterator

from codegen import go
from codegen.emitters.runtime import RUNTIME
from codegen.methods import methods, types_of
from codegen.model import Spec
from codegen.rendering import Output, render, stamped

_MODULE = "generated/go"
_SANDBOX_TOOLS = "warmrun_api/sandbox_tools.py"


def emit(spec: Spec) -> Iterator[Output]:
    values = {"spec": spec, "go": go, "methods": list(methods(spec)), "types": types_of(spec)}
    yield Output(f"{_MODULE}/go.mod", f"module {spec.info.go_module}\n\ngo 1.24\n")
    for name in ("codes", "models", "routes"):
        yield render(f"go_client/{name}.go.j2", f"{_MODULE}/{name}.go", **values)
    yield render("go_client/constants.go.j2", f"{_MODULE}/internal/facts/facts.go", **values)
    # Go embeds only files of its own module, and both SDKs must send the same handler.
    tools = (RUNTIME / _SANDBOX_TOOLS).read_text("utf-8")
    yield stamped(f"{_MODULE}/sandbox/tools.py", tools, f"codegen/runtime/{_SANDBOX_TOOLS}")
