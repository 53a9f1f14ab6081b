"""State machines."""

from pydantic import Field

from codegen.model.base import Documented, Node


class ConditionValue(Node):
    status: bool
    # In place of the event's.
    reason: str


class Transition(Documented):
    event: str
    by: str
    sources: list[str] = Field(alias="from", min_length=1)
    to: str
    priority: int | None = None
    # With no reason here, each event must bring its own.
    reason: str | None = None
    warning: bool = False
    # Status fields: those that the event carries (optional with a "?"), drops, and sets to now.
    sets: list[str] = []
    clears: list[str] = []
    stamps: list[str] = []
    conditions: dict[str, bool | ConditionValue] = {}

    @property
    def carried(self) -> dict[str, bool]:
        """For each field that the event carries, whether it is optional."""
        return {name.removesuffix("?"): name.endswith("?") for name in self.sets}


class Machine(Documented):
    # A machine whose phase is stored in a resource's status also gets reconciler stubs.
    resource: str | None = None
    reasons: str | None = None
    never_retried: list[str] = []
    initial: str
    phases: dict[str, str]
    terminal: list[str]
    sets: dict[str, list[str]] = {}
    actors: dict[str, str]
    conditions: dict[str, bool | ConditionValue] = {}
    transitions: list[Transition]

    def moves_of(self, actor: str) -> list[Transition]:
        """In the order in which the actor tries them."""
        moves = (move for move in self.transitions if move.by == actor)
        return sorted(moves, key=lambda move: (-(move.priority or 0), move.event))
