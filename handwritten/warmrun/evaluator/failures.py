"""A function's failure as an error, for callers that get either a list or an error."""

import asyncio

from warmrun.evaluator.interface import Evaluation
from warmrun.evaluator.resource_list import ResourceList, Result
from warmrun_api.errors import FunctionFailed, InvalidRequest
from warmrun_api.limits import EVALUATION_LOG_BYTES


async def require_success(image: str, evaluation: Evaluation) -> None:
    if evaluation.exit_code:
        results = await asyncio.to_thread(results_of, evaluation)
        detail = "\n".join([f"{image} exited with code {evaluation.exit_code}", *map(str, results)])
        logs = evaluation.log.decode(errors="replace")
        raise FunctionFailed(detail[:EVALUATION_LOG_BYTES], logs=logs)


def results_of(evaluation: Evaluation) -> list[Result]:
    """The errors come first."""
    try:
        results = ResourceList(evaluation.resource_list.decode(errors="replace")).results
    except InvalidRequest:
        return []
    return sorted(results, key=lambda result: not result.is_error)
