"""The way from a gateway or a dispatcher to the leading controller."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from warmrun.apps.cluster.mounts import own_credentials
from warmrun.common.tasks import running
from warmrun.contracts.traffic import TrafficSink
from warmrun.store.informer import Informer
from warmrun.store.interface import Document, Store
from warmrun.store.kinds import ENDPOINT_SLICE, SERVICE_NAME_LABEL
from warmrun.transport.rpc.traffic import RemoteTraffic
from warmrun_api import names, ports
from warmrun_api.settings import PodSettings


@asynccontextmanager
async def controller_sink(store: Store) -> AsyncIterator[TrafficSink]:
    """It watches the controller's endpoints. DNS would give old ones for a while after a roll."""
    home, selector = (
        PodSettings.from_env().namespace,
        f"{SERVICE_NAME_LABEL}={names.REPORTS_SERVICE}",
    )
    slices = Informer(store, ENDPOINT_SLICE, _hosts_in, home, selector)

    def hosts() -> list[str]:
        return [host for each in slices.items.values() for host in each]

    sink = RemoteTraffic(hosts, ports.CONTROLLER_REPORTS, own_credentials())
    try:
        async with running(slices.run()):
            yield sink
    finally:
        await sink.close()


def _hosts_in(endpoint_slice: Document) -> list[str]:
    return [host for each in endpoint_slice.get("endpoints") or () for host in each["addresses"]]
