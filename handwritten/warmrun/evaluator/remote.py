"""An evaluator at the other end of gRPC: our own server, a function's Pod, or Porch's runner."""

import asyncio

import grpc

from warmrun.evaluator import protocol
from warmrun.evaluator.chain import check_input
from warmrun.evaluator.interface import Evaluation, Request
from warmrun_api import errors
from warmrun_api.grpc import evaluator_pb2, evaluator_pb2_grpc
from warmrun_api.limits import EVALUATOR_CONNECT_SECONDS
from warmrun_api.models import EvaluatorKind

_OPTIONS = [
    *protocol.MESSAGE_OPTIONS,
    ("grpc.enable_http_proxy", 0),
    ("grpc.use_local_subchannel_pool", 1),
    # A new Service refuses or drops connections for a moment. The minimum is also the timeout.
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.min_reconnect_backoff_ms", 1000),
    ("grpc.max_reconnect_backoff_ms", 1000),
]
# For a server that does not name its error.
_ERRORS: dict[grpc.StatusCode, type[errors.WarmrunError]] = {
    grpc.StatusCode.NOT_FOUND: errors.NotFound,
    grpc.StatusCode.INTERNAL: errors.FunctionFailed,
    grpc.StatusCode.DEADLINE_EXCEEDED: errors.ExecutionTimeout,
}


class RemoteEvaluator:
    def __init__(self, address: str) -> None:
        self._address = address
        self._channel = grpc.aio.insecure_channel(address, _OPTIONS)
        self._stub = evaluator_pb2_grpc.FunctionEvaluatorStub(self._channel)

    async def connected(self) -> None:
        await self._channel.channel_ready()

    async def evaluate(self, request: Request) -> Evaluation:
        """`EvaluatorUnreachable` means that nothing was sent."""
        check_input(request.resource_list)
        try:
            await asyncio.wait_for(self.connected(), EVALUATOR_CONNECT_SECONDS)
        except (TimeoutError, grpc.aio.UsageError):
            raise errors.EvaluatorUnreachable(f"cannot connect to {self._address}") from None
        message = evaluator_pb2.EvaluateFunctionRequest(
            resource_list=request.resource_list,
            image=request.image,
            Tag=request.tag,
            exec_path=request.exec_path,
        )
        call = self._stub.EvaluateFunction(message, metadata=[(protocol.ALLOW_FAILURE, "true")])
        try:
            reply = await call
        except grpc.aio.AioRpcError as error:
            raise _translated(error) from None
        except asyncio.CancelledError:
            task = asyncio.current_task()
            if task and task.cancelling():
                raise
            # This is how gRPC ends the calls of a channel that is closed.
            raise errors.ConnectionLost(f"{self._address} went away during the call") from None
        trailers = await call.trailing_metadata()
        evaluator = str(trailers.get(protocol.EVALUATOR) or EvaluatorKind.EXEC)
        exit_code = int(trailers.get(protocol.EXIT_CODE) or 0)
        return Evaluation(evaluator, reply.resource_list, reply.log, exit_code)

    async def aclose(self) -> None:
        await self._channel.close()


def _translated(error: grpc.aio.AioRpcError) -> errors.WarmrunError:
    detail = error.details() or error.code().name
    if code := (error.trailing_metadata() or {}).get(protocol.ERROR):
        return errors.from_problem({"code": code, "detail": detail})
    return _ERRORS.get(error.code(), errors.ConnectionLost)(detail)
