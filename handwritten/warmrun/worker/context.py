"""The second argument of a handler. Its names are public: see docs/reference/functions.md."""

import sys
import time
from collections.abc import Mapping
from typing import Any

from .host import HostClient


class Context:
    """What a handler knows of its call. It also has the members of AWS Lambda's context."""

    function_version = "$LATEST"
    # These have no meaning here, but logging libraries for Lambda read them.
    invoked_function_arn = ""
    memory_limit_in_mb = identity = client_context = None

    def __init__(
        self,
        invocation_id: str,
        traceparent: str | None,
        timeout: float,
        about: Mapping[str, str],
        outputs: dict[str, Any],
        host: HostClient,
        span: str = "",
    ) -> None:
        self.invocation_id = invocation_id
        self.traceparent = traceparent or None
        self.current_traceparent = span or self.traceparent
        self.deadline = time.time() + timeout
        self.namespace = about.get("namespace", "")
        self.function_name = about.get("function_name", "")
        self.run_name = about.get("run_name", "")
        self.run_uid = about.get("run_uid", "")
        self.host = host
        self._outputs = outputs

    @property
    def outputs(self) -> dict[str, Any]:
        """Named strings that go to the caller beside the output."""
        return self._outputs

    def invoke(
        self, name: str, event: Any = None, *, tool: str | None = None, timeout: float | None = None
    ) -> Any:
        """Calls a Function, or its tool `FUNCTION_TOOL`, and returns the output.

        In a coroutine, await it. A failure raises `warmrun.InvokeError`.
        """
        return self.host.call_function(name, event, tool=tool, timeout=timeout)

    def spawn(
        self,
        name: str,
        event: Any = None,
        *,
        tool: str | None = None,
        timeout: float | None = None,
        idempotency_key: str | None = None,
    ) -> Any:
        """Like `invoke`, but queues a call that outlives this one, and returns its ID."""
        return self.host.call_function(
            name, event, tool=tool, timeout=timeout, spawn=True, key=idempotency_key
        )

    def remaining_seconds(self) -> float:
        return max(0.0, self.deadline - time.time())

    def get_remaining_time_in_millis(self) -> int:
        # A task's handler has no deadline.
        return int(min(self.remaining_seconds() * 1000, sys.maxsize))

    @property
    def aws_request_id(self) -> str:
        return self.invocation_id

    @property
    def log_group_name(self) -> str:
        return f"{self.namespace}/{self.function_name or self.run_name}"

    @property
    def log_stream_name(self) -> str:
        return self.run_name

    def __repr__(self) -> str:
        return f"<Context of call {self.invocation_id}>"
