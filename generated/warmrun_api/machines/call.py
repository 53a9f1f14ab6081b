# Generated from spec/warmrun.yaml. Do not edit; run `make generate`.
"""The life of a spawned call."""

from enum import StrEnum

from warmrun_api.machines import IllegalMove
from warmrun_api.models import CallPhase


class CallEvent(StrEnum):
    WITHDRAWN = "Withdrawn"
    CLAIMED = "Claimed"
    EXPIRED = "Expired"
    REFUSED = "Refused"
    RETRIED = "Retried"
    SUCCEEDED = "Succeeded"
    FAILED = "Failed"
    LOST = "Lost"
    STOPPED = "Stopped"


INITIAL = CallPhase.QUEUED
TERMINAL = frozenset(
    {
        CallPhase.SUCCEEDED,
        CallPhase.FAILED,
        CallPhase.UNKNOWN,
        CallPhase.CANCELLED,
        CallPhase.EXPIRED,
    }
)

TRANSITIONS: dict[CallPhase, dict[CallEvent, CallPhase]] = {
    CallPhase.QUEUED: {
        CallEvent.WITHDRAWN: CallPhase.CANCELLED,
        CallEvent.CLAIMED: CallPhase.RUNNING,
        CallEvent.EXPIRED: CallPhase.EXPIRED,
        CallEvent.STOPPED: CallPhase.CANCELLED,
    },
    CallPhase.RUNNING: {
        CallEvent.REFUSED: CallPhase.QUEUED,
        CallEvent.RETRIED: CallPhase.QUEUED,
        CallEvent.SUCCEEDED: CallPhase.SUCCEEDED,
        CallEvent.FAILED: CallPhase.FAILED,
        CallEvent.LOST: CallPhase.UNKNOWN,
        CallEvent.STOPPED: CallPhase.CANCELLED,
    },
    CallPhase.SUCCEEDED: {},
    CallPhase.FAILED: {},
    CallPhase.UNKNOWN: {},
    CallPhase.CANCELLED: {},
    CallPhase.EXPIRED: {},
}


def next_phase(phase: CallPhase, event: CallEvent) -> CallPhase:
    try:
        return TRANSITIONS[phase][event]
    except KeyError:
        raise IllegalMove(f"a Call that is {phase} has no move for {event}") from None
