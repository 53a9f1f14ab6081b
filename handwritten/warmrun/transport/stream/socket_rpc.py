"""The call stream over a plain socket, which a server offers beside gRPC.

The frames are the same. gRPC's threads would take most of a hop's time.
"""

import asyncio
import struct
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from contextlib import asynccontextmanager
from socket import socket
from typing import Any

from grpc import aio

from warmrun.common.peers import CredentialSource
from warmrun.common.tasks import spawn, stop
from warmrun.transport.connections import mtls
from warmrun.transport.stream.duplex import MESSAGE_BYTES
from warmrun_api.grpc import warmrun_v1_pb2 as pb
from warmrun_api.limits import PEER_CONNECT_SECONDS

_SIZE = struct.Struct("<I")

Accept = Callable[[asyncio.StreamReader, asyncio.StreamWriter], None]
# Starts a server that gives each connection to its argument.
Listener = Callable[[Accept], Awaitable[asyncio.Server]]


class SocketRpc:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer

    def peer_identities(self) -> list[bytes]:
        """As a gRPC context gives them."""
        shown = self._writer.get_extra_info("peercert", {}).get("subjectAltName", ())
        return [name.encode() for kind, name in shown if kind == "DNS"]

    async def read(self) -> Any:
        try:
            [size] = _SIZE.unpack(await self._reader.readexactly(_SIZE.size))
            if size <= MESSAGE_BYTES:
                return pb.Batch.FromString(await self._reader.readexactly(size))
        except (asyncio.IncompleteReadError, OSError):
            pass
        return aio.EOF

    async def write(self, batch: pb.Batch, /) -> None:
        data = batch.SerializeToString()
        self._writer.write(_SIZE.pack(len(data)) + data)
        await self._writer.drain()

    def cancel(self) -> None:
        self._writer.transport.abort()


def path_beside(address: str) -> str | None:
    """Where the socket for calls lies, if gRPC is on a Unix socket."""
    return address.removeprefix("unix:") + ".calls" if address.startswith("unix:") else None


def unix_listener(path: str) -> Listener:
    return lambda accept: asyncio.start_unix_server(accept, path)


def peer_listener(
    bound: socket, credentials: CredentialSource, allowed_peers: Collection[str]
) -> Listener:
    """With mTLS. It hangs up on any other name."""

    async def start(accept: Accept) -> asyncio.Server:
        def check(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
            shown = writer.get_extra_info("peercert").get("subjectAltName", ())
            if any(("DNS", name) in shown for name in allowed_peers):
                accept(reader, writer)
            else:
                writer.transport.abort()

        tls = mtls.socket_server(credentials)
        return await asyncio.start_server(
            check, sock=bound, ssl=tls, ssl_handshake_timeout=PEER_CONNECT_SECONDS
        )

    return start


@asynccontextmanager
async def listening(
    listener: Listener, serve: Callable[[SocketRpc], Awaitable[None]], grace: float
) -> AsyncIterator[None]:
    """Serves until the block ends, and then gives each stream `grace` seconds."""
    streams: set[asyncio.Task[None]] = set()

    async def carry(rpc: SocketRpc) -> None:
        try:
            await serve(rpc)
        finally:
            rpc.cancel()

    def accept(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        streams.add(stream := spawn(carry(SocketRpc(reader, writer))))
        stream.add_done_callback(streams.discard)

    server = await listener(accept)
    try:
        yield
    finally:
        server.close()
        if streams:
            await asyncio.wait(streams, timeout=grace)
            await stop(streams)
