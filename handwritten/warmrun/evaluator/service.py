"""Serves an evaluator as Porch's Function Runner is served: over plaintext gRPC, with health."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import grpc
from grpc_health.v1 import health_pb2, health_pb2_grpc

from warmrun.evaluator import protocol
from warmrun.evaluator.failures import require_success
from warmrun.evaluator.interface import Evaluator, Request
from warmrun_api.errors import WarmrunError
from warmrun_api.grpc import evaluator_pb2, evaluator_pb2_grpc
from warmrun_api.limits import CONCURRENT_EVALUATIONS

Context = grpc.aio.ServicerContext[Any, Any]

# Clients refuse trailers above 8 KiB, and escaping can triple a message.
_MESSAGE_PART_BYTES = 1200


@asynccontextmanager
async def serving(evaluator: Evaluator, address: str, grace: float) -> AsyncIterator[int]:
    """Gives the port. On the way out, calls in flight get `grace` seconds."""
    server = grpc.aio.server(
        options=[*protocol.MESSAGE_OPTIONS, ("grpc.so_reuseport", 0)],
        maximum_concurrent_rpcs=CONCURRENT_EVALUATIONS,
    )
    evaluator_pb2_grpc.add_FunctionEvaluatorServicer_to_server(_Service(evaluator), server)
    health_pb2_grpc.add_HealthServicer_to_server(_Health(), server)
    port = server.add_insecure_port(address)
    await server.start()
    try:
        yield port
    finally:
        await server.stop(grace)


class _Service(evaluator_pb2_grpc.FunctionEvaluatorServicer):
    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator

    async def EvaluateFunction(
        self, request: evaluator_pb2.EvaluateFunctionRequest, context: Context
    ) -> evaluator_pb2.EvaluateFunctionResponse:
        try:
            evaluation = await self._evaluator.evaluate(
                Request(request.image, request.resource_list, request.Tag, request.exec_path)
            )
            if protocol.ALLOW_FAILURE not in dict(context.invocation_metadata() or ()):
                await require_success(request.image, evaluation)
        except WarmrunError as error:
            trailers = ((protocol.ERROR, error.code),)
            await context.abort(grpc.StatusCode[error.grpc_code], _message(error), trailers)
        context.set_trailing_metadata(
            (
                (protocol.EVALUATOR, str(evaluation.evaluator)),
                (protocol.EXIT_CODE, str(evaluation.exit_code)),
            )
        )
        return evaluator_pb2.EvaluateFunctionResponse(
            resource_list=evaluation.resource_list, log=evaluation.log
        )


class _Health(health_pb2_grpc.HealthServicer):
    """Answers for any service's name."""

    _SERVING = health_pb2.HealthCheckResponse(status=health_pb2.HealthCheckResponse.SERVING)

    async def Check(self, request: Any, context: Any) -> Any:
        return self._SERVING

    async def Watch(self, request: Any, context: Any) -> AsyncIterator[Any]:
        yield self._SERVING
        await asyncio.Future()


def _message(error: WarmrunError) -> str:
    """The start of the cause, and the end of the log."""
    detail = error.detail.encode(errors="replace")[:_MESSAGE_PART_BYTES]
    logs = (error.logs or "").encode(errors="replace")[-_MESSAGE_PART_BYTES:]
    return (detail + (logs and b"\nlog:\n" + logs)).decode(errors="ignore")
