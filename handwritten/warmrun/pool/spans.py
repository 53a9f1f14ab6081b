"""The spans of one call in a pool: its wait in the queue, and then its handler."""

from collections.abc import Mapping

from warmrun.contracts.invoker import Envelope
from warmrun.telemetry.tracing import HANDLER, QUEUE, Tracer, attributes_of


class CallSpans:
    """`parent` is the gateway's or dispatcher's span. Without one, they join the caller's trace."""

    def __init__(
        self, tracer: Tracer, parent: str, envelope: Envelope, about: Mapping[str, str]
    ) -> None:
        place = (about.get(name, "") for name in ("namespace", "function_name", "run_name"))
        self._tracer = tracer
        self._attributes = attributes_of(envelope, *place)
        parent = parent or envelope.traceparent
        self._current = tracer.start(QUEUE, parent, self._attributes)
        # With no parent at all, the two must still be one trace.
        self._parent = parent or self._current.traceparent

    def offer(self) -> str:
        """Starts the handler's span, and gives its context. It counts only once `accepted`."""
        self._offered = self._tracer.start(HANDLER, self._parent, self._attributes)
        return self._offered.traceparent

    def accepted(self) -> None:
        self._current.end()
        self._current = self._offered

    def end(self, failure: str) -> None:
        self._current.end(failure)
