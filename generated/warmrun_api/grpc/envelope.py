# Generated from spec/warmrun.yaml. Do not edit; run `make generate`.
"""The envelope's fields, into the message `Call` and out of it. The caller moves the body."""

from collections.abc import AsyncIterator

from warmrun_api.envelope import FORMS, Envelope
from warmrun_api.grpc.warmrun_v1_pb2 import Call

FIELDS = (
    "invocation_id",
    "timeout_seconds",
    "priority",
    "traceparent",
    "form",
    "tool",
    "depth",
    "time_left",
    "method",
    "http_target",
    "root_path",
    "headers",
    "scheme",
    "client",
    "public",
)


def pack_envelope(envelope: Envelope, into: Call) -> None:
    if envelope.invocation_id:
        into.invocation_id = envelope.invocation_id
    if envelope.timeout:
        into.timeout_seconds = envelope.timeout
    if envelope.priority:
        into.priority = envelope.priority
    if envelope.traceparent:
        into.traceparent = envelope.traceparent
    if envelope.form != "event":
        into.form = envelope.form
    if envelope.tool:
        into.tool = envelope.tool
    if envelope.depth:
        into.depth = envelope.depth
    if envelope.time_left:
        into.time_left = envelope.time_left
    if envelope.method:
        into.method = envelope.method
    if envelope.target:
        into.http_target = envelope.target
    if envelope.root_path:
        into.root_path = envelope.root_path
    if envelope.headers:
        into.headers.extend(envelope.headers)
    if envelope.scheme:
        into.scheme = envelope.scheme
    if envelope.client:
        into.client = envelope.client
    if envelope.public:
        into.public = envelope.public


def unpack_envelope(call: Call, body: bytes | AsyncIterator[bytes]) -> Envelope:
    return Envelope(
        body,
        call.invocation_id,
        call.timeout_seconds,
        call.priority,
        call.traceparent,
        FORMS[call.form],
        call.tool,
        call.depth,
        call.time_left,
        call.method,
        call.http_target,
        call.root_path,
        tuple(call.headers),
        call.scheme,
        call.client,
        call.public,
    )
