"""The gateway, put together."""

import socket
import ssl
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from starlette.applications import Starlette

from warmrun.common.public import PublicSite
from warmrun.contracts.dataplane import Dataplane, LogHistory
from warmrun.contracts.traffic import TrafficSink
from warmrun.durable.failures import FailureRecorder
from warmrun.durable.records import Records
from warmrun.durable.spawner import Spawner
from warmrun.gateway.endpoints import ANY_METHOD, Endpoint, fast_path_of, no_such_route, routes_for
from warmrun.gateway.http.server import HttpServer, serving
from warmrun.gateway.mcp.route import Mcp
from warmrun.gateway.routes.calls import Calls
from warmrun.gateway.routes.invocations import Invocations
from warmrun.gateway.routes.objects import Objects, StoreFor
from warmrun.gateway.routes.observations import Observations, Probes
from warmrun.gateway.routes.releases import Releases
from warmrun.gateway.routes.tools import Tools
from warmrun.gateway.routes.values import ValueSets
from warmrun.gateway.routes.web import PublicApps, WebApps
from warmrun.routing.router import Router
from warmrun.security.authorizer import Authorizer
from warmrun.store.interface import Store
from warmrun.telemetry.metrics import Registry
from warmrun_api.handlers import Groups, KrmHandlers
from warmrun_api.limits import DRAIN_SECONDS
from warmrun_api.settings import GatewaySettings


class Gateway:
    """`app` is a Starlette application that any ASGI server can run. `serving` runs it on ours.

    `store` is only watched. Routes that manage objects use `store_for` the caller's token.
    `krm` serves the routes that belong to the evaluator. Without `records`, the
    routes of durable calls are refused. Without `traffic`, no Function wakes or scales.
    """

    def __init__(
        self,
        *,
        store: Store,
        store_for: StoreFor,
        authorizer: Authorizer,
        dataplane: Dataplane,
        krm: KrmHandlers,
        registry: Registry | None = None,
        records: Records | None = None,
        log_histories: Sequence[LogHistory] = (),
        traffic: TrafficSink | None = None,
    ) -> None:
        self.router = Router(store, dataplane, traffic)
        self.spawner = Spawner(records, self.router.directory)
        self._failures = FailureRecorder(self.spawner, self.router.directory, authorizer)
        self.router.on_failure = self._failures.record
        self._open = False
        registry = registry or Registry()
        registry.sources += [self.router.meters.collect, self.router.rooms.collect]
        tools = Tools(self.router.directory, authorizer)
        groups = Groups(
            invoke=Invocations(self.router, authorizer),
            calls=Calls(self.spawner, self.router.slots, authorizer),
            tools=tools,
            mcp=Mcp(self.router, tools, authorizer, GatewaySettings.from_env().mcp_hosts),
            web=WebApps(self.router, authorizer),
            objects=Objects(store_for, self.spawner),
            releases=Releases(store_for),
            values=ValueSets(store_for),
            observe=Observations(
                self.router.directory,
                store_for,
                authorizer,
                dataplane,
                registry,
                log_histories,
                traffic,
            ),
            probes=Probes(lambda: self.ready),
            krm=krm,
        )
        self.app = Starlette(routes=routes_for(groups, authorizer), lifespan=self._lifespan)
        self.app.router.redirect_slashes = False
        self.app.router.default = no_such_route

    @property
    def ready(self) -> bool:
        return self._open and self.router.directory.synced

    @asynccontextmanager
    async def serving(
        self,
        listener: socket.socket,
        tls: ssl.SSLContext,
        *,
        grace: float = DRAIN_SECONDS,
        lame_duck: float = 0,
        settings: GatewaySettings | None = None,
        public: tuple[socket.socket, PublicSite] | None = None,
    ) -> AsyncIterator[None]:
        """Serves until the block ends.

        It then goes on for `lame_duck` seconds, unready and closing each connection after its
        reply, so that callers move to another gateway. Calls in flight get `grace` seconds more.
        `public` is a second listener, which serves the apps of that site and nothing else.
        """
        settings = settings or GatewaySettings.from_env()
        server = HttpServer(self.app, tls, fast_path_of(self.app) if settings.fast_path else None)
        servers = {server: listener}
        if public:
            servers[self._public_server(public[1], settings)] = public[0]
        async with self._lifespan(self.app), serving(servers, grace=grace, lame_duck=lame_duck):
            yield
            self._open = False
            if self.spawner.enabled:
                self.spawner.records.hurry()

    def _public_server(self, site: PublicSite, settings: GatewaySettings) -> HttpServer:
        app = Endpoint({ANY_METHOD: PublicApps(self.router, site)})
        responder = app.responder({})
        fast_path = (lambda path: responder) if settings.fast_path else None
        return HttpServer(app, None, fast_path, public=True)

    @asynccontextmanager
    async def _lifespan(self, app: Starlette) -> AsyncIterator[None]:
        async with self.router.running():
            self._open = True
            try:
                yield
            finally:
                self._open = False
                await self._failures.flush()
