"""Calls the tools of the handler inside a sandbox, whose source is in codegen/sandbox."""

import errno
import json
from collections.abc import Generator, Iterable
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any

from warmrun.sdk.client import Client
from warmrun.sdk.errors import SandboxGone
from warmrun.sdk.sandbox import runs
from warmrun.sdk.sandbox.results import OnOutput, Output, too_old
from warmrun_api import limits, names
from warmrun_api.errors import (
    HandlerError,
    InvalidRequest,
    NotFound,
    NotReady,
    Unsupported,
    from_problem,
)
from warmrun_api.exchange import replies, requests
from warmrun_api.exchange.replies import Document
from warmrun_api.models import Run

# The handler enforces the timeout itself. The server's timeout would kill the worker, so it is set
# this much later. That leaves time for code to wait its turn, and for packages to be copied.
_MARGIN_SECONDS = limits.INSTALL_SECONDS
_LONGEST_SECONDS = limits.LONGEST_SANDBOX_PROCESS_SECONDS


@dataclass(slots=True)
class _State:
    closed: bool = False
    # What has been found out about the handler and its server, each on first need.
    tools: list[str] | None = None
    takes_streams: bool | None = None


@dataclass(frozen=True, slots=True)
class Tools:
    client: Client
    run: Run
    state: _State = field(default_factory=_State)

    def over(self, client: Client) -> "Tools":
        """The same sandbox, reached through another client."""
        return replace(self, client=client)

    def has(self, tool: str) -> bool:
        if self.state.tools is None:
            try:
                self.state.tools = self.call("hello")["tools"]
            except HandlerError as error:
                if error.error_type != "KeyError":
                    raise
                self.state.tools = []  # The released handler knows no `hello`.
        return tool in self.state.tools

    def require(self, tool: str, feature: str) -> None:
        if not self.has(tool):
            raise too_old(feature)

    def takes_streams(self) -> bool:
        if self.state.takes_streams is None:
            try:
                streamed = self.has("receive") and self.call("hello", body=())["streamed"]
            except (InvalidRequest, Unsupported):  # From an older gateway or Pod.
                streamed = False
            self.state.takes_streams = streamed
        return self.state.takes_streams

    def call(self, tool: str, **arguments: Any) -> Document:
        [reply] = self.items(tool, **arguments)
        return dict(reply)

    def execute(
        self, tool: str, timeout: float, on_output: OnOutput | None, **arguments: Any
    ) -> list[Document]:
        """Passes on what is printed, and returns the other items. The last is the outcome."""
        check_timeout(timeout)
        if on_output:
            self.require("follow", "on_output")
        # The released handler reads its limits from each call.
        arguments |= {"timeout": timeout, "outputBytes": limits.SANDBOX_OUTPUT_BYTES}
        others = []
        with closing(self.items(tool, live=bool(on_output), **arguments)) as items:
            for item in items:
                if "stream" not in item:
                    others.append(item)
                elif on_output and item["text"]:
                    on_output(Output.of(item))
        return others

    def items(
        self, tool: str, *, body: Iterable[bytes] | None = None, **arguments: Any
    ) -> Generator[Any, None, None]:
        """The items of the reply, or the reply as the only one. Closing it stops the tool."""
        name, uid = self.run.metadata.name, self.run.metadata.uid
        if self.state.closed:
            raise SandboxGone(f"the sandbox {name} is closed")
        event: Any = {"tool": tool, **arguments}
        request = requests.invoke_run(
            self.client.namespace,
            self.run.spec.runtime,
            uid,
            event if body is None else chain([json.dumps(event).encode() + b"\n"], body),
            timeout=min(arguments.get("timeout", 0) + _MARGIN_SECONDS, _LONGEST_SECONDS),
            stream_input=None if body is None else "bytes",
        )
        if tool == "send":  # An older gateway ignores this, and sends base64.
            request = replace(request, headers=request.headers | {"Accept": names.RAW_STREAM_TYPE})
        try:
            with closing(self.client.api.session.stream(request)) as documents:
                for document in documents:
                    yield from map(_checked, replies.call_items(document))
        except (NotFound, NotReady) as error:
            if runs.living(self.client, name).metadata.uid != uid:
                raise SandboxGone(f"another sandbox has taken the name {name}") from error
            raise


def check_timeout(timeout: float) -> None:
    if not timeout > 0:
        raise InvalidRequest(f"timeout must be above 0, not {timeout}")
    if timeout > _LONGEST_SECONDS:
        raise InvalidRequest(f"timeout must be at most {_LONGEST_SECONDS} s, not {timeout}")


def _checked(item: Any) -> Any:
    if isinstance(item, dict) and "errno" in item:
        if "refusal" in item:
            raise from_problem(
                {"code": item["refusal"], "detail": item["message"], "executed": "no"}
            )
        raise OSError(
            getattr(errno, item["errno"], errno.EIO), item["message"], item["path"] or None
        )
    return item
