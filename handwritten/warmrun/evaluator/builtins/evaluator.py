"""Finds the built-in that stands in for an image, and runs it in a worker."""

import asyncio
import math
from dataclasses import replace
from pathlib import Path

import orjson

from warmrun.contracts.invoker import Envelope, Reply
from warmrun.evaluator import versions
from warmrun.evaluator.catalog import Catalog, has_tag
from warmrun.evaluator.images import LATEST, Image
from warmrun.evaluator.interface import Evaluation, Request
from warmrun.formats.documents import decode
from warmrun.pool.config import Config
from warmrun.pool.manager import Manager
from warmrun.pool.program import Program
from warmrun.pool.service import Service
from warmrun_api import limits
from warmrun_api.errors import FunctionFailed, HandlerError, NotFound, WorkerCrashed
from warmrun_api.models import EvaluatorKind

# The releases whose behaviour each built-in has.
TAGS = {
    "apply-replacements": ["v0.1", "v0.1.5", LATEST],
    "set-namespace": ["v0.4", "v0.4.5", LATEST],
    "starlark": ["v0.5", "v0.5.5", "v0.4.3", LATEST],
}
# These releases of apply-replacements are built on kustomize 4, whose rules differ.
_KUSTOMIZE_4_TAGS = ["v0.1.0", "v0.1.1"]
PREFIXES = ["", "ghcr.io/kptdev/krm-functions-catalog", "gcr.io/kpt-fn"]

_PROGRAM = Program(
    directory=Path(__file__).parent,
    handler="worker.handler",
    output_bytes=limits.EVALUATION_BODY_BYTES,
    kill_when_abandoned=True,
)
_SPARE_WORKER_SECONDS = 60
# Starlark's binding leaks what it converts, so its workers are replaced after so many calls.
_CALLS_PER_WORKER = {"starlark": 25}


class Builtins:
    """Each built-in gets its own pool at its first call, so that none can starve the others."""

    def __init__(self, catalog: Catalog, pools: Manager, workers: int) -> None:
        self._catalog, self._pools = catalog, pools
        # The chain has the time limit, and cancels the call.
        self._config = Config(
            min_workers=1,
            max_workers=workers,
            max_queue_size=limits.CONCURRENT_EVALUATIONS,
            execution_timeout=math.inf,
            queue_timeout=math.inf,
            idle_timeout=_SPARE_WORKER_SECONDS,
        )
        self._services: dict[str, Service] = {}
        self._opening = asyncio.Lock()

    async def evaluate(self, request: Request) -> Evaluation:
        if request.exec_path:
            raise NotFound("the request asks for an executable")
        image = self._catalog.image_of(request)
        function = self._function_for(image)
        text = decode(request.resource_list, "the ResourceList")
        event = {"function": _release_of(function, image), "input": text}
        service = await self._service_for(function)
        try:
            reply = await service.invoke(Envelope(orjson.dumps(event)))
        except (WorkerCrashed, HandlerError) as error:
            raise FunctionFailed(
                f"the built-in {function} broke off, as it does when it recurses without end or "
                f"needs more than {limits.BUILTIN_MEMORY_BYTES} bytes: {error.detail}",
                traceback=error.traceback,
            ) from None
        assert isinstance(reply, Reply)
        answer = orjson.loads(reply.output)
        if "notFound" in answer:
            raise NotFound(answer["notFound"])
        log = reply.logs + (answer["error"] and answer["error"] + "\n")
        exit_code = 1 if answer["error"] else 0
        return Evaluation(EvaluatorKind.BUILTIN, answer["output"].encode(), log.encode(), exit_code)

    async def _service_for(self, function: str) -> Service:
        async with self._opening:
            if function not in self._services:
                calls = _CALLS_PER_WORKER.get(function, 0)
                config = replace(self._config, max_requests_per_worker=calls)
                self._services[function] = await self._pools.open(_PROGRAM, config)
        return self._services[function]

    def _function_for(self, image: Image) -> str:
        spec = self._catalog.spec_for(image)
        if spec and spec.go_executor and has_tag(image, spec.go_executor.tags):
            if (function := spec.go_executor.id or spec.image) not in TAGS:
                raise NotFound(f"its goExecutor names {function}, which is not a built-in")
            return function
        if image.name not in TAGS or not self._catalog.has_prefix(image, PREFIXES):
            raise NotFound(f"it is not a built-in ({', '.join(TAGS)})")
        if not has_tag(image, TAGS[image.name]):
            raise NotFound(
                f"the built-in {image.name} stands in for {TAGS[image.name][0]}, unless a "
                "FunctionConfig's goExecutor maps more tags to it"
            )
        others = (spec.binary_executor, spec.pod_executor) if spec else ()
        if any(other and image.tag in other.tags for other in others):
            raise NotFound("a FunctionConfig gives this very tag to another evaluator")
        return image.name


def _release_of(function: str, image: Image) -> str:
    """The worker's name for the function, as of the newest release that the tag stands for."""
    newest = versions.highest(image.tag, [*_KUSTOMIZE_4_TAGS, *TAGS[function]])
    is_early = function == "apply-replacements" and newest in _KUSTOMIZE_4_TAGS
    return f"{function}:v0.1.1" if is_early else function
