"""Makes a program observable: probes and Prometheus metrics over plain HTTP, and OTLP if asked."""

import asyncio
import os
import socket
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager

import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from warmrun.common.listeners import listen
from warmrun.common.tasks import running
from warmrun.telemetry.metrics import PROMETHEUS_TEXT, Registry

_GRACE_SECONDS = 2


@asynccontextmanager
async def monitoring(
    program: str,
    registry: Registry,
    *,
    ports: Sequence[int] = (),
    ready: Callable[[], bool] = lambda: True,
    routes: Sequence[Route] = (),
    host: str | None = None,
    traces: bool = False,
) -> AsyncIterator[None]:
    """Each port serves the probes, `/metrics` and `routes`, by default on every address.

    `traces` is for a program that makes spans: one with a router, a dispatcher or a pool.
    """
    async with AsyncExitStack() as stack:
        if ports:
            listeners = [stack.enter_context(listen(port, host)) for port in ports]
            await stack.enter_async_context(_serving(_app(registry, ready, routes), listeners))
        if _otlp_is_wanted("METRICS"):
            from warmrun.telemetry.otlp import exporting  # slow to import

            await stack.enter_async_context(exporting(program, registry))
        if traces and _otlp_is_wanted("TRACES"):
            from warmrun.telemetry.otlp_traces import exporting_traces

            await stack.enter_async_context(exporting_traces(program))
        yield


def _otlp_is_wanted(signal: str) -> bool:
    setting = os.environ.get
    if setting("OTEL_SDK_DISABLED", "").lower() == "true":
        return False
    if exporters := setting(f"OTEL_{signal}_EXPORTER"):
        return "otlp" in exporters.replace(",", " ").split()
    return any(setting(f"OTEL_EXPORTER_OTLP_{name}") for name in ("ENDPOINT", f"{signal}_ENDPOINT"))


def _app(registry: Registry, ready: Callable[[], bool], routes: Sequence[Route]) -> Starlette:
    async def metrics(request: Request) -> Response:
        return Response(await registry.text(), media_type=PROMETHEUS_TEXT)

    async def healthz(request: Request) -> Response:
        return PlainTextResponse("ok")

    async def readyz(request: Request) -> Response:
        return PlainTextResponse("ok") if ready() else PlainTextResponse("not ready", 503)

    own = [Route("/metrics", metrics), Route("/healthz", healthz), Route("/readyz", readyz)]
    return Starlette(routes=[*own, *routes])


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # the program decides when to stop


@asynccontextmanager
async def _serving(app: Starlette, listeners: list[socket.socket]) -> AsyncIterator[None]:
    server = _Server(
        uvicorn.Config(
            app,
            lifespan="off",
            ws="none",
            log_config=None,
            access_log=False,
            timeout_graceful_shutdown=_GRACE_SECONDS,
        )
    )
    stopped = asyncio.Event()

    async def serve() -> None:
        try:
            await server.serve(listeners)
        finally:
            stopped.set()
        if server.should_exit:
            await asyncio.Future()  # It was asked to end, so this is no failure.

    async with running(serve()):
        try:
            yield
        finally:
            server.should_exit = True
            await stopped.wait()
