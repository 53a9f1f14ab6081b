"""Serves an ASGI application within the limit on open files, and stops without dropping a call.

uvicorn's own server is not used: it takes over signals, wakes ten times a second, and accepts
connections until the process has no descriptor left.
"""

import asyncio
import errno
import logging
import resource
import socket
import ssl
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from time import monotonic

from starlette.types import ASGIApp

from warmrun.common.tasks import running, spawn, stop
from warmrun.gateway.http.uvicorn_adapter import Adapter, FastPath
from warmrun.telemetry.metrics import gauge
from warmrun_api import limits, metrics

log = logging.getLogger(__name__)

_CONNECTIONS = gauge(metrics.HTTP_CONNECTIONS)
_EXHAUSTED = (errno.EMFILE, errno.ENFILE, errno.ENOBUFS, errno.ENOMEM)
_POLL_SECONDS = 0.02
# How long a request that was interrupted gets to say so.
_ERROR_REPLY_SECONDS = 0.5
# While stopping, a caller that reads nothing for this share of the grace is disconnected.
_STALLED_SHARE = 0.1


class HttpServer:
    """With no `tls` it speaks plain HTTP. It does not run the application's lifespan.

    The `public` one has a smaller share of the process's descriptors, beside that of the other.
    """

    def __init__(
        self,
        app: ASGIApp,
        tls: ssl.SSLContext | None,
        fast_path: FastPath | None = None,
        *,
        public: bool = False,
    ) -> None:
        self._tls = tls
        most_served, self._most_sockets = _public_limits() if public else _connection_limits()
        self._adapter = Adapter(app, most_served, fast_path)
        self._handshakes: set[asyncio.Task[None]] = set()

    @asynccontextmanager
    async def _open(self, listener: socket.socket) -> AsyncIterator[None]:
        listener.setblocking(False)
        listener.listen(limits.OPEN_CONNECTIONS)
        try:
            async with running(self._check_connections()):
                yield
        finally:
            await self._close(listener)
            for connection in self._adapter.connections():
                connection.abort()

    async def _close(self, listener: socket.socket) -> None:
        listener.close()
        await stop(self._handshakes)

    async def _accept(self, listener: socket.socket) -> None:
        """Callers for whom there is no descriptor wait in the listener's backlog."""
        while True:
            while len(self._handshakes) + len(self._adapter) >= self._most_sockets:
                await asyncio.sleep(_POLL_SECONDS)
            try:
                try:
                    accepted, _ = listener.accept()
                except BlockingIOError:
                    accepted, _ = await asyncio.get_running_loop().sock_accept(listener)
            except OSError as error:
                if error.errno in (errno.EBADF, errno.EINVAL):
                    raise  # The listener itself is gone. Other errors are about one connection.
                if error.errno in _EXHAUSTED:
                    log.warning("New connections must wait: %s. Raise `ulimit -n`.", error)
                await asyncio.sleep(1 if error.errno in _EXHAUSTED else 0)
            else:
                self._handshakes.add(handshake := spawn(self._shake_hands(accepted)))
                handshake.add_done_callback(self._handshakes.discard)

    async def _shake_hands(self, accepted: socket.socket) -> None:
        with suppress(OSError):  # The caller left, was too slow, or does not speak TLS.
            await asyncio.get_running_loop().connect_accepted_socket(
                self._adapter.new_connection,
                accepted,
                ssl=self._tls,
                ssl_handshake_timeout=limits.HEADER_SECONDS if self._tls else None,
            )

    async def _check_connections(self) -> None:
        while True:
            self._adapter.tick()
            for connection in self._adapter.connections():
                connection.check(monotonic())
            _CONNECTIONS.inc(count := len(self._adapter))  # The process may have two servers.
            try:
                await asyncio.sleep(1)
            finally:
                _CONNECTIONS.dec(count)

    async def _drain(self, grace: float) -> None:
        connections = self._adapter.connections()

        async def until_answered(seconds: float) -> None:
            deadline = monotonic() + seconds
            while (now := monotonic()) < deadline and any(each.answering for each in connections):
                for each in connections:
                    if each.stalled_seconds(now) > max(grace * _STALLED_SHARE, 1):
                        each.abort()
                await asyncio.sleep(_POLL_SECONDS)

        for connection in connections:
            connection.shutdown()
        await until_answered(_ERROR_REPLY_SECONDS)
        # These are watches, logs and event streams, which a caller can resume.
        reads = [each for each in connections if each.resumable]
        for connection in reads:
            connection.interrupt()
        await until_answered(_ERROR_REPLY_SECONDS)
        for connection in reads:
            if connection.answering:
                connection.abort()
        await until_answered(grace)
        for connection in connections:
            connection.interrupt()
        await until_answered(_ERROR_REPLY_SECONDS)


@asynccontextmanager
async def serving(
    servers: Mapping[HttpServer, socket.socket], *, grace: float, lame_duck: float
) -> AsyncIterator[None]:
    """Serves until the block ends. They stop side by side, so two take no longer than one."""
    async with AsyncExitStack() as stack:
        for server, listener in servers.items():
            await stack.enter_async_context(server._open(listener))
        async with running(*(server._accept(listener) for server, listener in servers.items())):
            yield
            for server in servers:
                server._adapter.begin_lame_duck(lame_duck)
            await asyncio.sleep(lame_duck)
        for server, listener in servers.items():
            await server._close(listener)
        await asyncio.gather(*(server._drain(grace) for server in servers))


def _connection_limits() -> tuple[int, int]:
    """How many connections are served, and how many are held, counting those being refused.

    The other descriptors are left for workers, stores and peers.
    """
    descriptors = _descriptors()
    served = min(limits.OPEN_CONNECTIONS, descriptors // 2)
    if served < limits.OPEN_CONNECTIONS:
        log.warning(
            "This process may open only %d files, so it takes %d connections and not %d. "
            "Raise `ulimit -n` to %d for more.",
            *(descriptors, served, limits.OPEN_CONNECTIONS, 2 * limits.OPEN_CONNECTIONS),
        )
    return served, descriptors * 5 // 8


def _public_limits() -> tuple[int, int]:
    served = min(limits.PUBLIC_CONNECTIONS, _descriptors() // 10)
    return served, served + served // 4 + 1


def _descriptors() -> int:
    descriptors, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return 2**20 if descriptors == resource.RLIM_INFINITY else descriptors
