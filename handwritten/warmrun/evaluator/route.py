"""The gateway's route for KRM functions."""

from warmrun.evaluator.chain import time_limit
from warmrun.evaluator.failures import require_success
from warmrun.evaluator.interface import Evaluator, Request
from warmrun.security.authorizer import Access, Authorizer
from warmrun_api.errors import NotFound
from warmrun_api.handlers import KrmHandlers
from warmrun_api.models import EvaluationRequest, EvaluationResult, EvaluatorKind
from warmrun_api.resources import FUNCTION


class KrmRoute(KrmHandlers):
    def __init__(self, authorizer: Authorizer, evaluator: Evaluator | None) -> None:
        self._authorizer = authorizer
        self._evaluator = evaluator

    async def evaluate(
        self, token: str, *, namespace: str, timeout: float | None, body: EvaluationRequest
    ) -> EvaluationResult:
        access = Access("create", FUNCTION.plural, namespace, subresource="evaluate")
        await self._authorizer.authorize(token, access)
        if self._evaluator is None:
            raise NotFound("this cluster has no evaluator; set evaluator.enabled in the chart")
        async with time_limit(timeout):
            request = Request(body.image, body.resource_list.encode())
            evaluation = await self._evaluator.evaluate(request)
        if not body.allow_failure:
            await require_success(body.image, evaluation)
        return EvaluationResult(
            resource_list=evaluation.resource_list.decode(errors="replace"),
            log=evaluation.log.decode(errors="replace"),
            evaluator=EvaluatorKind(evaluation.evaluator),
            exit_code=evaluation.exit_code,
        )
