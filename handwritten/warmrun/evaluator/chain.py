"""Tries evaluators in turn, within the limits that hold for all of them."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass

from warmrun.evaluator.catalog import Catalog
from warmrun.evaluator.interface import Evaluation, Evaluator, Request
from warmrun.formats.durations import describe
from warmrun_api.errors import (
    ExecutionTimeout,
    Forbidden,
    InvalidOutput,
    NotFound,
    ResourceListTooLarge,
)
from warmrun_api.limits import RESOURCE_LIST_BYTES


@dataclass(frozen=True)
class Chain:
    """Only `NotFound` passes a request on to the next evaluator."""

    evaluators: Sequence[Evaluator]
    catalog: Catalog
    timeout: float
    allowed_prefixes: Sequence[str] = ()

    async def evaluate(self, request: Request) -> Evaluation:
        check_input(request.resource_list)
        image = self.catalog.image_of(request)
        if not self.catalog.has_prefix(image, self.allowed_prefixes):
            allowed = ", ".join(self.allowed_prefixes)
            raise Forbidden(f"{image} is not under an allowed prefix: {allowed}")
        reasons = []
        async with time_limit(self.timeout):
            for evaluator in self.evaluators:
                try:
                    evaluation = await evaluator.evaluate(request)
                except NotFound as error:
                    reasons.append(error.detail)
                    continue
                if (size := len(evaluation.resource_list)) > RESOURCE_LIST_BYTES:
                    raise InvalidOutput(_oversize("output", size))
                return evaluation
        raise NotFound(f"nothing can run {image}: {'; '.join(reasons) or 'all runtimes are off'}")


def check_input(resource_list: bytes) -> None:
    if len(resource_list) > RESOURCE_LIST_BYTES:
        raise ResourceListTooLarge(_oversize("ResourceList", len(resource_list)))


@asynccontextmanager
async def time_limit(duration: float | None) -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(duration):
            yield
    except TimeoutError:
        limit = describe(duration or 0)
        raise ExecutionTimeout(f"the evaluation ran into its time limit of {limit}") from None


def _oversize(what: str, size: int) -> str:
    return f"the {what} has {size} bytes, and the limit is {RESOURCE_LIST_BYTES}"
