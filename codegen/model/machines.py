"""State machines."""

from pydantic import Field

from codegen.model.base import Documented, Node


class ConditionValue(Node):
    """A condition with a reason of its own."""

    status: bool
    """Whether it holds."""
    reason: str
    """Its reason, in place of the event's."""


class Transition(Documented):
    """A move from one phase to another. In a machine with a resource, it gets a stub."""

    event: str
    """The name of the move, and of its event class."""
    by: str
    """The actor that makes it."""
    sources: list[str] = Field(alias="from", min_length=1)
    """The phases in which it may happen."""
    to: str
    """The phase that it leads to."""
    priority: int | None = None
    """Higher is tried first. Moves of one actor from one phase need different ones."""
    reason: str | None = None
    """The reason that it records. If unset, each event must bring its own."""
    warning: bool = False
    """Whether a cluster also records it as a Warning Event."""
    sets: list[str] = []
    """The status fields that the event carries. A `?` at the end makes one optional."""
    clears: list[str] = []
    """The status fields that it unsets."""
    stamps: list[str] = []
    """The status fields that it sets to the present time."""
    conditions: dict[str, bool | ConditionValue] = {}
    """The conditions that it sets."""

    @property
    def carried(self) -> dict[str, bool]:
        """For each field that the event carries, whether it is optional."""
        return {name.removesuffix("?"): name.endswith("?") for name in self.sets}


class Machine(Documented):
    """A state machine. It gives a table, a diagram and the enum `NAMEPhase`."""

    resource: str | None = None
    """The kind whose status holds the phase. Each actor then needs a class: `Actor` in the module
    `warmrun.control.PLURAL`, which the controller starts.
    """
    reasons: str | None = None
    """The enum of reasons. If unset, the name of each move is its reason."""
    never_retried: list[str] = []
    """The reasons after which there is no other attempt."""
    initial: str
    """The first phase."""
    phases: dict[str, str]
    """The phases, each with its doc."""
    terminal: list[str]
    """The phases that no move leaves."""
    sets: dict[str, list[str]] = {}
    """Named sets of phases, for code to test against."""
    actors: dict[str, str]
    """Those who make moves, each with its doc."""
    own_loops: dict[str, str] = {}
    """For each actor that its program starts by hand, the dotted name of its class."""
    conditions: dict[str, bool | ConditionValue] = {}
    """The conditions that every move sets, unless it says otherwise."""
    transitions: list[Transition]
    """The moves. Their order means nothing."""

    def moves_of(self, actor: str) -> list[Transition]:
        """In the order in which the actor tries them."""
        moves = (move for move in self.transitions if move.by == actor)
        return sorted(moves, key=lambda move: (-(move.priority or 0), move.event))
