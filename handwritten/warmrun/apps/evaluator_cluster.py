"""The parts of the evaluator that need a cluster: FunctionConfig objects, and Pods."""

import ssl
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

import httpx

from warmrun.common.tasks import running
from warmrun.evaluator.catalog import Catalog
from warmrun.evaluator.config_watcher import ConfigWatcher
from warmrun.evaluator.pods.credentials import PullSecrets
from warmrun.evaluator.pods.evaluator import PodEvaluator
from warmrun.evaluator.pods.registry import Registry
from warmrun.store.kubernetes.api import ApiServer
from warmrun.store.kubernetes.store import KubernetesStore
from warmrun_api.models import EvaluatorKind
from warmrun_api.settings import EvaluatorSettings, SettingError


@asynccontextmanager
async def on_cluster(
    settings: EvaluatorSettings, catalog: Catalog, watcher: ConfigWatcher
) -> AsyncIterator[PodEvaluator | None]:
    """Enters once it knows the FunctionConfigs, and the Pods of the evaluator before it."""
    namespace = settings.pod_namespace
    async with AsyncExitStack() as stack:
        enter = stack.enter_async_context
        store = KubernetesStore(await enter(ApiServer.in_cluster()))
        await enter(watcher.following(store, namespace, write_status=settings.write_status))
        pods = None
        if settings.wrapper_server_image and EvaluatorKind.POD not in settings.disable_runtimes:
            registry = Registry(
                await enter(httpx.AsyncClient(verify=registry_trust(settings.registry_ca))),
                PullSecrets(store, namespace, settings.pull_secrets).logins_for,
                dict(mirror.partition("=")[::2] for mirror in settings.registry_mirrors),
            )
            pods = PodEvaluator(settings, catalog, store, registry)
            watcher.listeners.append(pods.reconfigured.set)
            await enter(running(pods.run()))
            await pods.synced.wait()
        yield pods


def registry_trust(certificates: str) -> ssl.SSLContext:
    trust = ssl.create_default_context()
    if certificates:
        # Nodes accept a CA from plain `openssl req -x509`, which Python 3.13's default refuses.
        trust.verify_flags &= ~ssl.VERIFY_X509_STRICT
        try:
            trust.load_verify_locations(cadata=certificates)
        except ssl.SSLError as error:
            raise SettingError(f"registryCa holds no PEM certificate: {error}") from None
    return trust
