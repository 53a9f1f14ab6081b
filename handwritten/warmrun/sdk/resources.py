"""`memory` and `memory_request`, as the `resources` of a Function or a Run."""

from warmrun.formats.quantities import amount
from warmrun_api.errors import InvalidRequest
from warmrun_api.exchange.replies import Document
from warmrun_api.names import MEMORY_RESOURCE


def memory_resources(limit: int | str | None, request: int | str | None = None) -> Document | None:
    """A limit alone also reserves that much."""
    most, reserved = _bytes("memory", limit), _bytes("the memory request", request)
    if most is not None and most < 2**20:
        raise InvalidRequest(f"memory is {most} bytes, which no worker fits. Write 512Mi or 2Gi.")
    if most is not None and reserved is not None and reserved > most:
        raise InvalidRequest(f"the memory request of {request} is above the limit of {limit}")
    given = {"requests": limit if request is None else request, "limits": limit}
    return {key: {MEMORY_RESOURCE: size} for key, size in given.items() if size is not None} or None


def _bytes(what: str, quantity: int | str | None) -> int | None:
    try:
        return None if quantity is None else amount(quantity)
    except ValueError as error:
        raise InvalidRequest(f"{what}: {error}") from None
