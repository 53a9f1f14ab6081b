"""The connections to one of our servers, while it is up."""

import asyncio
from contextlib import AsyncExitStack, suppress
from typing import Self

import grpc
from grpc import aio

from warmrun.common.peers import PeerCredentials
from warmrun.transport.connections.destinations import Destination
from warmrun.transport.rpc.statuses import translated
from warmrun.transport.stream.client import CallClient
from warmrun_api.errors import OwnerUnreachable
from warmrun_api.grpc.warmrun_v1_pb2 import Batch
from warmrun_api.grpc.warmrun_v1_pb2_grpc import CallsStub
from warmrun_api.limits import PEER_CONNECT_SECONDS


class Session:
    """A server that speaks only `executor.v1` has no call stream."""

    def __init__(self, destination: Destination) -> None:
        self.calls: CallClient | None = None
        self._destination = destination
        self._channels: dict[PeerCredentials | None, aio.Channel] = {}
        self._opened = AsyncExitStack()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self._opened.aclose()

    @property
    def channel(self) -> aio.Channel:
        """A channel connects whenever it is used, so new credentials get a new one."""
        own = self._destination.own
        if own not in self._channels:
            channel = self._channels[own] = self._destination.new_channel()
            self._opened.push_async_callback(channel.close)
        return self._channels[own]

    @property
    def usable(self) -> bool:
        return self.calls is None or self.calls.open

    async def connect(self) -> None:
        """gRPC carries the calls if the plain socket will not, or says why nothing does."""
        async with asyncio.timeout(PEER_CONNECT_SECONDS):
            self.calls = await self._calls_over_socket() or await self._calls_over_grpc()

    async def run(self) -> None:
        """Returns when the connection has ended."""
        if self.calls is not None:
            await self.calls.run()
        else:
            await self.channel.wait_for_state_change(grpc.ChannelConnectivity.READY)

    async def _calls_over_socket(self) -> CallClient | None:
        with suppress(OSError):
            if rpc := await self._destination.open_socket():
                self._opened.callback(rpc.cancel)
                if (greeting := await rpc.read_greeting()) is not None:
                    return CallClient(rpc, self._destination.name, greeting, rpc.cancel)
        return None

    async def _calls_over_grpc(self) -> CallClient | None:
        with translated():
            rpc = CallsStub(self.channel).Exchange()
            try:
                greeting = await rpc.read()
                if not isinstance(greeting, Batch):
                    raise OwnerUnreachable("the server is stopping")
            except aio.AioRpcError as error:
                if error.code() == grpc.StatusCode.UNIMPLEMENTED:
                    return None
                raise
        return CallClient(rpc, self._destination.name, greeting, rpc.cancel)
