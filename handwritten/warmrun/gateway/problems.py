"""The HTTP form of an error."""

import json

from warmrun.telemetry.instruments import counter
from warmrun_api import metrics
from warmrun_api.errors import Unauthenticated, WarmrunError

Headers = list[tuple[bytes, bytes]]

_ERRORS = counter(metrics.HTTP_ERRORS)


def problem_json(error: WarmrunError, invocation_id: str = "") -> bytes:
    problem = error.problem()
    if invocation_id:
        problem["invocationId"] = invocation_id
    # Unlike orjson, this takes any text that an error may quote, a lone surrogate included.
    return json.dumps(problem, separators=(",", ":")).encode()


def problem_reply(error: WarmrunError, invocation_id: str = "") -> tuple[Headers, bytes]:
    """The headers and body that answer a request with `error`, which is counted."""
    _ERRORS.labels(error.code).inc()
    headers = [(b"content-type", b"application/problem+json")]
    if error.retry_after:
        headers.append((b"retry-after", b"%d" % error.retry_after))
    if isinstance(error, Unauthenticated):
        headers.append((b"www-authenticate", b"Bearer"))
    return headers, problem_json(error, invocation_id)
