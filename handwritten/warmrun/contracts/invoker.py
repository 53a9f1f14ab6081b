"""The one shape of a call, which every hop from the gateway to the pool implements."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from warmrun.contracts.identity import Identity
from warmrun_api.envelope import Envelope as Envelope
from warmrun_api.envelope import Form as Form

JSON = "application/json"
BYTES = "application/octet-stream"


class Target(NamedTuple):
    """A Run, and the assignment that the sender believes it has. An owner refuses any other."""

    namespace: str
    runtime: str
    name: str
    uid: str
    attempt: int
    pod_uid: str


@dataclass(slots=True)
class Call:
    """An envelope, and what the next hop needs to deliver it."""

    target: Target
    envelope: Envelope
    # The name that the caller used, which decides the right that it needs. Empty for a Run's URL.
    function: str = ""
    # The owner sends the identity in place of the token, so no token reaches a Runtime Server.
    token: str = ""
    caller: Identity | None = None
    registration_id: str = ""
    # Set by the runtimed that passes the call to a peer, which must not pass it on again.
    proxied: bool = False
    # The `traceparent` of the gateway's or dispatcher's span. The envelope keeps the caller's.
    span: str = ""

    def __repr__(self) -> str:
        return f"<Call {self.envelope.invocation_id} to {self.target.namespace}/{self.target.name}>"


@dataclass(slots=True)
class Reply:
    """What a handler returned or yielded.

    `output` is JSON text on one line: for `BYTES`, a string that holds base64. In answer to
    `Form.HTTP` it is raw bytes, and the reply, or the first item of a stream, has the `status` and
    `headers`.
    """

    output: bytes
    content_type: str = JSON
    outputs: Mapping[str, str] | None = None
    logs: str = ""
    status: int = 0
    # Each is `name: value`, with the bytes of both read as Latin-1.
    headers: tuple[str, ...] = ()


@dataclass(slots=True)
class StreamEnd:
    """The last element of a stream that did not fail."""

    outputs: Mapping[str, str] | None = None
    logs: str = ""


class Stream(Protocol):
    """A generator's items, then one `StreamEnd`. A failure is raised as a `WarmrunError`.

    The generator advances only as the stream is read. Whoever gets a stream must close it, read
    or not.
    """

    def __aiter__(self) -> "Stream": ...

    async def __anext__(self) -> Reply | StreamEnd: ...

    async def aclose(self) -> None: ...


class Invoker(Protocol):
    async def invoke(self, call: Call) -> Reply | Stream:
        """Makes the call, or raises a `WarmrunError` whose `executed` can be relied on.

        Cancelling the awaiting task means that the caller hung up: a queued call never runs.
        """
