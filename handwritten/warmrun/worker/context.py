"""The second argument of a handler. Its names are public: see docs/functions.md."""

import asyncio
import sys
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

# Given a capability, a name and a file's content, waits for `{"value": ...}` or `{"error": ...}`.
Ask = Callable[[str, str, bytes], dict[str, Any]]


class HostError(Exception):
    """The host refused a request, or could not carry it out."""


class HostClient:
    """Calls back to the Runtime Server. In a coroutine, each method returns an awaitable."""

    Error = HostError

    def __init__(self, ask: Ask, upload_bytes: int) -> None:
        self._ask_host = ask
        self._upload_bytes = upload_bytes

    def user_info(self) -> Any:
        """The caller's verified identity: `username`, `uid` and `groups`."""
        return self._ask("userInfo")

    def upload_file(self, name: str, content: bytes | str | Path) -> Any:
        """Stores bytes, text, or the file at a `Path`, and returns its URL."""
        limit = self._upload_bytes
        if isinstance(content, Path):
            with content.open("rb") as file:
                content = file.read(limit + 1)
        data = content.encode() if isinstance(content, str) else bytes(memoryview(content))
        if len(data) > limit:
            raise HostError(f"the file is over the limit of {limit} bytes")
        return self._ask("uploadFile", name, data)

    def access_token(self, name: str) -> Any:
        """The credential that the host holds under that name."""
        return self._ask("accessToken", name)

    def _ask(self, capability: str, name: str = "", data: bytes = b"") -> Any:
        def ask() -> Any:
            answer = self._ask_host(capability, str(name), data)
            if "error" in answer:
                raise HostError(answer["error"])
            return answer["value"]

        return asyncio.to_thread(ask) if asyncio._get_running_loop() else ask()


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
    ) -> None:
        self.invocation_id = invocation_id
        self.traceparent = traceparent or None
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
