"""Serves `InvokeFunction` of `executor.v1`, for runtimed and for the Runtime Server alike."""

from base64 import b64decode

from warmrun.common.collecting import collected
from warmrun.common.invocation_ids import new_invocation_id
from warmrun.contracts.invoker import BYTES, JSON, Call, Envelope, Invoker, Reply, Target
from warmrun_api import limits
from warmrun_api.errors import InvalidRequest
from warmrun_api.grpc import executor_v1_pb2 as v1


async def invoke_function(
    invoker: Invoker, request: v1.InvokeFunctionRequest, target: Target, token: str = ""
) -> v1.InvokeFunctionResponse:
    _check(request)
    timeout = min(request.timeout_millis / 1000, limits.UNARY_CALL_SECONDS)
    invocation_id = request.invocation_id or new_invocation_id()
    call = Call(
        target,
        Envelope(request.input, invocation_id, timeout=max(timeout, 0)),
        token=token,
        registration_id=request.registration.registration_id,
    )
    answer = await invoker.invoke(call)
    advice = "InvokeFunction gives a generator's items as one reply"
    reply = answer if isinstance(answer, Reply) else await collected(answer, advice)
    return v1.InvokeFunctionResponse(
        registration=request.registration,
        invocation_id=invocation_id,
        output=b64decode(reply.output.strip(b'"')) if reply.content_type == BYTES else reply.output,
        content_type=reply.content_type,
        outputs=reply.outputs,
    )


def _check(request: v1.InvokeFunctionRequest) -> None:
    if len(request.invocation_id.encode()) > limits.INVOCATION_ID_BYTES:
        raise InvalidRequest(f"invocation_id is over {limits.INVOCATION_ID_BYTES} bytes")
    if request.content_type != JSON:
        raise InvalidRequest(f"content_type must be {JSON}")
    if not 0 < len(request.input) <= limits.REQUEST_BODY_BYTES:
        raise InvalidRequest(f"input must be JSON of 1 to {limits.REQUEST_BODY_BYTES} bytes")
