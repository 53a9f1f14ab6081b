"""The tracing interface of the call path. It imports nothing of OpenTelemetry.

`tracer` is None unless traces are exported, so without them each hop costs one `if`.
"""

from collections.abc import Mapping
from typing import Protocol

from warmrun.contracts.invoker import Envelope


class Span(Protocol):
    @property
    def traceparent(self) -> str:
        """The W3C context that makes another span its child."""

    def end(self, failure: str = "") -> None:
        """`failure` is an error's code. Its message is left out, since it may hold a secret."""


class Tracer(Protocol):
    def start(
        self, step: str, parent: str, attributes: Mapping[str, str], *, ago: float = 0.0
    ) -> Span:
        """A span that began `ago` seconds back. With no `parent`, it starts a trace.

        One that is never ended is never exported.
        """


GATEWAY, DISPATCHER, QUEUE, HANDLER = "gateway", "dispatcher", "queue", "handler"
FUNCTION_ATTRIBUTE = "faas.name"

tracer: Tracer | None = None


def attributes_of(envelope: Envelope, namespace: str, function: str, run: str) -> dict[str, str]:
    attributes = {
        FUNCTION_ATTRIBUTE: function,
        "faas.invocation_id": envelope.invocation_id,
        "warmrun.namespace": namespace,
        "warmrun.run": run,
        "warmrun.tool": envelope.tool,
    }
    return {name: value for name, value in attributes.items() if value}
