"""The dispatcher, which hands spawned calls to Runtime Pods, and spawns those of Schedules."""

import asyncio
from contextlib import AsyncExitStack

from warmrun.apps.call_records import cluster_records
from warmrun.apps.cluster.mounts import own_credentials
from warmrun.apps.cluster.reports import controller_sink
from warmrun.common.tasks import running
from warmrun.durable.dispatcher import Dispatcher
from warmrun.durable.schedules import Schedules
from warmrun.durable.spawner import Spawner
from warmrun.routing.directory import Directory
from warmrun.routing.pods import RuntimePods
from warmrun.store.kubernetes.api import ApiServer
from warmrun.store.kubernetes.store import KubernetesStore
from warmrun.telemetry.metrics import Registry
from warmrun.telemetry.monitor import monitoring
from warmrun.transport.connections.peers import Peers
from warmrun_api import ports
from warmrun_api.settings import SettingError

# It waits only for quick calls. Another replica collects the others from their Pods.
_GRACE_SECONDS = 1


async def main(stop: asyncio.Event) -> None:
    if (records := cluster_records()) is None:
        raise SettingError("the dispatcher needs a database, but the URL in its Secret is empty")
    async with AsyncExitStack() as stack:
        enter = stack.enter_async_context
        store = KubernetesStore(await enter(ApiServer.in_cluster()))
        peers = await enter(Peers(own_credentials(), ports.RUNTIMED_GRPC, ports.RUNTIMED_CALLS))
        pods = await enter(RuntimePods(store, peers))
        directory = Directory(store)
        await enter(running(directory.runs.run(), directory.functions.run()))
        await enter(records.running())

        def ready() -> bool:
            return directory.synced and pods.ready and dispatcher.reaches_database

        traffic = await enter(controller_sink(store))
        dispatcher = Dispatcher(records, directory, store, pods, traffic=traffic)
        status = [ports.DISPATCHER_STATUS]
        await enter(monitoring("dispatcher", Registry(), ports=status, ready=ready, traces=True))
        await enter(dispatcher.running(_GRACE_SECONDS))
        await enter(running(Schedules(store, Spawner(records, directory), directory).run()))
        await stop.wait()
