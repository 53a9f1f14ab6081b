"""The gateway, put together."""

import socket
import ssl
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager

from warmrun.common.tasks import running
from warmrun.contracts.dataplane import Dataplane
from warmrun.gateway.http.server import HttpsServer
from warmrun.gateway.router import Router
from warmrun.gateway.routes.invocations import Invocations
from warmrun.gateway.routes.objects import Objects, StoreFor
from warmrun.gateway.routes.observations import Observations, Probes
from warmrun.gateway.routes.values import ValueSets
from warmrun.routing.directory import Directory
from warmrun.security.authorizer import Authorizer
from warmrun.store.interface import Store
from warmrun.telemetry.metrics import Registry
from warmrun_api.handlers import Handlers
from warmrun_api.limits import DRAIN_SECONDS


class Gateway:
    """`store` is only watched. Routes that manage objects use `store_for` the caller's token.

    `handlers` serve the groups of routes that belong to other packages.
    """

    def __init__(
        self,
        *,
        store: Store,
        store_for: StoreFor,
        authorizer: Authorizer,
        dataplane: Dataplane,
        registry: Registry | None = None,
        handlers: Iterable[Handlers] = (),
    ) -> None:
        self._directory = Directory(store)
        self._open = False
        registry = registry or Registry()
        invocations = Invocations(self._directory, authorizer, dataplane)
        registry.sources.append(invocations.meters.collect)
        own = [
            invocations,
            Objects(store_for),
            ValueSets(store_for),
            Observations(self._directory, store_for, authorizer, dataplane, registry),
            Probes(lambda: self.ready),
        ]
        self._server = HttpsServer(Router([*own, *handlers], authorizer))

    @property
    def ready(self) -> bool:
        return self._open and self._directory.synced

    @asynccontextmanager
    async def serving(
        self,
        listener: socket.socket,
        tls: ssl.SSLContext,
        *,
        grace: float = DRAIN_SECONDS,
        lame_duck: float = 0,
    ) -> AsyncIterator[None]:
        """Serves until the block ends.

        It then goes on for `lame_duck` seconds, unready and closing each connection after its
        reply, so that callers move to another gateway. Calls in flight get `grace` seconds more.
        """
        async with (
            running(self._directory.runs.run(), self._directory.functions.run()),
            self._server.serving(listener, tls, grace=grace, lame_duck=lame_duck),
        ):
            self._open = True
            try:
                yield
            finally:
                self._open = False
