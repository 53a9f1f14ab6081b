"""What our gRPC servers share: the call stream, the check of the peer, errors, and stopping."""

import inspect
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from contextlib import aclosing, asynccontextmanager, nullcontext
from typing import Any

import grpc
from grpc import aio

from warmrun.transport.rpc.statuses import abort
from warmrun.transport.stream import socket_rpc
from warmrun.transport.stream.service import CallService, Served
from warmrun.transport.stream.socket_rpc import MESSAGE_BYTES
from warmrun_api.errors import Forbidden, WarmrunError
from warmrun_api.grpc import warmrun_v1_pb2 as pb
from warmrun_api.grpc.warmrun_v1_pb2_grpc import add_CallsServicer_to_server

Context = aio.ServicerContext[Any, Any]


def new_server(allowed_peers: Collection[str] | None = None) -> aio.Server:
    """Its handlers may raise a `WarmrunError`. With `allowed_peers`, no other name is served."""
    options = [("grpc.max_receive_message_length", MESSAGE_BYTES), ("grpc.so_reuseport", 0)]
    return aio.server(interceptors=[_Guard(allowed_peers)], options=options)


@asynccontextmanager
async def serving(
    server: aio.Server,
    plain: socket_rpc.Listener | None,
    served: Served,
    grace: float,
    dispatcher: str | None = None,
) -> AsyncIterator[None]:
    """Serves until the block ends, and then gives the calls in flight `grace` seconds."""
    calls = CallService(served, dispatcher)
    add_CallsServicer_to_server(calls, server)
    async with socket_rpc.listening(plain, calls.carry, grace) if plain else nullcontext():
        await server.start()
        try:
            yield
        finally:
            calls.close()
            await server.stop(grace)


class _Guard(aio.ServerInterceptor):
    def __init__(self, allowed_peers: Collection[str] | None) -> None:
        self._allowed = None if allowed_peers is None else {name.encode() for name in allowed_peers}

    async def intercept_service(
        self, continuation: Callable[[Any], Awaitable[Any]], handler_call_details: Any
    ) -> Any:
        handler = await continuation(handler_call_details)
        if handler is None:
            return None
        sides = (handler.request_streaming, handler.response_streaming)
        shape = "_".join("stream" if streaming else "unary" for streaming in sides)
        ours = handler_call_details.method.startswith(f"/{pb.DESCRIPTOR.package}.")

        async def guarded(request: Any, context: Context) -> Any:
            try:
                self._check_peer(context)
                return await _respond(getattr(handler, shape)(request, context), context)
            except WarmrunError as error:
                await abort(context, error, ours=ours)

        make_handler = getattr(grpc, f"{shape}_rpc_method_handler")
        return make_handler(guarded, handler.request_deserializer, handler.response_serializer)

    def _check_peer(self, context: Context) -> None:
        if self._allowed is not None and self._allowed.isdisjoint(context.peer_identities() or ()):
            raise Forbidden("the identity in the peer's certificate may not call this server")


async def _respond(response: Any, context: Context) -> Any:
    if not inspect.isasyncgen(response):
        return await response
    async with aclosing(response):
        async for message in response:
            await context.write(message)
    return None
