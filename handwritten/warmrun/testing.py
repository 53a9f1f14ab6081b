"""For a user's own tests, which call a handler directly. See docs/reference/functions.md."""

import asyncio
import inspect
import sys
import traceback
import uuid
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote

from warmrun.worker.context import Context
from warmrun.worker.host import Answer, HostClient, InvokeError, Question
from warmrun.worker.values import BINARY, decode, encode
from warmrun_api import limits
from warmrun_api.errors import HandlerError, NotFound
from warmrun_api.models import HostCapability
from warmrun_api.names import TOOL_SEPARATOR

# Given the event, returns the output, or an awaitable of it.
FakeFunction = Callable[[Any], Any]


class FakeContext(Context):
    """Its host answers from memory."""

    # What `host.upload_file` was given, by name.
    uploads: dict[str, bytes]
    # The name and the event of each `invoke`, and of each `spawn`.
    invoked: list[tuple[str, Any]]
    spawned: list[tuple[str, Any]]


def context(
    *,
    invocation_id: str | None = None,
    timeout: float = limits.CALL_SECONDS,
    traceparent: str | None = None,
    namespace: str = "default",
    function_name: str = "test",
    username: str = "test",
    groups: Sequence[str] = (),
    credentials: Mapping[str, str] | None = None,
    functions: Mapping[str, FakeFunction] | None = None,
) -> FakeContext:
    """A context for one call, with no server.

    `credentials` are what `host.access_token` gives. `functions` answer `invoke`, by the name of a
    Function or by `FUNCTION_TOOL`.
    """
    about = {
        "namespace": namespace,
        "function_name": function_name,
        "run_name": function_name,
        "run_uid": str(uuid.uuid4()),
    }
    user = {"username": username, "uid": "", "groups": list(groups)}
    fake = _FakeHost(user, credentials or {}, functions or {})
    host = HostClient(fake, limits.UPLOAD_BYTES, limits.REQUEST_BODY_BYTES)
    made = FakeContext(invocation_id or uuid.uuid4().hex, traceparent, timeout, about, {}, host)
    made.uploads, made.invoked, made.spawned = fake.uploads, fake.invoked, fake.spawned
    return made


@dataclass
class _FakeHost:
    """Events and outputs pass through JSON, and exceptions arrive as they would from a server."""

    user: dict[str, Any]
    credentials: Mapping[str, str]
    functions: Mapping[str, FakeFunction]
    uploads: dict[str, bytes] = field(default_factory=dict)
    invoked: list[tuple[str, Any]] = field(default_factory=list)
    spawned: list[tuple[str, Any]] = field(default_factory=list)

    def ask(self, question: Question, content: bytes) -> Answer:
        if question["capability"] != HostCapability.INVOKE:
            return self._answer(question["capability"], question["name"], content)
        try:
            output = self._call(question, content)
            return _reply(asyncio.run(output) if inspect.iscoroutine(output) else output)
        except Exception as error:
            return _failure(error)

    async def ask_async(self, question: Question, content: bytes) -> Answer:
        if question["capability"] != HostCapability.INVOKE:
            return self.ask(question, content)
        try:
            output = self._call(question, content)
            return _reply(await output if inspect.isawaitable(output) else output)
        except Exception as error:
            return _failure(error)

    def _answer(self, capability: str, name: str, content: bytes) -> Answer:
        if capability == HostCapability.USER_INFO:
            return {"value": self.user}
        if capability == HostCapability.UPLOAD_FILE:
            self.uploads[name] = content
            return {"value": f"memory:///{quote(name)}"}
        if name in self.credentials:
            return {"value": self.credentials[name]}
        return {"error": f"the host holds no credential named {name!r}"}

    def _call(self, question: Question, content: bytes) -> Any:
        name = TOOL_SEPARATOR.join(filter(None, [question["name"], question["tool"]]))
        (self.spawned if question["spawn"] else self.invoked).append((name, decode(content)))
        if question["spawn"]:
            return uuid.uuid4().hex
        if name not in self.functions:
            detail = f"there is no Function {name} among the context's `functions`"
            raise InvokeError(NotFound.code, detail, NotFound.executed)
        return self.functions[name](decode(content))


def _reply(output: Any) -> Answer:
    output = list(output) if inspect.isgenerator(output) else output
    return {"body": encode(output, sys.maxsize), "bytes": isinstance(output, BINARY)}


def _failure(error: Exception) -> Answer:
    """A fake raises `InvokeError` to choose the code. Anything else is its handler's failure."""
    if isinstance(error, InvokeError):
        problem = {"code": error.code, "detail": error.detail, "executed": error.executed}
        return {"problem": problem | {"errorType": error.error_type}}
    kind, trace = type(error).__name__, "".join(traceback.format_exception(error))
    return {"problem": HandlerError(f"{kind}: {error}", error_type=kind, traceback=trace).problem()}
