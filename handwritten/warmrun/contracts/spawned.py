"""How a spawned call is handed to a Pod, which keeps it and its result whoever is connected.

A dispatcher gets an offer, commits a `CallAttempt` that is made from it, and sends that once. From
then on any dispatcher can wait for the attempt, cancel it, or release its result.
"""

import json
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, Protocol, Self

from warmrun.contracts.invoker import Call, Reply, Target
from warmrun_api.errors import WarmrunError

# How an attempt ended. With `executed: no`, it has not run and never will.
Outcome = Reply | WarmrunError


class CallAttempt(NamedTuple):
    """One try of a spawned call, and where it is made. The target names the Pod."""

    id: str
    target: Target
    function: str
    boot_id: str
    epoch: int

    def to_json(self) -> str:
        return json.dumps(self)

    @classmethod
    def from_json(cls, text: str) -> Self:
        attempt_id, target, *rest = json.loads(text)
        return cls(attempt_id, Target(*target), *rest)


class Action(StrEnum):
    OFFER = "offer"
    """Only asks for the report's offer."""
    SEND = "send"
    """Starts an attempt, and waits for its outcome."""
    WAIT = "wait"
    """Waits for an attempt's outcome. One that was never seen is refused from then on."""
    CANCEL = "cancel"
    """Stops an attempt if it has not ended, and then acts as `WAIT`."""
    RELEASE = "release"
    """Forgets the outcomes of attempts."""
    RETIRE = "retire"
    """From the Run's owner. Closes the Run to new attempts, and waits until none needs it."""


@dataclass(slots=True)
class AttemptRequest:
    """Only `SEND` uses the call's envelope, and only `RELEASE` has more than one ID."""

    action: Action
    call: Call
    attempt_ids: tuple[str, ...] = ()
    boot_id: str = ""
    epoch: int = 0
    # Tells one dispatcher process from another.
    sender: str = ""


@dataclass(slots=True)
class AttemptReport:
    """A Runtime Server's answer. The first three fields are its offer for the Run."""

    boot_id: str
    # A send is taken only in the epoch of its offer.
    epoch: int
    # How many unfinished attempts the sender may have.
    room: int
    outcome: Outcome | None = None


class Keeper(Protocol):
    async def spawned(self, request: AttemptRequest) -> AttemptReport:
        """Raises a `WarmrunError` if the request failed, which is not the attempt's outcome.

        If that error has `executed: no`, the request had no effect. Cancelling the awaiting task
        leaves the attempt alone.
        """
