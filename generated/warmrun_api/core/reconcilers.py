# Generated from codegen/runtime/warmrun_api/core/reconcilers.py. Do not edit; run `make generate`.
"""The loop that moves a stored object through its machine.

A stub says whether its move applies now, by returning the event or None. The table picks the next
phase, and the loop saves the status.
"""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

from warmrun_api.base import Model, Resource
from warmrun_api.conditions import shortened, with_condition
from warmrun_api.models import ObjectMeta
from warmrun_api.resources import Kind


class Stored(Protocol):
    @property
    def metadata(self) -> ObjectMeta: ...

    @property
    def status(self) -> Any: ...


Subject = TypeVar("Subject", bound=Stored)
Status = TypeVar("Status", bound=Model)


class Actor(NamedTuple):
    kind: Kind
    model: type[Resource]
    # Its handwritten class, as `module:Class`.
    reconciler: str


@dataclass(frozen=True, kw_only=True)
class Event:
    """Its fields, but for `reason`, go into the status under their own names."""

    name: ClassVar[str]
    # Its machine's function from a phase and an event's name to the next phase.
    next_phase: ClassVar[Any]
    # For each condition: its status, and its reason where that is not the event's.
    conditions: ClassVar[Mapping[str, tuple[bool, str | None]]]
    clears: ClassVar[tuple[str, ...]] = ()
    stamps: ClassVar[tuple[str, ...]] = ()
    warning: ClassVar[bool] = False

    reason: str
    message: str = ""


def status_after(status: Status, event: Event) -> Status:
    """Raises `IllegalMove` unless the table lets the event happen in this phase."""
    before, message = vars(status), shortened(event.message)
    conditions = before["conditions"]
    for name, (holds, reason) in event.conditions.items():
        conditions = with_condition(conditions, name, holds, reason or event.reason, message)
    changes = {
        **{field: value for field, value in vars(event).items() if field != "reason"},
        **dict.fromkeys(event.clears),
        **dict.fromkeys(event.stamps, datetime.now(UTC)),
        "phase": event.next_phase(before["phase"], event.name),
        "message": message,
        "conditions": conditions,
    }
    return status.model_copy(update=changes)


class Reconciler(ABC, Generic[Subject]):
    transitions: ClassVar[Mapping[Any, Mapping[Any, Any]]]

    async def step(self, subject: Subject, /) -> Event | None:
        """Makes the move of the highest priority that applies and changes something."""
        for name, stub in self.stubs().items():
            if name in self.transitions[subject.status.phase] and (event := await stub(subject)):
                status = status_after(subject.status, event)
                if status != subject.status:
                    await self.save(subject, status, event)
                    return event
        return None

    @abstractmethod
    def stubs(self) -> Mapping[str, Callable[[Subject], Awaitable[Event | None]]]:
        """The actor's stubs by event, with the highest priority first."""

    @abstractmethod
    async def save(self, subject: Subject, status: Any, event: Event, /) -> None:
        """Writes the status, unless the object has changed since it was read."""
