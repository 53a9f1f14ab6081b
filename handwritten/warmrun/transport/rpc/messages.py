"""Turns the values of the transport's interfaces into `warmrun.v1` messages, and back."""

import json
from functools import lru_cache
from pathlib import Path
from typing import Any

from warmrun.contracts.identity import Identity
from warmrun.contracts.invoker import JSON, Call, Reply, StreamEnd, Target
from warmrun.contracts.runtime_server import FunctionWorkload, TaskWorkload, Workload
from warmrun_api.errors import WarmrunError, from_problem
from warmrun_api.grpc import warmrun_v1_pb2 as pb
from warmrun_api.models import Pool


@lru_cache(maxsize=1024)  # Each use copies the message.
def pack_target(target: Target) -> pb.Target:
    return pb.Target(
        namespace=target.namespace,
        runtime=target.runtime,
        name=target.name,
        uid=target.uid,
        attempt=target.attempt,
        pod_uid=target.pod_uid,
    )


def unpack_target(target: pb.Target) -> Target:
    return Target(
        target.namespace, target.runtime, target.name, target.uid, target.attempt, target.pod_uid
    )


def pack_call(call: Call, into: pb.Call) -> None:
    """In place, since a message that is built first would be copied, body and all."""
    into.target.CopyFrom(pack_target(call.target))
    into.invocation_id, into.body, into.token = call.invocation_id, call.body, call.token
    into.timeout_seconds, into.priority = call.timeout or 0, call.priority
    into.traceparent, into.function = call.traceparent, call.function
    into.registration_id, into.proxied = call.registration_id, call.proxied
    if caller := call.caller:
        identity = pb.Identity(username=caller.username, uid=caller.uid, groups=caller.groups)
        into.caller.CopyFrom(identity)


def unpack_call(call: pb.Call) -> Call:
    caller = call.caller if call.HasField("caller") else None
    return Call(
        target=unpack_target(call.target),
        invocation_id=call.invocation_id,
        body=call.body,
        timeout=call.timeout_seconds or None,
        priority=call.priority,
        traceparent=call.traceparent,
        function=call.function,
        token=call.token,
        caller=Identity(caller.username, caller.uid, tuple(caller.groups)) if caller else None,
        registration_id=call.registration_id,
        proxied=call.proxied,
    )


def pack_reply(reply: Reply) -> pb.Result:
    content_type = "" if reply.content_type == JSON else reply.content_type
    return pb.Result(
        output=reply.output, content_type=content_type, outputs=reply.outputs, logs=reply.logs
    )


def unpack_reply(reply: pb.Result) -> Reply:
    return Reply(reply.output, reply.content_type or JSON, _outputs(reply), reply.logs)


def pack_end(end: StreamEnd) -> pb.Result:
    return pb.Result(outputs=end.outputs, logs=end.logs)


def unpack_end(end: pb.Result) -> StreamEnd:
    return StreamEnd(_outputs(end), end.logs)


def _outputs(result: pb.Result) -> dict[str, str] | None:
    return dict(result.outputs) if result.outputs else None


def pack_error(error: WarmrunError) -> bytes:
    return json.dumps(error.problem()).encode()


def unpack_error(problem: bytes | str) -> WarmrunError:
    return from_problem(json.loads(problem))


def pack_pool(pool: Pool | None) -> bytes:
    return b"" if pool is None else json.dumps(pool.document()).encode()


def unpack_pool(pool: bytes) -> Pool | None:
    return Pool.model_validate_json(pool) if pool else None


def pack_function(workload: FunctionWorkload) -> pb.RegisterRequest:
    return pb.RegisterRequest(
        workload=_pack_workload(workload),
        attempt=workload.attempt,
        digest=workload.digest,
        handler=workload.handler,
        idle_timeout_seconds=workload.idle_timeout_seconds,
        function_name=workload.function_name,
        pool_json=pack_pool(workload.pool),
    )


def unpack_function(request: pb.RegisterRequest) -> FunctionWorkload:
    return FunctionWorkload(
        **_unpack_workload(request.workload),
        attempt=request.attempt,
        digest=request.digest,
        handler=request.handler,
        idle_timeout_seconds=request.idle_timeout_seconds,
        function_name=request.function_name,
        pool=unpack_pool(request.pool_json),
    )


def pack_task(workload: TaskWorkload) -> pb.StartTaskRequest:
    return pb.StartTaskRequest(
        workload=_pack_workload(workload),
        entrypoint=workload.entrypoint,
        args=workload.args,
        handler=workload.handler,
        timeout_seconds=workload.timeout_seconds,
    )


def unpack_task(request: pb.StartTaskRequest) -> TaskWorkload:
    return TaskWorkload(
        **_unpack_workload(request.workload),
        entrypoint=request.entrypoint,
        args=tuple(request.args),
        handler=request.handler,
        timeout_seconds=request.timeout_seconds,
    )


def _pack_workload(workload: Workload) -> pb.Workload:
    return pb.Workload(
        run_uid=workload.run_uid,
        working_dir=str(workload.working_dir),
        env=workload.env,
        namespace=workload.namespace,
        run_name=workload.run_name,
    )


def _unpack_workload(workload: pb.Workload) -> dict[str, Any]:
    return {
        "run_uid": workload.run_uid,
        "working_dir": Path(workload.working_dir),
        "env": dict(workload.env),
        "namespace": workload.namespace,
        "run_name": workload.run_name,
    }
