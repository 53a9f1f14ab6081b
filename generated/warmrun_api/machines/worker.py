# Generated from spec/warmrun.yaml. Do not edit; run `make generate`.
"""The life of a worker process."""

from enum import StrEnum

from warmrun_api.machines import IllegalMove
from warmrun_api.models import WorkerPhase


class WorkerEvent(StrEnum):
    LOADED = "Loaded"
    DISPATCHED = "Dispatched"
    EMPTIED = "Emptied"
    RETIRED = "Retired"
    DISMISSED = "Dismissed"
    EXITED = "Exited"
    CRASHED = "Crashed"


INITIAL = WorkerPhase.PENDING
TERMINAL = frozenset({WorkerPhase.STOPPED, WorkerPhase.FAILED})

TRANSITIONS: dict[WorkerPhase, dict[WorkerEvent, WorkerPhase]] = {
    WorkerPhase.PENDING: {
        WorkerEvent.LOADED: WorkerPhase.IDLE,
        WorkerEvent.DISMISSED: WorkerPhase.TERMINATING,
        WorkerEvent.CRASHED: WorkerPhase.FAILED,
    },
    WorkerPhase.IDLE: {
        WorkerEvent.DISPATCHED: WorkerPhase.RUNNING,
        WorkerEvent.DISMISSED: WorkerPhase.TERMINATING,
        WorkerEvent.CRASHED: WorkerPhase.FAILED,
    },
    WorkerPhase.RUNNING: {
        WorkerEvent.DISPATCHED: WorkerPhase.RUNNING,
        WorkerEvent.EMPTIED: WorkerPhase.IDLE,
        WorkerEvent.RETIRED: WorkerPhase.RETIRING,
        WorkerEvent.DISMISSED: WorkerPhase.TERMINATING,
        WorkerEvent.CRASHED: WorkerPhase.FAILED,
    },
    WorkerPhase.RETIRING: {
        WorkerEvent.DISMISSED: WorkerPhase.TERMINATING,
        WorkerEvent.CRASHED: WorkerPhase.FAILED,
    },
    WorkerPhase.TERMINATING: {
        WorkerEvent.EXITED: WorkerPhase.STOPPED,
    },
    WorkerPhase.STOPPED: {},
    WorkerPhase.FAILED: {},
}


def next_phase(phase: WorkerPhase, event: WorkerEvent) -> WorkerPhase:
    try:
        return TRANSITIONS[phase][event]
    except KeyError:
        raise IllegalMove(f"a Worker that is {phase} has no move for {event}") from None
