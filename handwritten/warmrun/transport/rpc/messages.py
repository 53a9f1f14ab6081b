"""Turns the values of `contracts` into `warmrun.v1` messages, and back.

Importing this module fails if a value and its message do not have the same fields, so no field can
work locally and be lost on the wire. `make check` imports it. The conversions of a call and its
reply are written out for speed, and a test sends every field through them.
"""

import json
from collections.abc import AsyncIterator
from functools import lru_cache

from warmrun.contracts.dataplane import LogQuery
from warmrun.contracts.identity import Identity
from warmrun.contracts.invoker import JSON, Call, Reply, StreamEnd, Target
from warmrun.contracts.runtime_server import (
    FunctionWorkload,
    Registration,
    TaskResult,
    TaskWorkload,
)
from warmrun.contracts.spawned import Action, AttemptReport, AttemptRequest
from warmrun.transport.rpc.codec import Codec, require_same_fields
from warmrun_api.errors import WarmrunError, from_problem
from warmrun_api.grpc import warmrun_v1_pb2 as pb
from warmrun_api.grpc.envelope import FIELDS, pack_envelope, unpack_envelope
from warmrun_api.models import Pool

FUNCTION = Codec(FunctionWorkload, pb.RegisterRequest)
TASK = Codec(TaskWorkload, pb.StartTaskRequest)
TASK_RESULT = Codec(TaskResult, pb.AwaitTaskResponse)
REGISTRATION = Codec(Registration, pb.Registration)
LOG_QUERY = Codec(LogQuery, pb.ReadLogsRequest, besides=("target", "token"))

require_same_fields(Target, pb.Target)
require_same_fields(Identity, pb.Identity)
require_same_fields(Call, pb.Call, besides=("envelope", "body", "streamed", *FIELDS))
require_same_fields(AttemptRequest, pb.AttemptRequest)
require_same_fields(AttemptReport, pb.AttemptReport, besides=("outcome", "reply", "problem_json"))
require_same_fields(Reply, pb.Result)
require_same_fields(StreamEnd, pb.Result, besides=("output", "content_type", "status", "headers"))


@lru_cache(maxsize=1024)  # Each use copies the message.
def pack_target(target: Target) -> pb.Target:
    return pb.Target(**target._asdict())


def unpack_target(target: pb.Target) -> Target:
    return Target(
        target.namespace, target.runtime, target.name, target.uid, target.attempt, target.pod_uid
    )


def pack_call(call: Call, into: pb.Call) -> None:
    """In place, since a message that is built first would be copied, body and all."""
    into.target.CopyFrom(pack_target(call.target))
    pack_envelope(call.envelope, into)
    if isinstance(body := call.envelope.body, bytes):
        into.body = body
    else:
        into.streamed = True
    into.function, into.token = call.function, call.token
    into.registration_id, into.proxied = call.registration_id, call.proxied
    if call.span:
        into.span = call.span
    if caller := call.caller:
        identity = pb.Identity(username=caller.username, uid=caller.uid, groups=caller.groups)
        into.caller.CopyFrom(identity)


def unpack_call(call: pb.Call, stream: AsyncIterator[bytes] | None = None) -> Call:
    """`stream` is the body of a call that is `streamed`."""
    caller = call.caller if call.HasField("caller") else None
    return Call(
        unpack_target(call.target),
        unpack_envelope(call, stream or call.body),
        call.function,
        call.token,
        Identity(caller.username, caller.uid, tuple(caller.groups)) if caller else None,
        call.registration_id,
        call.proxied,
        call.span,
    )


def pack_reply(reply: Reply, into: pb.Result) -> None:
    into.output, into.logs = reply.output, reply.logs
    if reply.content_type != JSON:
        into.content_type = reply.content_type
    if reply.outputs:
        into.outputs.update(reply.outputs)
    if reply.status:
        into.status = reply.status
        into.headers.extend(reply.headers)


def unpack_reply(result: pb.Result) -> Reply:
    reply = Reply(result.output, result.content_type or JSON, _outputs(result), result.logs)
    if result.status:
        reply.status, reply.headers = result.status, tuple(result.headers)
    return reply


def pack_request(request: AttemptRequest, into: pb.AttemptRequest) -> None:
    pack_call(request.call, into.call)
    into.action, into.sender = request.action, request.sender
    into.boot_id, into.epoch = request.boot_id, request.epoch
    into.attempt_ids.extend(request.attempt_ids)


def unpack_request(request: pb.AttemptRequest) -> AttemptRequest:
    return AttemptRequest(
        Action(request.action),
        unpack_call(request.call),
        tuple(request.attempt_ids),
        request.boot_id,
        request.epoch,
        request.sender,
    )


def pack_report(report: AttemptReport, into: pb.AttemptReport) -> None:
    into.boot_id, into.epoch, into.room = report.boot_id, report.epoch, report.room
    if isinstance(report.outcome, Reply):
        pack_reply(report.outcome, into.reply)
    elif report.outcome:
        into.problem_json = pack_error(report.outcome)


def unpack_report(packed: pb.AttemptReport) -> AttemptReport:
    report = AttemptReport(packed.boot_id, packed.epoch, packed.room)
    if packed.HasField("reply"):
        report.outcome = unpack_reply(packed.reply)
    elif packed.problem_json:
        report.outcome = unpack_error(packed.problem_json)
    return report


def pack_end(end: StreamEnd) -> pb.Result:
    return pb.Result(outputs=end.outputs, logs=end.logs)


def unpack_end(end: pb.Result) -> StreamEnd:
    return StreamEnd(_outputs(end), end.logs)


def _outputs(result: pb.Result) -> dict[str, str] | None:
    return dict(result.outputs) if result.outputs else None


def pack_error(error: WarmrunError) -> bytes:
    masked = {} if error.masked_fields is None else {"masked": error.masked_fields}
    return json.dumps(error.problem() | masked).encode()


def unpack_error(problem: bytes | str) -> WarmrunError:
    fields = json.loads(problem)
    error = from_problem(fields)
    error.masked_fields = fields.get("masked")
    return error


def pack_pool(pool: Pool | None) -> bytes:
    return b"" if pool is None else json.dumps(pool.document()).encode()


def unpack_pool(pool: bytes) -> Pool | None:
    return Pool.model_validate_json(pool) if pool else None
