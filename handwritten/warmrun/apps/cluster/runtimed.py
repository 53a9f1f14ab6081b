"""runtimed, the sidecar of a Runtime Pod."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, nullcontext

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from warmrun.apps.cluster.mounts import (
    IDENTITY,
    RELAY_ADDRESS,
    SERVER_ADDRESS,
    WORKSPACE,
    own_credentials,
)
from warmrun.common import tasks
from warmrun.common.endpoints import Endpoints
from warmrun.common.listeners import listen
from warmrun.common.peers import DISPATCHER_PEER, GATEWAY_PEER, runtime_peer
from warmrun.runtimed.cores import Cores, server_cpu_limit
from warmrun.runtimed.daemon import Runtimed
from warmrun.runtimed.pacing import Pacer
from warmrun.runtimed.uninstallation import UninstallWatcher
from warmrun.security.reviews import ReviewAuthorizer
from warmrun.store.kinds import POD
from warmrun.store.kubernetes.api import ApiServer
from warmrun.store.kubernetes.store import KubernetesStore
from warmrun.store.pods import RuntimePod
from warmrun.telemetry.logs import configure_logging
from warmrun.telemetry.metrics import Registry
from warmrun.telemetry.monitor import monitoring
from warmrun.transport.connections.peers import Peers
from warmrun.transport.gateway_client import GatewayFunctions
from warmrun.transport.rpc.dataplane_server import serving_dataplane
from warmrun.transport.rpc.relay import serving_relay
from warmrun.transport.rpc.runtime_client import RemoteRuntimeServer
from warmrun_api import names, ports
from warmrun_api.errors import Unsupported
from warmrun_api.exchange.server import Server
from warmrun_api.models import HostCapability
from warmrun_api.settings import HostSettings, PodSettings, RuntimePodSettings, SettingError


async def main(stop: asyncio.Event) -> None:
    own, settings = PodSettings.from_env(), RuntimePodSettings.from_env()
    configure_logging(program="runtimed", namespace=own.namespace, runtime=settings.runtime)
    credentials = own_credentials()
    server_address = SERVER_ADDRESS if settings.builtin else f"localhost:{settings.server_port}"
    capabilities = HostSettings.from_env().capabilities
    relays = settings.builtin and HostCapability.INVOKE in capabilities
    async with (
        ApiServer.in_cluster() as api,
        _relay(api, settings.gateway_url, own.namespace) if relays else nullcontext(),
        Peers(credentials, ports.RUNTIMED_GRPC, ports.RUNTIMED_CALLS) as peers,
        RemoteRuntimeServer(server_address) as server,
    ):
        store = KubernetesStore(api)
        document = await store.get(POD, own.namespace, own.name)
        pod = RuntimePod.parse(document)
        if pod is None:
            raise SettingError(f"Pod {own.name} lacks the labels of a Runtime's Pod")
        runtimed = Runtimed(
            store=store,
            pod=pod,
            server=server,
            workspace_root=WORKSPACE,
            authorizer=ReviewAuthorizer(store.review),
            endpoints=Endpoints(settings.gateway_url, (IDENTITY / names.GATEWAY_CA_KEY).read_bytes),
            heartbeats=True,
            host_capabilities=capabilities,
            pacer=Pacer(Cores(server_cpu_limit(document))),
            dial=peers.at,
            reporter="runtimed",
        )
        serving = serving_dataplane(
            runtimed.dispatcher,
            f"[::]:{ports.RUNTIMED_GRPC}",
            credentials,
            {GATEWAY_PEER, DISPATCHER_PEER, runtime_peer(pod.namespace, pod.runtime)},
            resolve=runtimed.directory.resolve,
            calls_socket=listen(ports.RUNTIMED_CALLS),
        )
        uninstall = UninstallWatcher(store, pod)
        started = asyncio.Event()

        async def work() -> None:
            async with runtimed.running(), serving, tasks.running(uninstall.run()):
                started.set()
                await stop.wait()
                await runtimed.drain()
            await uninstall.check()

        async with _status_port(lambda: started.is_set() and runtimed.ready):
            await tasks.unless_stopped_early(work(), started, stop)


@asynccontextmanager
async def _relay(api: ApiServer, gateway_url: str, namespace: str) -> AsyncIterator[None]:
    """Makes handlers' calls with the Pod's own token, which only this container has."""

    def locate() -> tuple[Server, str]:
        if not gateway_url:
            raise Unsupported("functions call each other through the gateway, and there is none")
        trusted = (IDENTITY / names.GATEWAY_CA_KEY).read_text() or None
        return Server(gateway_url, api.own_token, ca_bundle=trusted), namespace

    async with GatewayFunctions(locate) as functions, serving_relay(functions, RELAY_ADDRESS):
        yield


@asynccontextmanager
async def _status_port(ready: Callable[[], bool]) -> AsyncIterator[None]:
    """Also answers the Runtime Server's preStop hook, once the block has ended."""
    drained = asyncio.Event()

    async def when_drained(_: Request) -> Response:
        await drained.wait()
        return Response()

    routes = [Route(names.DRAINED_PATH, when_drained)]
    status = [ports.RUNTIMED_STATUS]
    async with monitoring("runtimed", Registry(), ports=status, ready=ready, routes=routes):
        try:
            yield
        finally:
            drained.set()
