"""Serves an ASGI application over TLS, and stops without dropping a call."""

import asyncio
import socket
import ssl
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from email.utils import formatdate
from time import monotonic

from starlette.types import ASGIApp
from uvicorn import Config
from uvicorn.server import ServerState

from warmrun.common.tasks import spawn
from warmrun.gateway.http.connection import Connection
from warmrun.telemetry.instruments import gauge
from warmrun_api import limits, metrics

_CONNECTIONS = gauge(metrics.HTTP_CONNECTIONS)
_LAST_WORDS_SECONDS = 0.5


class HttpsServer:
    """uvicorn's own server is not used: it takes over signals and wakes ten times a second."""

    def __init__(self, app: ASGIApp) -> None:
        self._state = ServerState()
        self._config = Config(
            app,
            interface="asgi3",
            lifespan="off",
            ws="none",
            log_config=None,
            log_level="error",
            access_log=False,
            proxy_headers=False,
        )
        self._config.load()

    @asynccontextmanager
    async def serving(
        self, listener: socket.socket, tls: ssl.SSLContext, *, grace: float, lame_duck: float
    ) -> AsyncIterator[None]:
        server = await asyncio.get_running_loop().create_server(
            lambda: Connection(self._config, self._state, {}),
            sock=listener,
            backlog=limits.OPEN_CONNECTIONS,
            ssl=tls,
            ssl_handshake_timeout=limits.HEADER_SECONDS,
        )
        checking = spawn(self._check_connections())
        try:
            yield
            self._state.lame_duck = True
            self._each(lambda connection: connection.retire(lame_duck))
            await asyncio.sleep(lame_duck)
            server.close()
            await self._drain(grace)
        finally:
            server.close()
            checking.cancel()
            self._each(lambda connection: connection.transport.abort())

    async def _check_connections(self) -> None:
        while True:
            self._state.default_headers = [(b"date", formatdate(usegmt=True).encode())]
            _CONNECTIONS.set(len(self._state.connections))
            self._each(lambda connection: connection.check(monotonic()))
            await asyncio.sleep(1)

    async def _drain(self, grace: float) -> None:
        self._each(Connection.shutdown)
        await self._until_answered(_LAST_WORDS_SECONDS)
        # What is still being read is a watch or a followed log, which its caller can resume.
        self._each(lambda connection: connection.interrupt("GET"))
        await self._until_answered(grace)
        self._each(Connection.interrupt)
        await self._until_answered(_LAST_WORDS_SECONDS)

    async def _until_answered(self, seconds: float) -> None:
        deadline = monotonic() + seconds
        while monotonic() < deadline and any(each.answering for each in self._connections()):
            await asyncio.sleep(0.02)

    def _each(self, act: Callable[[Connection], None]) -> None:
        for connection in self._connections():
            act(connection)

    def _connections(self) -> list[Connection]:
        return [each for each in self._state.connections if isinstance(each, Connection)]
