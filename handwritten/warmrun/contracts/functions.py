"""A handler's call to a Function, on its way from the Runtime Server to a router."""

from dataclasses import dataclass, field
from typing import Protocol

from warmrun.contracts.invoker import Reply


@dataclass(frozen=True, slots=True, kw_only=True)
class NestedCall:
    """It names no namespace and holds no token: whoever passes it on supplies both."""

    function: str
    body: bytes = field(repr=False)
    # These mean what they do in an `Envelope`.
    tool: str = ""
    timeout: float = 0.0
    traceparent: str = ""
    depth: int = 1
    time_left: float = 0.0
    # Whether to queue it as a durable call, and then its idempotency key, if any.
    spawn: bool = False
    key: str = ""


class Functions(Protocol):
    async def call(self, call: NestedCall) -> Reply:
        """The output, with a generator's items as one list. For a spawn, the record's ID.

        It raises a `WarmrunError` whose `executed` can be relied on. Cancelling it hangs up.
        """
