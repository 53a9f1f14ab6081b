"""Reads and sets the conditions of a status."""

from datetime import UTC, datetime

from warmrun_api.limits import MESSAGE_CHARS
from warmrun_api.models import Condition, ConditionStatus

_GAP = "\n[...]\n"


def find(conditions: list[Condition], name: str) -> Condition | None:
    return next((condition for condition in conditions if condition.type == name), None)


def is_true(conditions: list[Condition], name: str) -> bool:
    return any(c.type == name and c.status is ConditionStatus.TRUE for c in conditions)


def with_condition(
    conditions: list[Condition], name: str, holds: bool, reason: str, message: str = ""
) -> list[Condition]:
    """A new list. The condition's time moves only if its status does."""
    status = ConditionStatus.TRUE if holds else ConditionStatus.FALSE
    old = find(conditions, name)
    now = datetime.now(UTC).replace(microsecond=0)
    new = Condition(
        type=name,
        status=status,
        reason=reason,
        message=shortened(message),
        last_transition_time=old.last_transition_time if old and old.status is status else now,
    )
    return [new if c is old else c for c in conditions] if old else [*conditions, new]


def shortened(message: str) -> str:
    """Shortens a message to fit a status.

    It cuts the middle, since a traceback ends with the error.
    """
    message = message.encode(errors="replace").decode()
    if len(message) <= MESSAGE_CHARS:
        return message
    head = MESSAGE_CHARS // 4
    return message[:head] + _GAP + message[head + len(_GAP) - MESSAGE_CHARS :]
