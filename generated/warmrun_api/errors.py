# Generated from spec/warmrun.yaml. Do not edit; run `make generate`.
"""Every way in which a request can fail."""

from collections.abc import Mapping
from typing import Any

from warmrun_api.core.errors import WarmrunError as WarmrunError


class InvalidRequest(WarmrunError):
    """The body, a header or a parameter is malformed."""

    code = "InvalidRequest"
    status = 400
    executed = "no"
    grpc_code = "INVALID_ARGUMENT"


class Unauthenticated(WarmrunError):
    """The bearer token is missing, wrong or expired."""

    code = "Unauthenticated"
    status = 401
    executed = "no"
    grpc_code = "UNAUTHENTICATED"


class Forbidden(WarmrunError):
    """The caller may not do this."""

    code = "Forbidden"
    status = 403
    executed = "no"
    grpc_code = "PERMISSION_DENIED"


class NotFound(WarmrunError):
    """There is no such object or route."""

    code = "NotFound"
    status = 404
    executed = "no"
    grpc_code = "NOT_FOUND"


class UnknownTool(WarmrunError):
    """The handler has no tool of that name."""

    code = "UnknownTool"
    status = 404
    executed = "no"
    grpc_code = "INVALID_ARGUMENT"
    on_every_replica = True


class MethodNotAllowed(WarmrunError):
    """The route does not take this method."""

    code = "MethodNotAllowed"
    status = 405
    executed = "no"
    grpc_code = "UNIMPLEMENTED"


class RequestTimeout(WarmrunError):
    """The request arrived too slowly."""

    code = "RequestTimeout"
    status = 408
    executed = "no"
    grpc_code = "DEADLINE_EXCEEDED"


class AlreadyExists(WarmrunError):
    """The name is taken."""

    code = "AlreadyExists"
    status = 409
    executed = "no"
    grpc_code = "ALREADY_EXISTS"


class Conflict(WarmrunError):
    """The object has changed since it was read."""

    code = "Conflict"
    status = 409
    executed = "no"
    grpc_code = "FAILED_PRECONDITION"


class WatchExpired(WarmrunError):
    """The watch began too far back. List again."""

    code = "WatchExpired"
    status = 410
    executed = "no"
    grpc_code = "OUT_OF_RANGE"


class RequestTooLarge(WarmrunError):
    """The body is over its limit."""

    code = "RequestTooLarge"
    status = 413
    executed = "no"
    grpc_code = "INVALID_ARGUMENT"


class UnsupportedMediaType(WarmrunError):
    """The body is not JSON."""

    code = "UnsupportedMediaType"
    status = 415
    executed = "no"
    grpc_code = "INVALID_ARGUMENT"


class InvalidInput(WarmrunError):
    """The input does not match the tool's parameters."""

    code = "InvalidInput"
    status = 422
    executed = "no"
    grpc_code = "INVALID_ARGUMENT"
    on_every_replica = True


class IdempotencyKeyReused(WarmrunError):
    """The `Idempotency-Key` names a call with another input."""

    code = "IdempotencyKeyReused"
    status = 422
    executed = "no"
    grpc_code = "INVALID_ARGUMENT"


class NotReplayable(WarmrunError):
    """The call has not ended, or its input was not kept."""

    code = "NotReplayable"
    status = 409
    executed = "no"
    grpc_code = "FAILED_PRECONDITION"


class CallExpired(WarmrunError):
    """No Run took a spawned call in time. Only its record holds this."""

    code = "CallExpired"
    status = 504
    executed = "no"
    grpc_code = "DEADLINE_EXCEEDED"


class DatabaseUnavailable(WarmrunError):
    """The database of call records cannot be used. Nothing was written."""

    code = "DatabaseUnavailable"
    status = 503
    executed = "no"
    grpc_code = "UNAVAILABLE"
    retry_after = 1


class DatabaseFull(WarmrunError):
    """The disk of that database is full. Nothing was written."""

    code = "DatabaseFull"
    status = 507
    executed = "no"
    grpc_code = "RESOURCE_EXHAUSTED"


class Busy(WarmrunError):
    """The Run or the server is at its limit, and has no queue."""

    code = "Busy"
    status = 429
    executed = "no"
    grpc_code = "RESOURCE_EXHAUSTED"
    retry_after = 1


class QueueFull(WarmrunError):
    """The Run's queue is full."""

    code = "QueueFull"
    status = 429
    executed = "no"
    grpc_code = "RESOURCE_EXHAUSTED"
    retry_after = 1


class HeadersTooLarge(WarmrunError):
    """The request line and headers are over their limit."""

    code = "HeadersTooLarge"
    status = 431
    executed = "no"
    grpc_code = "INVALID_ARGUMENT"


class Unsupported(WarmrunError):
    """The call needs a feature that the Run's Pod lacks."""

    code = "Unsupported"
    status = 501
    executed = "no"
    grpc_code = "UNIMPLEMENTED"


class NotReady(WarmrunError):
    """The Run is starting, draining or over."""

    code = "NotReady"
    status = 503
    executed = "no"
    grpc_code = "FAILED_PRECONDITION"


class OwnerUnreachable(WarmrunError):
    """The Pod that holds the Run cannot be reached."""

    code = "OwnerUnreachable"
    status = 503
    executed = "no"
    grpc_code = "UNAVAILABLE"


class QueueTimeout(WarmrunError):
    """No worker came free in time."""

    code = "QueueTimeout"
    status = 503
    executed = "no"
    grpc_code = "UNAVAILABLE"


class StartupFailed(WarmrunError):
    """No worker could load the handler."""

    code = "StartupFailed"
    status = 503
    executed = "no"
    grpc_code = "UNAVAILABLE"


class AuthorizationUnavailable(WarmrunError):
    """The caller's rights could not be checked."""

    code = "AuthorizationUnavailable"
    status = 503
    executed = "no"
    grpc_code = "UNAVAILABLE"


class StoreUnavailable(WarmrunError):
    """Objects cannot be read or written. A write may have been applied."""

    code = "StoreUnavailable"
    status = 503
    executed = "unknown"
    grpc_code = "UNAVAILABLE"


class HandlerError(WarmrunError):
    """The handler raised, or exited with a code other than 0."""

    code = "HandlerError"
    status = 500
    executed = "yes"
    grpc_code = "INTERNAL"
    by_handler = True


class InputInterrupted(WarmrunError):
    """A streamed input broke off after the handler had begun to read it."""

    code = "InputInterrupted"
    status = 400
    executed = "yes"
    grpc_code = "ABORTED"


class InvalidOutput(WarmrunError):
    """The output is too large, or has no JSON form."""

    code = "InvalidOutput"
    status = 500
    executed = "yes"
    grpc_code = "RESOURCE_EXHAUSTED"
    by_handler = True


class Internal(WarmrunError):
    """A fault in warmrun itself."""

    code = "Internal"
    status = 500
    executed = "unknown"
    grpc_code = "INTERNAL"


class WorkerCrashed(WarmrunError):
    """The worker died during the call."""

    code = "WorkerCrashed"
    status = 502
    executed = "unknown"
    grpc_code = "INTERNAL"
    by_handler = True


class ConnectionLost(WarmrunError):
    """A connection broke after the call was sent."""

    code = "ConnectionLost"
    status = 502
    executed = "unknown"
    grpc_code = "UNAVAILABLE"


class Cancelled(WarmrunError):
    """The Run ended during the call."""

    code = "Cancelled"
    status = 502
    executed = "unknown"
    grpc_code = "CANCELLED"


class ExecutionTimeout(WarmrunError):
    """The call ran out of time."""

    code = "ExecutionTimeout"
    status = 504
    executed = "unknown"
    grpc_code = "DEADLINE_EXCEEDED"
    by_handler = True


class Unreachable(WarmrunError):
    """A client could not connect. No server sends this."""

    code = "Unreachable"
    status = 503
    executed = "no"
    grpc_code = "UNAVAILABLE"


class ExecutableRefused(WarmrunError):
    """An older evaluator does not know the executable."""

    code = "ExecutableRefused"
    status = 403
    executed = "no"
    grpc_code = "UNKNOWN"


class ResourceListTooLarge(WarmrunError):
    """The ResourceList is over its limit."""

    code = "ResourceListTooLarge"
    status = 413
    executed = "no"
    grpc_code = "RESOURCE_EXHAUSTED"


class FunctionFailed(WarmrunError):
    """The KRM function exited with a code other than 0, or wrote no ResourceList."""

    code = "FunctionFailed"
    status = 500
    executed = "yes"
    grpc_code = "INTERNAL"
    by_handler = True


class ImagePullFailed(WarmrunError):
    """The KRM function's image cannot be read from its registry."""

    code = "ImagePullFailed"
    status = 502
    executed = "no"
    grpc_code = "UNKNOWN"
    by_handler = True


class LaunchFailed(WarmrunError):
    """The KRM function's Pod or executable could not start."""

    code = "LaunchFailed"
    status = 503
    executed = "no"
    grpc_code = "UNKNOWN"
    by_handler = True


class EvaluatorUnreachable(WarmrunError):
    """The evaluator or the function's Pod cannot be reached."""

    code = "EvaluatorUnreachable"
    status = 503
    executed = "no"
    grpc_code = "UNAVAILABLE"


ERRORS: dict[str, type[WarmrunError]] = {
    error.code: error for error in WarmrunError.__subclasses__()
}


def from_problem(problem: Mapping[str, Any]) -> WarmrunError:
    """The error that a problem describes. A code from a later release keeps what it says."""
    return ERRORS.get(problem.get("code", ""), WarmrunError).from_problem(problem)
