"""Counts and times evaluations."""

import time
from dataclasses import dataclass

from warmrun.evaluator.interface import Evaluation, Evaluator, Request
from warmrun.telemetry.metrics import counter, histogram
from warmrun_api import metrics
from warmrun_api.errors import Cancelled, FunctionFailed, WarmrunError

_EVALUATIONS = counter(metrics.EVALUATIONS)
_DURATION = histogram(metrics.EVALUATION_DURATION_SECONDS)


@dataclass(frozen=True)
class Metered:
    inner: Evaluator

    async def evaluate(self, request: Request) -> Evaluation:
        start, evaluator, code = time.monotonic(), "", Cancelled.code
        try:
            evaluation = await self.inner.evaluate(request)
            evaluator = evaluation.evaluator
            code = FunctionFailed.code if evaluation.exit_code else "OK"
            return evaluation
        except WarmrunError as error:
            code = error.code
            raise
        finally:
            _EVALUATIONS.labels(evaluator, code).inc()
            _DURATION.labels(evaluator).observe(time.monotonic() - start)
