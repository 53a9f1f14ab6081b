"""A call record, as it is stored and as callers see it."""

import json
from datetime import UTC, datetime
from functools import lru_cache
from random import getrandbits
from time import time_ns
from typing import Any, NamedTuple

import orjson

from warmrun.contracts.identity import Identity
from warmrun.contracts.invoker import JSON, Envelope, Form, Reply
from warmrun_api.errors import WarmrunError
from warmrun_api.machines.call import INITIAL, TERMINAL
from warmrun_api.models import CallPhase


class Record(NamedTuple):
    """One row of the table `calls`. Times are seconds since 1970."""

    # `NAMESPACE/FUNCTION`. Records belong to the name, and so outlive the Function.
    queue: str
    id: str
    function_uid: str
    origin: str
    invocation_id: str
    # See `submitter_of`. The groups are a JSON array.
    submitter: str
    submitter_groups: str
    creation_time: float
    phase: str = INITIAL.value
    tool: str = ""
    priority: int = 0
    timeout: float = 0
    traceparent: str = ""
    depth: int = 0
    replay_of: str = ""
    # Digests of the idempotency key with its scope, and of what the key stands for.
    key_digest: str | None = None
    input_digest: str | None = None
    start_time: float | None = None
    expiry_time: float = 0
    # For a queued call: `due` is 1 once it may start. `wake_time` is its start time until then, and
    # afterwards its expiry.
    due: int = 0
    wake_time: float | None = None
    # `sends` counts every try, and so identifies each. `attempts` counts only those that may have
    # run.
    sends: int = 0
    attempts: int = 0
    # The last `CallAttempt`. It is committed before the send, so any dispatcher knows whom to ask.
    placement: str = ""
    revision: str = ""
    cancel_requested: int = 0
    dispatch_time: float | None = None
    completion_time: float | None = None
    # The bytes of the last three fields, which hold JSON. A read may leave out the last two.
    size: int = 0
    error: bytes | None = None
    result: bytes | None = None
    input: bytes | None = None

    @property
    def ended(self) -> bool:
        return CallPhase(self.phase) in TERMINAL

    @property
    def caller(self) -> Identity:
        return _identity(self.submitter, self.submitter_groups)

    def problem(self) -> dict[str, Any]:
        """Its error as the spec's `Problem`. Empty if it has none."""
        return dict(json.loads(self.error or b"{}"))

    def envelope(self) -> Envelope:
        """Needs a record that was read with its input."""
        assert self.input is not None
        return Envelope(
            self.input,
            self.invocation_id,
            self.timeout,
            self.priority,
            self.traceparent,
            Form.TOOL if self.tool else Form.EVENT,
            self.tool,
            depth=self.depth,
        )

    def document(self, *, with_input: bool = False) -> dict[str, Any]:
        """The spec's `CallRecord`, for orjson. What is stored as JSON is not parsed again."""
        optional = {
            "tool": self.tool,
            "priority": self.priority,
            "timeout": self.timeout,
            "replayOf": self.replay_of,
            "revision": self.revision,
            "cancelRequested": bool(self.cancel_requested),
            "startTime": _time(self.start_time),
            "dispatchTime": _time(self.dispatch_time),
            "completionTime": _time(self.completion_time),
            "error": self.error and orjson.Fragment(self.error),
            "input": with_input and self.input and orjson.Fragment(self.input),
        }
        document = {
            "id": self.id,
            "invocationId": self.invocation_id,
            "function": self.queue.partition("/")[2],
            "phase": self.phase,
            "origin": self.origin,
            "submitter": self.caller.username,
            "attempts": self.attempts,
            "creationTime": _time(self.creation_time),
        } | {name: value for name, value in optional.items() if value}
        if self.result:
            remarks, _, output = self.result.partition(b"\n")
            document |= orjson.loads(remarks) | {"output": orjson.Fragment(output)}
        return document


def queue_of(namespace: str, function: str) -> str:
    return f"{namespace}/{function}"


def new_call_id() -> str:
    """IDs sort by age, so a new row joins the end of each index however many are stored."""
    return f"call-{time_ns():016x}{getrandbits(48):012x}"  # It is no secret.


@lru_cache(maxsize=1024)
def submitter_of(identity: Identity) -> str:
    """Leaves out the groups, which may change while the person stays the same."""
    return json.dumps([identity.username, identity.uid])


@lru_cache(maxsize=1024)
def groups_of(identity: Identity) -> str:
    return json.dumps(identity.groups)


def encode_result(reply: Reply) -> bytes:
    """One line with a reply's other fields, as `CallRecord` names them, and then its output."""
    remarks = {
        "contentType": reply.content_type != JSON and reply.content_type,
        "outputs": dict(reply.outputs or {}),
        "logs": reply.logs,
    }
    line = orjson.dumps({name: value for name, value in remarks.items() if value})
    return b"%b\n%b" % (line, reply.output)


def encode_error(error: WarmrunError, invocation_id: str) -> bytes:
    # Unlike orjson, this takes any text that an error may quote, a lone surrogate included.
    return json.dumps(error.problem() | {"invocationId": invocation_id}).encode()


@lru_cache(maxsize=1024)
def _identity(submitter: str, groups: str) -> Identity:
    username, uid = json.loads(submitter)
    return Identity(username, uid, tuple(json.loads(groups)))


def _time(seconds: float | None) -> str | None:
    if seconds is None:
        return None
    return datetime.fromtimestamp(seconds, UTC).isoformat().replace("+00:00", "Z")
