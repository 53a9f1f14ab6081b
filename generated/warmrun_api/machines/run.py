# Generated from spec/warmrun.yaml. Do not edit; run `make generate`.
"""The life of a Run."""

from enum import StrEnum

from warmrun_api.machines import IllegalMove
from warmrun_api.models import RunPhase, RunReason


class RunEvent(StrEnum):
    WITHDRAWN = "Withdrawn"
    ASSIGNED = "Assigned"
    UNSCHEDULABLE = "Unschedulable"
    CANCELLED = "Cancelled"
    DECLINED = "Declined"
    CLAIMED = "Claimed"
    SUCCEEDED = "Succeeded"
    EXPIRED = "Expired"
    REGISTERED = "Registered"
    BACKED_OFF = "BackedOff"
    FAILED = "Failed"
    RETRIED = "Retried"
    REGISTRATION_LOST = "RegistrationLost"
    RECONFIGURED = "Reconfigured"
    RELOAD_FAILED = "ReloadFailed"
    PROGRESSED = "Progressed"
    ABANDONED = "Abandoned"
    REQUEUED = "Requeued"
    LOST = "Lost"


INITIAL = RunPhase.PENDING
TERMINAL = frozenset({RunPhase.SUCCEEDED, RunPhase.FAILED, RunPhase.TIMEOUT, RunPhase.CANCELLED})
HOLDING_CAPACITY = frozenset({RunPhase.SCHEDULED, RunPhase.RUNNING, RunPhase.READY})
NEVER_RETRIED = frozenset(
    {
        RunReason.CANCELLED,
        RunReason.TIMEOUT,
        RunReason.IDLE_TIMEOUT,
        RunReason.OUTPUTS_INVALID,
        RunReason.OUTPUTS_TOO_LARGE,
    }
)

TRANSITIONS: dict[RunPhase, dict[RunEvent, RunPhase]] = {
    RunPhase.PENDING: {
        RunEvent.WITHDRAWN: RunPhase.CANCELLED,
        RunEvent.ASSIGNED: RunPhase.SCHEDULED,
        RunEvent.UNSCHEDULABLE: RunPhase.PENDING,
    },
    RunPhase.SCHEDULED: {
        RunEvent.CANCELLED: RunPhase.CANCELLED,
        RunEvent.DECLINED: RunPhase.PENDING,
        RunEvent.CLAIMED: RunPhase.RUNNING,
        RunEvent.ABANDONED: RunPhase.CANCELLED,
        RunEvent.REQUEUED: RunPhase.PENDING,
    },
    RunPhase.RUNNING: {
        RunEvent.CANCELLED: RunPhase.CANCELLED,
        RunEvent.SUCCEEDED: RunPhase.SUCCEEDED,
        RunEvent.EXPIRED: RunPhase.TIMEOUT,
        RunEvent.REGISTERED: RunPhase.READY,
        RunEvent.BACKED_OFF: RunPhase.RUNNING,
        RunEvent.FAILED: RunPhase.FAILED,
        RunEvent.RETRIED: RunPhase.RUNNING,
        RunEvent.RELOAD_FAILED: RunPhase.RUNNING,
        RunEvent.PROGRESSED: RunPhase.RUNNING,
        RunEvent.ABANDONED: RunPhase.CANCELLED,
        RunEvent.REQUEUED: RunPhase.PENDING,
        RunEvent.LOST: RunPhase.FAILED,
    },
    RunPhase.READY: {
        RunEvent.CANCELLED: RunPhase.CANCELLED,
        RunEvent.EXPIRED: RunPhase.TIMEOUT,
        RunEvent.BACKED_OFF: RunPhase.RUNNING,
        RunEvent.FAILED: RunPhase.FAILED,
        RunEvent.REGISTRATION_LOST: RunPhase.RUNNING,
        RunEvent.RECONFIGURED: RunPhase.READY,
        RunEvent.ABANDONED: RunPhase.CANCELLED,
        RunEvent.REQUEUED: RunPhase.PENDING,
        RunEvent.LOST: RunPhase.FAILED,
    },
    RunPhase.SUCCEEDED: {},
    RunPhase.FAILED: {},
    RunPhase.TIMEOUT: {},
    RunPhase.CANCELLED: {},
}


def next_phase(phase: RunPhase, event: RunEvent) -> RunPhase:
    try:
        return TRANSITIONS[phase][event]
    except KeyError:
        raise IllegalMove(f"a Run that is {phase} has no move for {event}") from None
