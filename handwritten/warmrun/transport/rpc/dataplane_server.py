"""Serves a `Dataplane` to the gateway and to other runtimed, over mTLS."""

from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager
from socket import socket

import grpc

from warmrun.common.peers import DISPATCHER_PEER, CredentialSource
from warmrun.contracts.dataplane import Dataplane
from warmrun.contracts.invoker import Target
from warmrun.transport.connections import mtls
from warmrun.transport.executor_v1.unary_invoke import invoke_function
from warmrun.transport.rpc.grpc_server import Context, new_server, serving
from warmrun.transport.rpc.observations import ObservationService
from warmrun.transport.stream.socket_rpc import peer_listener
from warmrun_api.errors import InvalidRequest, Unauthenticated
from warmrun_api.grpc import executor_v1_pb2 as v1
from warmrun_api.grpc.warmrun_v1_pb2_grpc import add_ObservationsServicer_to_server
from warmrun_api.limits import DRAIN_SECONDS

# Finds a Run by its UID, or raises `NotFound`.
Resolve = Callable[[str], Target]


@asynccontextmanager
async def serving_dataplane(
    dataplane: Dataplane,
    address: str,
    credentials: CredentialSource,
    allowed_peers: Collection[str],
    *,
    resolve: Resolve,
    calls_socket: socket | None = None,
    grace: float = DRAIN_SECONDS,
) -> AsyncIterator[int]:
    """Gives the port of gRPC. `calls_socket` serves the call stream too, and is faster."""
    server = new_server(allowed_peers)
    add_ObservationsServicer_to_server(
        ObservationService(dataplane.logs, dataplane.metrics), server
    )
    server.add_generic_rpc_handlers([_unary_invoke(dataplane, resolve)])
    port = server.add_secure_port(address, mtls.grpc_server(credentials))
    plain = peer_listener(calls_socket, credentials, allowed_peers) if calls_socket else None
    async with serving(server, plain, dataplane, grace, DISPATCHER_PEER):
        yield port


def _unary_invoke(dataplane: Dataplane, resolve: Resolve) -> grpc.GenericRpcHandler:
    """The one method of `executor.v1` that runtimed serves. The token is in the metadata."""

    async def invoke(
        request: v1.InvokeFunctionRequest, context: Context
    ) -> v1.InvokeFunctionResponse:
        metadata = dict(context.invocation_metadata() or ())
        scheme, _, token = str(metadata.get("authorization", "")).partition(" ")
        if scheme.lower() != "bearer" or not token:
            raise Unauthenticated("send a token in the metadata `authorization: Bearer TOKEN`")
        if not request.registration.run_uid or request.registration.registration_id:
            raise InvalidRequest("the registration must have a run_uid, and no registration_id")
        return await invoke_function(
            dataplane, request, resolve(request.registration.run_uid), token
        )

    handler = grpc.unary_unary_rpc_method_handler(
        invoke, v1.InvokeFunctionRequest.FromString, v1.InvokeFunctionResponse.SerializeToString
    )
    service = v1.DESCRIPTOR.services_by_name["FunctionRuntime"].full_name
    return grpc.method_handlers_generic_handler(service, {"InvokeFunction": handler})
