"""The gateway, in front of every Runtime's Pods."""

import asyncio
from contextlib import AsyncExitStack

from warmrun.apps.call_records import cluster_records
from warmrun.apps.cluster.mounts import SERVING, own_credentials
from warmrun.apps.cluster.reports import controller_sink
from warmrun.apps.evaluator_route import cluster_krm_route
from warmrun.common.listeners import allow_many_files, listen
from warmrun.common.public import PublicSite
from warmrun.gateway.app import Gateway
from warmrun.routing.pods import RuntimePods
from warmrun.security.reviews import ReviewAuthorizer
from warmrun.security.rotation import CERTIFICATE_FILE, KEY_FILE, serving_context
from warmrun.store.kubernetes.api import ApiServer
from warmrun.store.kubernetes.store import KubernetesStore
from warmrun.telemetry.metrics import Registry
from warmrun.telemetry.monitor import monitoring
from warmrun.transport.connections.peers import Peers
from warmrun_api import limits, ports
from warmrun_api.settings import PublicSettings

# Nodes go on sending new connections for a moment after a Pod has left its Service.
_LAME_DUCK_SECONDS = 5


async def main(stop: asyncio.Event) -> None:
    allow_many_files()
    tls = serving_context(SERVING / CERTIFICATE_FILE, SERVING / KEY_FILE)
    async with AsyncExitStack() as stack:
        enter = stack.enter_async_context
        store = KubernetesStore(await enter(ApiServer.in_cluster()))
        authorizer, registry = ReviewAuthorizer(store.review), Registry()
        peers = await enter(Peers(own_credentials(), ports.RUNTIMED_GRPC, ports.RUNTIMED_CALLS))
        pods = await enter(RuntimePods(store, peers))
        if records := cluster_records():
            await enter(records.running())
        gateway = Gateway(
            store=store,
            store_for=store.as_caller,
            authorizer=authorizer,
            dataplane=pods,
            registry=registry,
            records=records,
            traffic=await enter(controller_sink(store)),
            krm=await enter(cluster_krm_route(authorizer)),
        )

        def ready() -> bool:
            return gateway.ready and pods.ready

        await enter(
            monitoring("gateway", registry, ports=[ports.GATEWAY_STATUS], ready=ready, traces=True)
        )
        listener, grace = listen(ports.GATEWAY_HTTPS), limits.LONGEST_DRAIN_SECONDS
        site = PublicSite.of(PublicSettings.from_env())
        public = (listen(ports.GATEWAY_PUBLIC), site) if site.namespaces else None
        await enter(
            gateway.serving(listener, tls, grace=grace, lame_duck=_LAME_DUCK_SECONDS, public=public)
        )
        await stop.wait()
