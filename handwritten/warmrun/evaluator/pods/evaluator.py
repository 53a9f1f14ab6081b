"""Runs any image, in Pods that stay until they have been idle for too long."""

import asyncio
import logging
import time
from contextlib import suppress

from warmrun.common.tasks import running
from warmrun.evaluator.catalog import Catalog
from warmrun.evaluator.images import Image
from warmrun.evaluator.interface import Evaluation, Request
from warmrun.evaluator.pods import manifests
from warmrun.evaluator.pods.fleet import FleetKey, FunctionPod, Policy, choose
from warmrun.evaluator.pods.keeper import Keeper
from warmrun.evaluator.pods.registry import Registry
from warmrun.evaluator.versions import is_tag
from warmrun.formats.durations import seconds
from warmrun.store.interface import Store
from warmrun_api.errors import Busy, EvaluatorUnreachable, InvalidRequest, WarmrunError
from warmrun_api.models import PodExecutor
from warmrun_api.settings import EvaluatorSettings

log = logging.getLogger(__name__)


class PodEvaluator:
    def __init__(
        self, settings: EvaluatorSettings, catalog: Catalog, store: Store, registry: Registry
    ) -> None:
        self._settings, self._catalog, self._registry = settings, catalog, registry
        patience = seconds(settings.pod_start_timeout)
        self._keeper = Keeper(store, settings.pod_namespace, registry, patience)
        self.synced = self._keeper.synced
        # Set it when the catalog has changed.
        self.reconfigured = asyncio.Event()
        self.reconfigured.set()

    async def run(self) -> None:
        warming = [self._warm_up()] if self._settings.warm_up_pod_cache else []
        async with running(self._keeper.run(), *warming):
            while True:
                await asyncio.sleep(seconds(self._settings.scan_interval))
                self._collect()

    async def evaluate(self, request: Request) -> Evaluation:
        image = await self._resolve(request)
        request = Request(str(image), request.resource_list)
        with suppress(EvaluatorUnreachable):
            return await self._call(image, request)
        # That Pod had died unnoticed, and nothing was sent to it.
        return await self._call(image, request)

    async def _call(self, image: Image, request: Request) -> Evaluation:
        while not (pod := choose(fleet := self._grown_fleet(image))):
            await fleet[0].settled.wait()
            if fleet[0].failure:
                raise fleet[0].failure
        assert pod.evaluator
        pod.load += 1
        try:
            return await pod.evaluator.evaluate(request)
        except EvaluatorUnreachable as error:
            self._keeper.end(pod, error)
            raise
        finally:
            pod.load -= 1
            pod.last_used = time.monotonic()

    async def _resolve(self, request: Request) -> Image:
        image = self._catalog.image_of(request)
        return (await self._registry.inspect(image)).image if image.is_range else image

    def _grown_fleet(self, image: Image) -> list[FunctionPod]:
        """The image's Pods, with a new one if it needs that. Never empty."""
        executor = self._executor(image)
        template = manifests.template(self._settings, executor.template_overrides)
        key = FleetKey(str(image), manifests.revision(template))
        fleet = [pod for pod in self._keeper.pods.values() if pod.key == key]
        has_room = len(self._keeper.pods) < self._settings.max_pods
        if has_room and self._policy(executor).wants_pod(fleet):
            fleet.append(self._keeper.start(key, image, template))
        if not fleet:
            raise Busy(f"all {self._settings.max_pods} function Pods (maxPods) hold other images")
        return fleet

    def _executor(self, image: Image) -> PodExecutor:
        spec = self._catalog.spec_for(image)
        return (spec and spec.pod_executor) or PodExecutor()

    def _policy(self, executor: PodExecutor) -> Policy:
        defaults = self._settings
        return Policy(
            seconds(executor.time_to_live or "0s") or seconds(defaults.pod_ttl),
            executor.max_parallel_executions or defaults.max_parallel_pods_per_function,
            executor.preferred_max_queue_length or defaults.max_waitlist_length,
        )

    def _collect(self) -> None:
        for pod in list(self._keeper.pods.values()):
            executor = PodExecutor()
            # An adopted Pod's annotation may be anything.
            with suppress(InvalidRequest):
                executor = self._executor(self._catalog.image_of(Request(pod.key.image, b"")))
            if self._policy(executor).has_expired(pod, time.monotonic()):
                self._keeper.end(pod, EvaluatorUnreachable("it has been idle for too long"))

    async def _warm_up(self) -> None:
        """Starts one Pod for each image that a FunctionConfig newly names. It expires as usual."""
        await self.synced.wait()
        warmed: set[Request] = set()
        while await self.reconfigured.wait():
            self.reconfigured.clear()
            wanted = self._warm_requests()
            for request in wanted - warmed:
                try:
                    self._grown_fleet(await self._resolve(request))
                except WarmrunError as error:
                    log.warning("cannot warm up %s: %s", request.image, error)
            warmed = wanted

    def _warm_requests(self) -> set[Request]:
        requests = set()
        for spec in self._catalog.specs.values():
            if spec.pod_executor and spec.pod_executor.tags:
                prefix, tag = next(iter(spec.prefixes), "").rstrip("/"), spec.pod_executor.tags[0]
                name = f"{prefix}/{spec.image}" if prefix else spec.image
                requests.add(
                    Request(f"{name}:{tag}", b"") if is_tag(tag) else Request(name, b"", tag)
                )
        return requests
