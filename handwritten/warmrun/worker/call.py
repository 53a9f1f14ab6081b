"""One call as its worker sees it, and the handler that answers it."""

import asyncio
import itertools
import os
from collections.abc import Callable
from dataclasses import dataclass, field
from operator import itemgetter
from pathlib import Path
from typing import Any, Protocol

from . import printing
from .context import Context
from .failures import CallError, describe
from .frames import CallHead, Kind
from .host import Answer, HostClient, Question
from .protocol import Envelope, Form, envelope_from_json
from .streams import ByteStream, ChannelReader
from .values import BINARY, encode

_ENDED = "the invocation has ended"
_questions = itertools.count()
_TAKES_HTTP = "this is a web app: send HTTP requests to its URL, which `krt describe` shows"
_TAKES_EVENTS = "this is no web app, since it has no `interface`: call it with `:invoke`"
# Every call needs these two, so they are read without making the envelope. A head has no body.
_form_and_tool = itemgetter(*map(Envelope._fields[1:].index, ["form", "tool"]))
_HTTP = Form.HTTP.value


class CallServer(ChannelReader, Protocol):
    """What a call needs from the server that runs it."""

    outputs_file: str

    def forget(self, call: "Call") -> None: ...

    def poll(self) -> None: ...


class Call:
    """`shared` says whether other calls may run beside it. A streamed body is in `stream`."""

    # The batch that it belongs to, which the server runs instead of it.
    batch: "Call | None" = None
    _envelope: Envelope | None = None

    def __init__(self, server: CallServer, number: int, head: CallHead, body: bytes) -> None:
        self.timeout, self.shared, streamed, self._span, self._fields = head
        self.form, self.tool = _form_and_tool(self._fields)
        self.stream = ByteStream(server, number) if streamed else None
        self.number = number
        self.body = body
        self.contract = server.contract
        self.outputs: dict[str, Any] = {}
        self.outputs_file = server.outputs_file
        self.answers: dict[int, Answer] = {}
        self.cancelled = False
        self.server = server
        self.over = False
        self._sent_items = self._sent_bytes = 0
        self.taken_items = self.taken_bytes = 0

    @property
    def envelope(self) -> Envelope:
        """Made on demand, since most handlers need only the body."""
        self._envelope = self._envelope or envelope_from_json(self._fields)
        return self._envelope

    def context(self, about: dict[str, str]) -> Context:
        host = HostClient(self, self.contract.upload_bytes, self.contract.input_bytes)
        envelope = self.envelope
        return Context(
            envelope.invocation_id,
            envelope.traceparent,
            self.timeout,
            about,
            self.outputs,
            host,
            self._span,
        )

    def cancel(self) -> None:
        self.cancelled = True
        if self.stream:
            self.stream.abort()
        if self.batch:
            self.batch.cancel()

    def may_go_on(self) -> bool:
        """Whether its generator may produce more, or must first wait for the reader."""
        return self.cancelled or (
            self._sent_items - self.taken_items < self.contract.lead_items
            and self._sent_bytes - self.taken_bytes < self.contract.lead_bytes
        )

    def send_raw(self, kind: Kind, head: dict[str, Any] | None, data: bytes) -> None:
        """A frame of an HTTP response, whose bytes are not encoded."""
        if kind == Kind.ITEM:
            self._sent_items += 1
            self._sent_bytes += len(data)
            self.server.channel.send(kind, self.number, head, data)
        else:
            self._finish(kind, head or {}, data)

    def send_result(self, value: Any) -> None:
        if self.over:  # A web app has answered by itself.
            return
        output = encode(value, self.contract.output_bytes)
        head = self._collect_outputs()
        if isinstance(value, BINARY):
            head["bytes"] = True
        self._finish(Kind.RESULT, head, output)

    def send_item(self, value: Any) -> None:
        output = encode(value, self.contract.output_bytes)
        self._sent_items += 1
        self._sent_bytes += len(output)
        head = {"bytes": True} if isinstance(value, BINARY) else None
        self.server.channel.send(Kind.ITEM, self.number, head, output)

    def send_end(self) -> None:
        self._finish(Kind.END, self._collect_outputs())

    def send_failure(self, error: BaseException) -> None:
        if self.over:
            return
        self._take_outputs_file()
        self._finish(Kind.FAILED, describe(error, self.contract.error_text_chars))

    def send_printed(self, kind: int, data: bytes) -> None:
        self.server.channel.send(kind, self.number, None, data)

    def ask(self, question: Question, content: bytes) -> Answer:
        """Puts a question to the host, and waits for the answer."""
        if self._has_ended():
            return {"error": _ENDED}
        key = self._put(question, content)
        self.server.wait(lambda: key in self.answers or self._has_ended())
        return self._take_answer(key)

    async def ask_async(self, question: Question, content: bytes) -> Answer:
        """Cancelling it withdraws the question."""
        if self._has_ended():
            return {"error": _ENDED}
        key = self._put(question, content)
        try:
            await self.server.wait_async(
                self.number, lambda: key in self.answers or self._has_ended()
            )
        except asyncio.CancelledError:
            self.server.channel.send(Kind.WITHDRAW, self.number, {"question": key})
            raise
        return self._take_answer(key)

    def _has_ended(self) -> bool:
        return self.over or self.cancelled

    def _put(self, question: Question, content: bytes) -> int:
        key = next(_questions)
        self.server.channel.send(Kind.QUESTION, self.number, question | {"question": key}, content)
        return key

    def _take_answer(self, key: int) -> Answer:
        return self.answers.pop(key, {"error": _ENDED, "sent": True})

    def _finish(self, kind: int, head: dict[str, Any], body: bytes = b"") -> None:
        printing.flush()
        self.over = True
        if self.stream:
            self.stream.abort()
        self.server.forget(self)
        self.server.channel.send(kind, self.number, head, body)

    def _collect_outputs(self) -> dict[str, Any]:
        head: dict[str, Any] = {}
        if self.outputs:
            head["outputs"] = {str(key): str(value) for key, value in self.outputs.items()}
            encode(head, self.contract.outputs_file_bytes)  # Refuses what would burst the frame.
        if content := self._take_outputs_file():
            head["outputsFile"] = content.decode("latin-1")
        return head

    def _take_outputs_file(self) -> bytes:
        if not os.access(self.outputs_file, os.F_OK):
            return b""
        path = Path(self.outputs_file)
        try:
            with path.open("rb") as file:
                path.unlink()
                return file.read(self.contract.outputs_file_bytes + 1)
        except OSError:  # A call beside this one took it.
            return b""


@dataclass(frozen=True, slots=True)
class Handler:
    """The one shape of the user's code, whatever its language or interface."""

    # Returns a value, a coroutine, or a generator of either kind.
    invoke: Callable[[Call], Any]
    is_async: bool = False
    # The JSON of its tools' definitions, if it has any.
    tools: bytes = b""
    # A web app sends its own response. It is told that its caller has left, and is not cancelled.
    is_web: bool = False
    # Runs after the last call, when the worker is asked to stop.
    shut_down: Callable[[], None] = field(default=lambda: None)
    # The largest batch, by the `tool` of its calls, and whether all of its functions take batches.
    batches: dict[str, int] = field(default_factory=dict)
    only_batches: bool = False

    def answer(self, call: Call) -> Any:
        if self.is_web != (call.form == _HTTP):
            raise CallError("InvalidRequest", _TAKES_HTTP if self.is_web else _TAKES_EVENTS)
        if call.tool and not self.tools:
            raise CallError(
                "UnknownTool", f"there is no tool {call.tool}: the handler has no tools"
            )
        return self.invoke(call)
