"""Manages each function's Pod, from its creation or adoption to its deletion."""

import asyncio
import logging
import re
import secrets
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, aclosing, suppress

from warmrun.common.tasks import running, spawn, stop
from warmrun.evaluator.images import Image
from warmrun.evaluator.pods import manifests
from warmrun.evaluator.pods.fleet import FleetKey, FunctionPod
from warmrun.evaluator.pods.health import failure_of, holdup_of, pull_failure_in
from warmrun.evaluator.pods.registry import Registry
from warmrun.evaluator.remote import RemoteEvaluator
from warmrun.formats.durations import describe
from warmrun.store.informer import Informer
from warmrun.store.interface import Document, Store
from warmrun.store.kinds import EVENT, POD, ROLE, SERVICE
from warmrun.store.workqueue import WorkQueue
from warmrun_api import names
from warmrun_api.errors import AlreadyExists, ImagePullFailed, LaunchFailed, NotFound, WarmrunError
from warmrun_api.limits import DRAIN_SECONDS
from warmrun_api.ports import WRAPPER_GRPC

log = logging.getLogger(__name__)

_DRAIN_POLL_SECONDS = 0.1


class Keeper:
    """Pods outlive the keeper, so that the next one can adopt them."""

    def __init__(self, store: Store, namespace: str, registry: Registry, patience: float) -> None:
        self.pods: dict[str, FunctionPod] = {}
        self._store, self._namespace = store, namespace
        self._registry, self._patience = registry, patience
        self._informer = Informer(store, POD, dict, namespace, names.FUNCTION_POD_LABEL)
        self._informer.subscribe(self._observe)
        self._events = Informer(store, EVENT, pull_failure_in, namespace)
        self._events.subscribe(lambda _, new: self._fail_start(*new) if new else None)
        self.synced = self._informer.synced
        self._deletions = WorkQueue(self._delete)
        self._lives: dict[FunctionPod, asyncio.Task[None]] = {}

    async def run(self) -> None:
        try:
            async with running(self._deletions.run(), self._events.run()):
                await self._informer.run()
        finally:
            await stop(self._lives.values())

    def start(self, key: FleetKey, image: Image, template: Document) -> FunctionPod:
        slug = re.sub("[^a-z0-9]+", "-", f"fn-{image.name}-{image.tag}".lower())[:50].rstrip("-")
        name = f"{slug}-{secrets.token_hex(4)}"

        async def create() -> Document:
            inspection = await self._registry.inspect(image)
            # The chart's Role owns the Pods, so that they go when the chart does.
            owner = await self._store.get(ROLE, self._namespace, names.EVALUATOR_SERVICE)
            document = manifests.pod(name, inspection, template, owner)
            return await self._store.create(POD, self._namespace, document)

        return self._keep(FunctionPod(name, key), create)

    def end(self, pod: FunctionPod, cause: WarmrunError) -> None:
        """It gets no new call. Those in flight may finish."""
        if self.pods.pop(pod.name, None):
            log.info("dropping a Pod of %s: %s", pod.key.image, cause, extra={"pod": pod.name})
            pod.evaluator, pod.failure = None, cause
            pod.settled.set()
            self._lives[pod].cancel()
            self._deletions.add(pod.name)

    def _observe(self, old: Document | None, new: Document | None) -> None:
        metadata = (new or old or {})["metadata"]
        name, annotations = metadata["name"], metadata.get("annotations", {})
        if old is None and name not in self.pods:
            image = annotations.get(names.FUNCTION_IMAGE_ANNOTATION, "")
            key = FleetKey(image, annotations.get(names.FUNCTION_TEMPLATE_ANNOTATION, ""))
            self._keep(FunctionPod(name, key), lambda: self._store.get(POD, self._namespace, name))
        failure = failure_of(new) if new else LaunchFailed(f"the Pod {name} is gone")
        if failure and name in self.pods:
            self.end(self.pods[name], failure)

    def _fail_start(self, name: str, cause: WarmrunError) -> None:
        if (pod := self.pods.get(name)) and not pod.evaluator:
            self.end(pod, cause)

    def _keep(self, pod: FunctionPod, obtain: Callable[[], Awaitable[Document]]) -> FunctionPod:
        self.pods[pod.name] = pod
        self._lives[pod] = spawn(self._live(pod, obtain))
        self._lives[pod].add_done_callback(lambda _: self._lives.pop(pod))
        return pod

    async def _live(self, pod: FunctionPod, obtain: Callable[[], Awaitable[Document]]) -> None:
        async with AsyncExitStack() as stack:
            try:
                async with asyncio.timeout(self._patience):
                    remote = RemoteEvaluator(await self._address(await obtain()))
                    await stack.enter_async_context(aclosing(remote))
                    await remote.connected()
            except (WarmrunError, TimeoutError) as error:
                self.end(pod, self._start_failure(pod, error))
            else:
                pod.evaluator, pod.last_used = remote, time.monotonic()
                pod.settled.set()
            # `end` cancels this wait.
            with suppress(asyncio.CancelledError):
                await asyncio.Future()
            deadline = time.monotonic() + DRAIN_SECONDS
            while pod.load and time.monotonic() < deadline:
                await asyncio.sleep(_DRAIN_POLL_SECONDS)

    async def _address(self, pod: Document) -> str:
        name = pod["metadata"]["name"]
        try:
            service = await self._store.create(SERVICE, self._namespace, manifests.service(pod))
        except AlreadyExists:
            service = await self._store.get(SERVICE, self._namespace, name)
        host = service["spec"]["clusterIP"]
        return f"[{host}]:{WRAPPER_GRPC}" if ":" in host else f"{host}:{WRAPPER_GRPC}"

    def _start_failure(self, pod: FunctionPod, error: Exception) -> WarmrunError:
        """Why the Pod did not start.

        Never `NotFound` or `Forbidden`, which callers would misread.
        """
        if isinstance(error, ImagePullFailed):
            return error
        cause = str(error)
        if isinstance(error, TimeoutError):
            document = self._informer.items.get((self._namespace, pod.name))
            holdup = holdup_of(document) if document else "it has not been created"
            cause = f"not ready within {describe(self._patience)}: {holdup}"
        return LaunchFailed(f"cannot start a Pod for {pod.key.image}: {cause}")

    async def _delete(self, name: str) -> None:
        with suppress(NotFound):
            await self._store.delete(POD, self._namespace, name)
