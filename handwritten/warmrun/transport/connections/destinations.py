"""Where a `Link` leads: a server's gRPC address, and its plain socket for calls if it has one."""

import asyncio
from dataclasses import dataclass
from typing import Protocol

from grpc import aio

from warmrun.common.peers import CredentialSource, PeerCredentials
from warmrun.transport.connections import mtls
from warmrun.transport.stream.socket_rpc import MESSAGE_BYTES, SocketRpc, path_beside

_OPTIONS = [
    ("grpc.max_receive_message_length", MESSAGE_BYTES),
    ("grpc.max_metadata_size", MESSAGE_BYTES // 32),
    ("grpc.enable_retries", 0),
    ("grpc.enable_http_proxy", 0),
    # Or a new channel would inherit the backoff of the last.
    ("grpc.use_local_subchannel_pool", 1),
]


class Destination(Protocol):
    @property
    def address(self) -> str: ...

    @property
    def name(self) -> str:
        """For messages."""

    @property
    def own(self) -> PeerCredentials | None:
        """What a new connection would show."""

    def new_channel(self) -> aio.Channel: ...

    async def open_socket(self) -> SocketRpc | None:
        """Raises OSError if it should have one, and that fails."""


@dataclass(frozen=True)
class Neighbour:
    """A server in the same Pod, at `unix:PATH` or `HOST:PORT`."""

    address: str
    own = None

    @property
    def name(self) -> str:
        return f"the Runtime Server at {self.address}"

    def new_channel(self) -> aio.Channel:
        return aio.insecure_channel(self.address, _OPTIONS)

    async def open_socket(self) -> SocketRpc | None:
        if (path := path_beside(self.address)) is None:
            return None
        _, rpc = await asyncio.get_running_loop().create_unix_connection(SocketRpc, path)
        return rpc


@dataclass(frozen=True)
class Peer:
    """The runtimed of another Pod, which must prove that it holds the name `identity`."""

    host: str
    grpc_port: int
    calls_port: int | None
    identity: str
    credentials: CredentialSource

    @property
    def address(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{host}:{self.grpc_port}"

    @property
    def name(self) -> str:
        return f"the Pod at {self.address}"

    @property
    def own(self) -> PeerCredentials:
        return self.credentials()

    def new_channel(self) -> aio.Channel:
        expected = ("grpc.ssl_target_name_override", self.identity)
        return aio.secure_channel(self.address, mtls.grpc_client(self.own), [*_OPTIONS, expected])

    async def open_socket(self) -> SocketRpc | None:
        if self.calls_port is None:
            return None
        tls = mtls.socket_client(self.own)
        _, rpc = await asyncio.get_running_loop().create_connection(
            SocketRpc, self.host, self.calls_port, ssl=tls, server_hostname=self.identity
        )
        return rpc
