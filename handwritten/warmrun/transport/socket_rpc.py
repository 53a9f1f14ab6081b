"""The call stream over a plain Unix socket, which lies beside a gRPC server's own.

Inside a Pod there is nothing to encrypt or multiplex, and gRPC's threads take most of a hop's time.
"""

import asyncio
import struct
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any

from grpc import aio

from warmrun.common.tasks import stop
from warmrun.transport.duplex import MESSAGE_BYTES
from warmrun_api.grpc import warmrun_v1_pb2 as pb

_SIZE = struct.Struct("<I")


class SocketRpc:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer

    async def read(self) -> Any:
        try:
            [size] = _SIZE.unpack(await self._reader.readexactly(_SIZE.size))
            if size <= MESSAGE_BYTES:
                return pb.Batch.FromString(await self._reader.readexactly(size))
        except (asyncio.IncompleteReadError, ConnectionError):
            pass
        return aio.EOF

    async def write(self, batch: pb.Batch, /) -> None:
        data = batch.SerializeToString()
        self._writer.write(_SIZE.pack(len(data)) + data)
        await self._writer.drain()

    def cancel(self) -> None:
        self._writer.transport.abort()


@asynccontextmanager
async def dialing(address: str) -> AsyncIterator[SocketRpc | None]:
    """Gives None where the server has no such socket."""
    try:
        path = _path_beside(address)
        rpc = SocketRpc(*await asyncio.open_unix_connection(path)) if path else None
    except OSError:
        rpc = None
    try:
        yield rpc
    finally:
        if rpc:
            rpc.cancel()


@asynccontextmanager
async def listening(
    address: str, serve: Callable[[SocketRpc], Awaitable[None]], grace: float
) -> AsyncIterator[None]:
    """Serves until the block ends, and then gives each stream `grace` seconds."""
    streams: set[asyncio.Task[None]] = set()

    async def carry(rpc: SocketRpc) -> None:
        try:
            await serve(rpc)
        finally:
            rpc.cancel()

    def accept(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        streams.add(stream := asyncio.create_task(carry(SocketRpc(reader, writer))))
        stream.add_done_callback(streams.discard)

    path = _path_beside(address)
    server = await asyncio.start_unix_server(accept, path) if path else None
    try:
        yield
    finally:
        if server:
            server.close()
        if streams:
            await asyncio.wait(streams, timeout=grace)
            await stop(streams)


def _path_beside(address: str) -> str | None:
    return address.removeprefix("unix:") + ".calls" if address.startswith("unix:") else None
