"""The controller: whichever replica leads reconciles Runtimes, Functions and Runs."""

import asyncio
import logging

from warmrun.common.endpoints import Endpoints
from warmrun.common.public import PublicSite
from warmrun.common.tasks import running
from warmrun.control.leadership import Leadership, LeadershipLost
from warmrun.control.plane import ControlPlane
from warmrun.control.runtimes.certificates import Certificates
from warmrun.control.runtimes.controller import RuntimeController
from warmrun.store.kubernetes.api import ApiServer
from warmrun.store.kubernetes.store import KubernetesStore
from warmrun.telemetry.metrics import Registry
from warmrun.telemetry.monitor import monitoring
from warmrun.transport.rpc.traffic import serving_traffic
from warmrun_api import names, ports
from warmrun_api.settings import ControllerSettings, PodSettings, PublicSettings

logger = logging.getLogger(__name__)


async def main(stop: asyncio.Event) -> None:
    pod, settings = PodSettings.from_env(), ControllerSettings.from_env()
    registry = Registry()
    async with (
        ApiServer.in_cluster() as api,
        monitoring("controller", registry, ports=[ports.CONTROLLER_STATUS]),
        running(_stand_for_leader(KubernetesStore(api), pod, settings, registry)),
    ):
        await stop.wait()


async def _stand_for_leader(
    store: KubernetesStore, pod: PodSettings, settings: ControllerSettings, registry: Registry
) -> None:
    leadership = Leadership(store, pod.namespace, names.CONTROLLER_NAME, pod.name)
    while True:
        try:
            async with leadership.held():
                await _lead(store, pod.namespace, settings, registry)
        except LeadershipLost as loss:
            logger.warning("No longer leading: %s", loss)


async def _lead(
    store: KubernetesStore, home: str, settings: ControllerSettings, registry: Registry
) -> None:
    """Each term starts with empty caches, since another may have led in between."""
    certificates = Certificates(store, home, settings)
    site = PublicSite.of(PublicSettings.from_env())
    plane = ControlPlane(
        store,
        Endpoints(settings.gateway_url, lambda: certificates.trust.callers, site),
        heartbeats=True,
        more_pods=True,
        reporter=names.CONTROLLER_NAME,
        metadata=store.metadata_only(),
        namespaces=settings.namespaces,
    )
    runtimes = RuntimeController(store, home, settings, certificates, plane.pod_controller)
    async with running(runtimes.run()):
        await runtimes.trusted.wait()
        address = f"[::]:{ports.CONTROLLER_REPORTS}"
        async with serving_traffic(plane.autoscaler, address, lambda: certificates.own):
            with (
                registry.collecting(plane.autoscaler.collect),
                registry.collecting(plane.functions.collect),
                registry.collecting(plane.pod_controller.collect),
            ):
                await plane.run()
