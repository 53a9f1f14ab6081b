"""How an error crosses an RPC other than the call stream: as a status, and as our own trailer."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from grpc import StatusCode, aio

from warmrun.transport.rpc.messages import pack_error, unpack_error
from warmrun_api.errors import (
    AlreadyExists,
    Conflict,
    ConnectionLost,
    Internal,
    InvalidRequest,
    NotFound,
    WarmrunError,
)

_PROBLEM_TRAILER = "warmrun-problem-bin"
# Other clients take 8 KiB of trailers, and escaping can triple a message.
_DETAILS_BYTES = 2048
_MEANINGS: dict[StatusCode, type[WarmrunError]] = {
    StatusCode.INVALID_ARGUMENT: InvalidRequest,
    StatusCode.NOT_FOUND: NotFound,
    StatusCode.ALREADY_EXISTS: AlreadyExists,
    StatusCode.FAILED_PRECONDITION: Conflict,
    StatusCode.UNAVAILABLE: ConnectionLost,
    StatusCode.CANCELLED: ConnectionLost,
    StatusCode.DEADLINE_EXCEEDED: ConnectionLost,
}


async def abort(context: aio.ServicerContext[Any, Any], error: WarmrunError, *, ours: bool) -> None:
    """Ends the RPC. Only a client of `ours` gets the whole problem."""
    text = "\n".join(filter(None, (error.detail, error.traceback, error.logs)))
    details = text.encode(errors="replace")[:_DETAILS_BYTES].decode(errors="ignore")
    trailers = ((_PROBLEM_TRAILER, pack_error(error)),) if ours else ()
    await context.abort(StatusCode[error.grpc_code], details, trailers)


def meaning(error: aio.AioRpcError) -> WarmrunError:
    """What the failure of a request means. Never for a call: a status proves nothing about that."""
    if problem := (error.trailing_metadata() or aio.Metadata()).get(_PROBLEM_TRAILER):
        return unpack_error(problem)
    return _MEANINGS.get(error.code(), Internal)(error.details() or error.code().name)


@contextmanager
def translated(
    explain: Callable[[aio.AioRpcError], WarmrunError] = meaning,
) -> Iterator[None]:
    """Raises the failure of an RPC as a `WarmrunError`."""
    try:
        yield
    except aio.AioRpcError as error:
        raise explain(error) from None
    except (aio.UsageError, asyncio.CancelledError):
        # gRPC also raises CancelledError for an RPC whose channel is closed under it.
        task = asyncio.current_task()
        if task is not None and task.cancelling():
            raise
        raise ConnectionLost("the connection was closed during the request") from None
