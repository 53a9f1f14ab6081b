"""The TypeScript client: JavaScript with declarations, so that installing it compiles nothing."""

from collections.abc import Iterator

from codegen import typescript
from codegen.emitters.sandbox import bundle
from codegen.methods import methods, types_of
from codegen.model import Spec
from codegen.rendering import Output, render

_FILES = ("client.js", "client.d.ts", "errors.js", "errors.d.ts", "limits.js", "models.d.ts")
_SANDBOX_FACTS = (
    *("sandboxCalls", "sandboxCallSeconds", "sandboxChunkBytes", "sandboxIdleSeconds"),
    *("sandboxInterruptSeconds", "sandboxOutputBytes", "sandboxHandler", "sandboxLabel"),
    *("sandboxVersion", "deployImportSeconds", "finishedRunSeconds", "runsResource"),
    *("defaultRunsPerPod", "localRunsPerPod"),
)


def emit(spec: Spec) -> Iterator[Output]:
    values = {"spec": spec, "methods": list(methods(spec)), "types": types_of(spec)}
    for name in _FILES:
        path = f"generated/typescript/{name}"
        yield render(f"typescript_client/{name}.j2", path, ts=typescript, **values)
    known = {**spec.limits, **spec.names}
    yield render(
        "typescript_client/sandbox-facts.js.j2",
        "generated/typescript/sandbox-facts.js",
        ts=typescript,
        facts={name: known[name] for name in _SANDBOX_FACTS},
        source=bundle(spec),
    )
