"""What a handler may ask of its Runtime Server. Public: see docs/reference/functions.md."""

import asyncio
import base64
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Protocol

from .failures import CallError
from .values import decode, encode

# The head of a QUESTION frame, and that of an ANSWER with its body under the key `body`.
Question = dict[str, Any]
Answer = dict[str, Any]


class Host(Protocol):
    def ask(self, question: Question, content: bytes) -> Answer: ...

    async def ask_async(self, question: Question, content: bytes) -> Answer: ...


class HostError(Exception):
    """The host refused a request, or could not carry it out."""


class InvokeError(HostError):
    """A call to a Function failed. Only where `executed` is "no" is it safe to make it again."""

    def __init__(
        self,
        code: str,
        detail: str,
        executed: str = "unknown",
        *,
        function: str = "",
        invocation_id: str | None = None,
        error_type: str | None = None,
        traceback: str | None = None,
        logs: str | None = None,
    ) -> None:
        super().__init__(code, detail)
        self.code, self.detail, self.executed = code, detail, executed
        self.function, self.invocation_id = function, invocation_id
        self.error_type, self.traceback, self.logs = error_type, traceback, logs

    def __str__(self) -> str:
        called = f"calling {self.function} failed with " if self.function else ""
        return f"{called}{self.code} (executed: {self.executed}): {self.detail}"


class HostClient:
    """Calls back to the Runtime Server. In a coroutine, each method returns an awaitable."""

    Error = HostError

    def __init__(self, host: Host, upload_bytes: int, input_bytes: int) -> None:
        self._host = host
        self._upload_bytes = upload_bytes
        self._input_bytes = input_bytes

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

    def call_function(
        self,
        name: str,
        event: Any,
        *,
        tool: str | None,
        timeout: float | None,
        spawn: bool = False,
        key: str | None = None,
    ) -> Any:
        """What `Context.invoke` and `Context.spawn` do."""

        def refusal(code: str, detail: str) -> InvokeError:
            return InvokeError(code, detail, "no", function=name)

        if not (isinstance(name, str) and name):
            raise refusal("InvalidRequest", f"{name!r} is not a Function's name")
        if timeout is not None and not 0 < timeout < sys.maxsize:
            raise refusal("InvalidRequest", f"the timeout {timeout} is no positive number")
        try:
            body = encode(event, sys.maxsize)
        except CallError as error:
            raise refusal("InvalidRequest", str(error).replace("output", "event", 1)) from None
        if len(body) > self._input_bytes:
            sizes = f"{len(body)} bytes, and the limit is {self._input_bytes}"
            raise refusal("RequestTooLarge", f"the event is {sizes}")
        options = {
            "tool": _text(tool or ""),
            "timeout": float(timeout or 0),
            "spawn": spawn,
            "key": _text(key or ""),
        }
        return self._ask("invoke", name, body, options, lambda answer: _output_of(answer, name))

    def _ask(
        self,
        capability: str,
        name: str = "",
        content: bytes = b"",
        options: Mapping[str, Any] | None = None,
        read: Callable[[Answer], Any] | None = None,
    ) -> Any:
        question = {"capability": capability, "name": _text(name), **(options or {})}
        read = read or _value_of

        async def ask() -> Any:
            return read(await self._host.ask_async(question, content))

        return ask() if asyncio._get_running_loop() else read(self._host.ask(question, content))


def _text(value: object) -> str:
    """Half of a surrogate pair would make the frame unreadable."""
    return str(value).encode(errors="backslashreplace").decode()


def _value_of(answer: Answer) -> Any:
    if "value" not in answer:
        raise HostError(answer.get("error") or answer["problem"]["detail"])
    return answer["value"]


def _output_of(answer: Answer, function: str) -> Any:
    if "error" in answer:  # The call that asked has ended.
        executed = "unknown" if answer.get("sent") else "no"
        raise InvokeError("Cancelled", answer["error"], executed, function=function)
    if problem := answer.get("problem"):
        raise InvokeError(
            problem["code"],
            problem["detail"],
            problem["executed"],
            function=function,
            invocation_id=problem.get("invocationId"),
            error_type=problem.get("errorType"),
            traceback=problem.get("traceback"),
            logs=problem.get("logs"),
        )
    output = decode(answer["body"])
    return base64.b64decode(output) if answer.get("bytes") else output
