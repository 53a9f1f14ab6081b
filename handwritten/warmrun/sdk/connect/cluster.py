"""Reaches a cluster's gateway from outside, given a kubeconfig context."""

import asyncio
import atexit
import threading
from concurrent.futures import Future
from urllib.parse import urlsplit

import aiohttp

from warmrun.sdk.connect import pod
from warmrun.sdk.connect.destination import DEFAULT_NAMESPACE, Destination
from warmrun.sdk.connect.forwarding import Forwarder
from warmrun.sdk.connect.kubernetes import KubeContext
from warmrun_api.errors import Forbidden, NotFound
from warmrun_api.exchange.server import Server

# Each connection through the tunnel costs three requests to the Kubernetes API.
_REQUESTS_IN_FLIGHT = 64


def connect(context: str, namespace: str | None) -> Destination:
    """The tunnel lives on a thread of its own until the destination is closed."""
    opened: Future[Destination] = Future()
    holding = _hold_open(context, namespace, opened)
    threading.Thread(target=asyncio.run, args=(holding,), daemon=True).start()
    return opened.result()


async def _hold_open(context: str, namespace: str | None, opened: Future[Destination]) -> None:
    loop, thread = asyncio.get_running_loop(), threading.current_thread()
    closing = asyncio.Event()

    def close() -> None:
        atexit.unregister(close)
        if thread.is_alive():
            loop.call_soon_threadsafe(closing.set)
            thread.join()

    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http:
        try:
            kube = KubeContext(context, http)
            namespace = namespace or await kube.namespace() or DEFAULT_NAMESPACE
            listener, server = await _forward(kube, namespace)
        except Exception as error:
            opened.set_exception(error)
            return
        atexit.register(close)
        opened.set_result(Destination(server, namespace, f"context {context}", close=close))
        await closing.wait()
        listener.close()


async def _forward(kube: KubeContext, namespace: str) -> tuple[asyncio.Server, Server]:
    try:
        config_map = await kube.request(pod.config_map_path(namespace))
    except (Forbidden, NotFound) as error:
        raise pod.no_gateway(namespace, error.detail) from error
    url, ca_bundle = pod.gateway_in(config_map["data"])
    host = urlsplit(url).hostname or ""
    service, service_namespace, *_ = host.split(".")
    listener = await Forwarder(kube, service_namespace, service).listen()
    loop = asyncio.get_running_loop()

    def token() -> str:
        return asyncio.run_coroutine_threadsafe(kube.gateway_token(namespace), loop).result()

    port = listener.sockets[0].getsockname()[1]
    return listener, Server(
        f"https://127.0.0.1:{port}",
        token,
        ca_bundle=ca_bundle,
        server_name=host,
        max_in_flight=_REQUESTS_IN_FLIGHT,
    )
