"""Both ends of the gRPC form of a `TrafficSink`, over mTLS."""

from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager
from dataclasses import asdict, dataclass
from typing import Any

import orjson
from grpc import aio

from warmrun.common.peers import CONTROLLER_PEER, DISPATCHER_PEER, GATEWAY_PEER, CredentialSource
from warmrun.contracts.traffic import FunctionReport, Report, Tally, TrafficSink
from warmrun.transport.connections import mtls
from warmrun.transport.connections.destinations import Peer
from warmrun.transport.rpc.grpc_server import new_server
from warmrun.transport.rpc.statuses import translated
from warmrun_api import limits
from warmrun_api.errors import OwnerUnreachable, WarmrunError
from warmrun_api.grpc import warmrun_v1_pb2 as pb
from warmrun_api.grpc.warmrun_v1_pb2_grpc import (
    TrafficServicer,
    TrafficStub,
    add_TrafficServicer_to_server,
)
from warmrun_api.models import FunctionTraffic

_ANSWER_SECONDS = 2 * limits.TRAFFIC_REPORT_SECONDS


@asynccontextmanager
async def serving_traffic(
    sink: TrafficSink, address: str, credentials: CredentialSource
) -> AsyncIterator[int]:
    """Serves gateways and dispatchers until the block ends, and gives the port."""
    server = new_server([GATEWAY_PEER, DISPATCHER_PEER])
    add_TrafficServicer_to_server(_Service(sink), server)
    port = server.add_secure_port(address, mtls.grpc_server(credentials))
    await server.start()
    try:
        yield port
    finally:
        await server.stop(None)


@dataclass(frozen=True)
class _Service(TrafficServicer):
    sink: TrafficSink

    async def Report(self, request: pb.ReportRequest, context: object) -> pb.Nothing:
        await self.sink.report(_unpack(request))
        return pb.Nothing()

    async def ReadTraffic(self, request: pb.ReadTrafficRequest, context: object) -> pb.Json:
        functions = await self.sink.read(request.namespace)
        return pb.Json(json=orjson.dumps([function.document() for function in functions]))


class RemoteTraffic:
    """Reaches the leader, which is the only one of the controller's `hosts` that listens."""

    def __init__(
        self, hosts: Callable[[], Collection[str]], port: int, credentials: CredentialSource
    ) -> None:
        self._hosts, self._port, self._credentials = hosts, port, credentials
        self._leader: aio.Channel | None = None

    async def report(self, report: Report) -> None:
        request = _pack(report)
        await self._ask(lambda stub: stub.Report(request, timeout=_ANSWER_SECONDS))

    async def read(self, namespace: str) -> list[FunctionTraffic]:
        request = pb.ReadTrafficRequest(namespace=namespace)
        answer = await self._ask(lambda stub: stub.ReadTraffic(request, timeout=_ANSWER_SECONDS))
        return [FunctionTraffic.model_validate(each) for each in orjson.loads(answer.json)]

    async def close(self) -> None:
        leader, self._leader = self._leader, None
        if leader:
            await leader.close()

    async def _ask(self, ask: Callable[[TrafficStub], Any]) -> Any:
        if not (leader := self._leader):
            return await self._search(ask)
        try:
            with translated():
                return await ask(TrafficStub(leader))
        except WarmrunError:
            if self._leader is leader:
                await self.close()
            raise

    async def _search(self, ask: Callable[[TrafficStub], Any]) -> Any:
        cause = "it has no Pod"
        for host in self._hosts():
            channel = Peer(host, self._port, None, CONTROLLER_PEER, self._credentials).new_channel()
            try:
                with translated():
                    answer = await ask(TrafficStub(channel))
                self._leader = self._leader or channel
                return answer
            except WarmrunError as error:
                cause = error.detail
            finally:
                if self._leader is not channel:
                    await channel.close()
        raise OwnerUnreachable(f"no replica of the controller answers as the leader: {cause}")


def _pack(report: Report) -> pb.ReportRequest:
    request = pb.ReportRequest(sender=report.sender, is_gateway=report.is_gateway)
    for namespace, name, demand, tallies in report.functions:
        packed = [pb.Tally(revision=revision, **asdict(each)) for revision, each in tallies.items()]
        request.functions.add(namespace=namespace, name=name, demand=demand, tallies=packed)
    return request


def _unpack(request: pb.ReportRequest) -> Report:
    functions = [
        FunctionReport(
            function.namespace,
            function.name,
            function.demand,
            {t.revision: Tally(t.failures, t.seconds, list(t.buckets)) for t in function.tallies},
        )
        for function in request.functions
    ]
    return Report(request.sender, request.is_gateway, functions)
