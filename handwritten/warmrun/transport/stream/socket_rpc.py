"""The call stream over a plain socket, which a server offers beside gRPC.

The frames are the same. gRPC's threads would take most of a hop's time.
"""

import asyncio
import math
import struct
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from contextlib import asynccontextmanager
from functools import partial
from socket import AF_UNIX, socket
from time import monotonic
from typing import Any

from google.protobuf.message import DecodeError

from warmrun.common.peers import CredentialSource
from warmrun.common.tasks import spawn, stop
from warmrun.transport.connections import mtls
from warmrun_api.exchange import tcp
from warmrun_api.grpc import warmrun_v1_pb2 as pb
from warmrun_api.limits import PEER_CONNECT_SECONDS

MESSAGE_BYTES = 32 * 1024 * 1024
# Well short of the time that the kernel takes to send anything twice again.
_QUICK_SECONDS = 0.1
_SIZE = struct.Struct("<I")

Accept = Callable[["SocketRpc"], None]
# Starts a server that gives each connection to its argument.
Listener = Callable[[Accept], Awaitable[asyncio.Server]]


class SocketRpc(asyncio.Protocol):
    """Batches are read and written in the loop's own callbacks, with no task in between."""

    def __init__(self, accept: Accept | None = None) -> None:
        self.on_writable: Callable[[], None] | None = None
        self._takes_more = True
        # Since when the peer has sent nothing, though we have.
        self._unanswered_since = math.inf
        self._accept = accept
        self._unread = bytearray()
        self._receive: Callable[[pb.Batch], None] | None = None
        self._ended: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    @property
    def writable(self) -> bool:
        """False while the peer is behind with its reading, and once it is gone."""
        return self._takes_more and not self._transport.is_closing()

    @property
    def stalled(self) -> bool:
        """Whether the peer's host has stopped answering. Between quick calls, this asks nothing."""
        overdue = monotonic() - self._unanswered_since > _QUICK_SECONDS
        return overdue and self._tcp is not None and tcp.is_stalled(self._tcp)

    def peer_identities(self) -> list[bytes]:
        """As a gRPC context gives them."""
        shown = self._transport.get_extra_info("peercert", {}).get("subjectAltName", ())
        return [name.encode() for kind, name in shown if kind == "DNS"]

    async def read_greeting(self) -> pb.Batch | None:
        """The first batch, or None if the peer hangs up instead. Later ones wait for `read`."""
        greeting: asyncio.Future[pb.Batch] = asyncio.get_running_loop().create_future()

        def receive(batch: pb.Batch) -> None:
            self._receive = None
            greeting.set_result(batch)

        self._receive = receive
        self._deliver()
        either: list[asyncio.Future[Any]] = [greeting, self._ended]
        await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        return greeting.result() if greeting.done() else None

    async def read(self, receive: Callable[[pb.Batch], None]) -> None:
        """Gives each batch to `receive`, until the stream ends."""
        self._receive = receive
        try:
            self._deliver()
            await self._ended
        finally:
            self._receive = None

    def write(self, batch: pb.Batch) -> None:
        data = batch.SerializeToString()
        self._transport.write(_SIZE.pack(len(data)) + data)
        if self._unanswered_since == math.inf:
            self._unanswered_since = monotonic()

    def cancel(self) -> None:
        self._transport.abort()

    def _deliver(self) -> None:
        unread = self._unread
        while len(unread) >= _SIZE.size and self._receive:
            [size] = _SIZE.unpack_from(unread)
            if size > MESSAGE_BYTES:
                raise DecodeError(f"the peer announced a batch of {size} bytes")
            if len(unread) < (end := _SIZE.size + size):
                return
            batch = pb.Batch.FromString(bytes(memoryview(unread)[_SIZE.size : end]))
            del unread[:end]
            self._receive(batch)

    # asyncio calls these.

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        self._transport = transport
        plain = transport.get_extra_info("socket")
        self._tcp = None if plain.family == AF_UNIX else plain
        if self._accept:
            self._accept(self)

    def data_received(self, data: bytes) -> None:
        self._unanswered_since = math.inf
        self._unread += data
        try:
            self._deliver()
        except Exception as error:
            self._receive = None
            self.cancel()
            if not self._ended.done():
                self._ended.set_exception(error)

    def pause_writing(self) -> None:
        self._takes_more = False

    def resume_writing(self) -> None:
        self._takes_more = True
        if self.on_writable:
            self.on_writable()

    def connection_lost(self, error: Exception | None) -> None:
        self._takes_more = False
        if not self._ended.done():
            self._ended.set_result(None)


def path_beside(address: str) -> str | None:
    """Where the socket for calls lies, if gRPC is on a Unix socket."""
    return address.removeprefix("unix:") + ".calls" if address.startswith("unix:") else None


def unix_listener(path: str) -> Listener:
    def start(accept: Accept) -> Awaitable[asyncio.Server]:
        return asyncio.get_running_loop().create_unix_server(partial(SocketRpc, accept), path)

    return start


def peer_listener(
    bound: socket, credentials: CredentialSource, allowed_peers: Collection[str]
) -> Listener:
    """With mTLS. It hangs up on any other name."""

    async def start(accept: Accept) -> asyncio.Server:
        def check(rpc: SocketRpc) -> None:
            if any(name.decode() in allowed_peers for name in rpc.peer_identities()):
                accept(rpc)
            else:
                rpc.cancel()

        return await asyncio.get_running_loop().create_server(
            partial(SocketRpc, check),
            sock=bound,
            ssl=mtls.socket_server(credentials),
            ssl_handshake_timeout=PEER_CONNECT_SECONDS,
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

    def accept(rpc: SocketRpc) -> None:
        streams.add(stream := spawn(carry(rpc)))
        stream.add_done_callback(streams.discard)

    server = await listener(accept)
    try:
        yield
    finally:
        server.close()
        if streams:
            await asyncio.wait(streams, timeout=grace)
            await stop(streams)
