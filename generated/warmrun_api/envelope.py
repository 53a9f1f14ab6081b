# Generated from spec/warmrun.yaml. Do not edit; run `make generate`.
"""What reaches a worker. Each worker loads this file by path, so it imports nothing of ours."""

from collections.abc import AsyncIterator
from enum import IntEnum, StrEnum
from typing import Any, NamedTuple, TypedDict


class Kind(IntEnum):
    """A frame on a worker's channel has a head, which is JSON or empty, and a body."""

    LAUNCH = 1
    """To the worker, first. Head: a `Launch`."""
    CALL = 2
    """To the worker. Head: a `CallHead`. Body: the call's, unless it is streamed."""
    CANCEL = 3
    """To the worker. The caller has left, or the call is out of time."""
    TAKEN = 4
    """To the worker. Head: [items, bytes] that the stream's reader has taken."""
    ANSWER = 5
    """To the worker. Head: {question} and one of {value, bytes, error, problem}. Body: a
    Function's output.
    """
    CHUNK = 6
    """To the worker. Body: the next part of a streamed body. An empty one ends it."""
    PING = 7
    """To an idle worker, from the health check."""
    LOADED = 8
    """To the server. Head: {async}, and any of {batches, onlyBatches}. Body: its tools, if it
    has any.
    """
    LOAD_FAILED = 9
    """To the server. Body: the reason."""
    RESULT = 10
    """To the server. Head: any of {bytes, outputs, outputsFile, status, headers}. Body: the
    output.
    """
    ITEM = 11
    """To the server. Head: any of {bytes, status, headers}. Body: one item of a stream."""
    END = 12
    """To the server, after the last item. Head: any of {outputs, outputsFile}."""
    FAILED = 13
    """To the server. Head: {code, detail, errorType, traceback}."""
    STDOUT = 14
    """To the server. Body: what a call printed."""
    STDERR = 15
    """To the server. Body: what a call printed."""
    QUESTION = 16
    """To the server. Head: {question, capability, name}, and for a Function any of {tool,
    timeout, spawn, key}. Body: a file's content, or an event.
    """
    CREDIT = 17
    """To the server. Head: how many more bytes of a streamed body it may send."""
    PONG = 18
    """To the server. It answers a ping."""
    WITHDRAW = 19
    """To the server. Head: {question}, whose answer is no longer wanted."""
    BATCH = 20
    """To the worker. Its number says how many of the next calls run as one batch."""


class Form(StrEnum):
    """How to read a call's body."""

    EVENT = "event"
    """JSON, which is the handler's event."""
    TOOL = "tool"
    """A JSON object, which holds a tool's arguments by name."""
    ITEMS = "items"
    """A stream of JSON values, one on each line."""
    BYTES = "bytes"
    """A stream of raw bytes."""
    HTTP = "http"
    """The exact bytes of an HTTP request's body."""


_DEFAULT_FORM = Form.EVENT
# By name. The wire leaves out the default.
FORMS = {form.value: form for form in Form} | {"": _DEFAULT_FORM}


class Envelope(NamedTuple):
    """A call, as its caller made it. Every hop passes it on unchanged, and none parses its body."""

    body: bytes | AsyncIterator[bytes]
    """A stream is not read until a handler asks for it, so a refused call can go elsewhere."""
    invocation_id: str = ""
    """Names the call in replies and logs."""
    timeout: float = 0.0
    """The seconds that it may run. 0 stands for the pool's `executionTimeout`."""
    priority: int = 0
    """Higher leaves the queue sooner."""
    traceparent: str = ""
    """The caller's W3C trace context."""
    form: Form = _DEFAULT_FORM
    """How to read the body."""
    tool: str = ""
    """The tool to call."""
    depth: int = 0
    """How many functions' calls led to this one."""
    time_left: float = 0.0
    """The seconds until its caller's own deadline, or 0 if there is none."""
    method: str = ""
    """An HTTP request's method."""
    target: str = ""
    """Its path and query, as they were sent."""
    root_path: str = ""
    """The start of that path that leads to the app."""
    headers: tuple[str, ...] = ()
    """Its headers, each as `name: value`, with the bytes read as Latin-1."""
    scheme: str = ""
    """`http` or `https`, as its caller sees it."""
    client: str = ""
    """Its caller's address."""
    public: bool = False
    """It came through the public listener, and has no token."""

    def __repr__(self) -> str:
        return f"<Envelope of call {self.invocation_id}>"


def envelope_from_json(fields: list[Any]) -> Envelope:
    """The inverse of `envelope[1:]` as JSON. The body travels apart, and is left empty."""
    return Envelope(
        b"",
        fields[0],
        fields[1],
        fields[2],
        fields[3],
        FORMS[fields[4]],
        fields[5],
        fields[6],
        fields[7],
        fields[8],
        fields[9],
        fields[10],
        tuple(fields[11]),
        fields[12],
        fields[13],
        fields[14],
    )


class RunOptions(TypedDict, total=False):
    """The fields of a Run that reach its workers. One that is at its default is absent."""

    interface: Any
    """Serves the handler as a web app."""

    isolation: Any
    """Keeps the code apart from all else: in bubblewrap locally, and in a single-use Pod on a
    cluster. A Run that cannot have this fails.
    """

    preload: bool
    """Imports the handler once, and forks each worker from that process."""

    sharedCache: bool
    """Gives it the cache folder that the namespace's Functions share on its server."""

    memory: Any
    """Of its workers and their children together, with shared pages counted once."""
