"""The routes for logs, metrics and probes."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from importlib.resources import files

import orjson

from warmrun.contracts.dataplane import Dataplane, LogHistory, LogQuery
from warmrun.contracts.traffic import TrafficSink
from warmrun.gateway.routes.logs import Lines, LogReader
from warmrun.gateway.routes.objects import StoreFor
from warmrun.routing.directory import Directory, RunEntry
from warmrun.security.authorizer import Authorizer, to_list_runs
from warmrun.store.interface import Document
from warmrun.telemetry.metrics import Registry
from warmrun_api.errors import NotReady, WarmrunError
from warmrun_api.handlers import ObserveHandlers, ProbesHandlers
from warmrun_api.models import Health, RuntimeMetrics
from warmrun_api.resources import FUNCTION, RUN

_ALL_NAMESPACES = ""


@dataclass(frozen=True)
class Observations(ObserveHandlers):
    directory: Directory
    store_for: StoreFor
    authorizer: Authorizer
    dataplane: Dataplane
    registry: Registry
    log_histories: Sequence[LogHistory]
    traffic: TrafficSink | None

    async def read_run_logs(
        self,
        token: str,
        *,
        namespace: str,
        name: str,
        follow: bool | None,
        invocation_filter: str | None,
        tail: int | None,
    ) -> Lines:
        run = RunEntry.of(await self.store_for(token).get(RUN, namespace, name))
        await self.directory.catch_up(lambda: self.directory.run(namespace, run.target.uid))
        query = LogQuery(bool(follow), invocation_filter, tail)
        return LogReader(self.directory, self.dataplane, query, token).of_run(run)

    async def read_function_logs(
        self,
        token: str,
        *,
        namespace: str,
        name: str,
        follow: bool | None,
        invocation_filter: str | None,
        tail: int | None,
    ) -> Lines:
        function = await self.store_for(token).get(FUNCTION, namespace, name)
        created = datetime.fromisoformat(function["metadata"]["creationTimestamp"]).timestamp()
        await self.directory.catch_up(lambda: self.directory.function(namespace, name))
        query = LogQuery(bool(follow), invocation_filter, tail)
        reader = LogReader(self.directory, self.dataplane, query, token, self.log_histories)
        return reader.of_function(namespace, name, created)

    async def read_runtime_metrics(
        self, token: str, *, metrics_namespace: str | None
    ) -> RuntimeMetrics:
        namespace = metrics_namespace or "default"
        await self.authorizer.authorize(token, to_list_runs(namespace))
        pools = await self.dataplane.metrics(namespace, token)
        if self.traffic and self.directory.has_reported(namespace):
            with suppress(WarmrunError):  # The pools are worth showing without the controller.
                return pools.model_copy(update={"functions": await self.traffic.read(namespace)})
        return pools

    async def read_prometheus_metrics(self, token: str) -> str:
        await self.authorizer.authorize(token, to_list_runs(_ALL_NAMESPACES))
        return await self.registry.text()


@dataclass(frozen=True)
class Probes(ProbesHandlers):
    ready: Callable[[], bool]

    async def check_health(self) -> Health:
        return Health(status="ok")

    async def check_readiness(self) -> Health:
        if not self.ready():
            raise NotReady("the gateway is starting or stopping")
        return Health(status="ok")

    async def read_open_api(self) -> Document:
        return dict(orjson.loads((files("warmrun_api") / "openapi.json").read_bytes()))
