"""Carries handlers' calls from a Runtime Server, which holds no token, to runtimed, which does."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from grpc import aio

from warmrun.contracts.functions import Functions, NestedCall
from warmrun.contracts.invoker import Reply
from warmrun.transport.connections.destinations import Neighbour
from warmrun.transport.rpc.codec import Codec
from warmrun.transport.rpc.grpc_server import new_server
from warmrun.transport.rpc.messages import pack_error, pack_reply, unpack_error, unpack_reply
from warmrun.transport.rpc.statuses import translated
from warmrun_api.errors import ConnectionLost, WarmrunError
from warmrun_api.grpc import warmrun_v1_pb2 as pb
from warmrun_api.grpc.warmrun_v1_pb2_grpc import (
    RelayServicer,
    RelayStub,
    add_RelayServicer_to_server,
)

_NESTED_CALL = Codec(NestedCall, pb.CallFunctionRequest)


@asynccontextmanager
async def serving_relay(functions: Functions, address: str) -> AsyncIterator[None]:
    server = new_server()
    add_RelayServicer_to_server(_RelayService(functions), server)
    server.add_insecure_port(address)
    await server.start()
    try:
        yield
    finally:
        await server.stop(None)


@asynccontextmanager
async def relayed_functions(address: str) -> AsyncIterator[Functions]:
    async with Neighbour(address).new_channel() as channel:
        yield _RelayedFunctions(channel)


@dataclass(frozen=True)
class _RelayService(RelayServicer):
    functions: Functions

    async def CallFunction(
        self, request: pb.CallFunctionRequest, context: object
    ) -> pb.CallFunctionResponse:
        response = pb.CallFunctionResponse()
        try:
            pack_reply(await self.functions.call(_NESTED_CALL.unpack(request)), response.reply)
        except WarmrunError as error:
            response.problem_json = pack_error(error)
        return response


class _RelayedFunctions:
    def __init__(self, channel: aio.Channel) -> None:
        self._stub = RelayStub(channel)

    async def call(self, call: NestedCall) -> Reply:
        with translated(_lost):
            # runtimed may be starting again. The caller's own deadline bounds the wait.
            response = await self._stub.CallFunction(_NESTED_CALL.pack(call), wait_for_ready=True)
        if response.problem_json:
            raise unpack_error(response.problem_json)
        return unpack_reply(response.reply)


def _lost(error: aio.AioRpcError) -> WarmrunError:
    """A status does not prove that the call was not passed on."""
    return ConnectionLost(f"runtimed did not answer: {error.details() or error.code().name}")
