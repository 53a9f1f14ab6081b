"""Both ends of the gRPC form of logs and metrics, which runtimed and the Runtime Server share."""

from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable
from contextlib import aclosing
from dataclasses import dataclass

import orjson
from grpc import aio

from warmrun.contracts.dataplane import LogQuery
from warmrun.contracts.invoker import Target
from warmrun.transport.rpc.messages import LOG_QUERY, pack_target, unpack_target
from warmrun.transport.rpc.statuses import translated
from warmrun_api.grpc import warmrun_v1_pb2 as pb
from warmrun_api.grpc.warmrun_v1_pb2_grpc import ObservationsServicer, ObservationsStub
from warmrun_api.models import LogLine, RuntimeMetrics


@dataclass(frozen=True)
class ObservationService(ObservationsServicer):
    logs: Callable[[Target, LogQuery, str], AsyncGenerator[LogLine, None]]
    metrics: Callable[[str, str], Awaitable[RuntimeMetrics]]

    async def ReadLogs(
        self, request: pb.ReadLogsRequest, context: object
    ) -> AsyncIterator[pb.Json]:
        query = LOG_QUERY.unpack(request)
        async with aclosing(
            self.logs(unpack_target(request.target), query, request.token)
        ) as lines:
            async for line in lines:
                yield pb.Json(json=orjson.dumps(line.document()))

    async def ReadMetrics(self, request: pb.ReadMetricsRequest, context: object) -> pb.Json:
        metrics = await self.metrics(request.namespace, request.token)
        return pb.Json(json=orjson.dumps(metrics.document()))


async def read_logs(
    channel: aio.Channel, target: Target, query: LogQuery, token: str = ""
) -> AsyncGenerator[LogLine, None]:
    request = LOG_QUERY.pack(query, target=pack_target(target), token=token)
    with translated():
        rpc = ObservationsStub(channel).ReadLogs(request)
        try:
            async for line in rpc:
                yield LogLine.model_validate_json(line.json)
        finally:
            rpc.cancel()


async def read_metrics(
    channel: aio.Channel, namespace: str = "", token: str = ""
) -> RuntimeMetrics:
    request = pb.ReadMetricsRequest(namespace=namespace, token=token)
    with translated():
        metrics = await ObservationsStub(channel).ReadMetrics(request)
    return RuntimeMetrics.model_validate_json(metrics.json)
