"""Reaches the runtimed of any Runtime Pod, over mTLS."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Self

from warmrun.common.peers import CredentialSource, runtime_peer
from warmrun.contracts.dataplane import Dataplane, LogQuery
from warmrun.contracts.invoker import Call, Reply, Stream, Target
from warmrun.contracts.spawned import AttemptReport, AttemptRequest
from warmrun.transport.connections.destinations import Peer
from warmrun.transport.connections.link import Link
from warmrun.transport.connections.session import Session
from warmrun.transport.rpc.observations import read_logs, read_metrics
from warmrun.transport.stream.client import CallClient
from warmrun_api.errors import OwnerUnreachable
from warmrun_api.models import LogLine, RuntimeMetrics


class RemoteDataplane:
    def __init__(self, link: Link) -> None:
        self.link = link

    async def invoke(self, call: Call) -> Reply | Stream:
        return await _calls_of(await self.link.session()).invoke(call)

    async def spawned(self, request: AttemptRequest) -> AttemptReport:
        return await _calls_of(await self.link.session()).spawned(request)

    async def logs(
        self, target: Target, query: LogQuery, token: str
    ) -> AsyncGenerator[LogLine, None]:
        session = await self.link.session()
        async with aclosing(read_logs(session.channel, target, query, token)) as lines:
            async for line in lines:
                yield line

    async def metrics(self, namespace: str, token: str) -> RuntimeMetrics:
        return await read_metrics((await self.link.session()).channel, namespace, token)


def _calls_of(session: Session) -> CallClient:
    if session.calls is None:
        raise OwnerUnreachable("the Pod's daemon is not warmrun's runtimed")
    return session.calls


class Peers:
    """Keeps one connection to each Pod that is in use, for as long as that Pod answers."""

    def __init__(
        self, credentials: CredentialSource, grpc_port: int, calls_port: int | None = None
    ) -> None:
        self._credentials = credentials
        self._ports = grpc_port, calls_port
        self._peers: dict[tuple[str, str, str], RemoteDataplane] = {}

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await asyncio.gather(*(peer.link.close() for peer in self._peers.values()))

    def at(self, host: str, namespace: str, runtime: str) -> Dataplane:
        """The runtimed at `host`, which must prove that it is that Runtime's. Ask for each use."""
        key = (host, namespace, runtime)
        if key not in self._peers:
            self._peers = {known: each for known, each in self._peers.items() if not each.link.idle}
            peer = Peer(host, *self._ports, runtime_peer(namespace, runtime), self._credentials)
            self._peers[key] = RemoteDataplane(Link(peer))
        return self._peers[key]
