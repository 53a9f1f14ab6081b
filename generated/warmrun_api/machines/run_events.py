# Generated from spec/warmrun.yaml. Do not edit; run `make generate`.
"""What can happen to a Run, and what each event writes into its status."""

from dataclasses import dataclass
from datetime import datetime

from warmrun_api import models
from warmrun_api.core import reconcilers
from warmrun_api.machines.run import RunEvent, next_phase


@dataclass(frozen=True, kw_only=True)
class Event(reconcilers.Event):
    next_phase = staticmethod(next_phase)

    reason: models.RunReason


@dataclass(frozen=True, kw_only=True)
class Withdrawn(Event):
    """The Run was cancelled before it had a Pod."""

    name = RunEvent.WITHDRAWN
    conditions = {"Ready": (False, None), "Completed": (False, None)}
    stamps = ("completion_time",)

    reason: models.RunReason = models.RunReason.CANCELLED


@dataclass(frozen=True, kw_only=True)
class Assigned(Event):
    """A ready Pod has room."""

    name = RunEvent.ASSIGNED
    conditions = {"Ready": (False, None), "Scheduled": (True, None)}
    clears = ("retry_time",)

    reason: models.RunReason = models.RunReason.ASSIGNED
    assigned_pod: str
    assigned_pod_uid: str


@dataclass(frozen=True, kw_only=True)
class Unschedulable(Event):
    """No Pod can take the Run yet."""

    name = RunEvent.UNSCHEDULABLE
    conditions = {"Ready": (False, None), "Scheduled": (False, None)}
    warning = True


@dataclass(frozen=True, kw_only=True)
class Cancelled(Event):
    """The Run was cancelled, and its Pod has let go of it."""

    name = RunEvent.CANCELLED
    conditions = {"Ready": (False, None), "Running": (False, None), "Completed": (False, None)}
    stamps = ("completion_time",)

    reason: models.RunReason = models.RunReason.CANCELLED


@dataclass(frozen=True, kw_only=True)
class Declined(Event):
    """The Pod is full or draining."""

    name = RunEvent.DECLINED
    conditions = {"Ready": (False, None), "Scheduled": (False, None)}
    clears = ("assigned_pod", "assigned_pod_uid")

    reason: models.RunReason = models.RunReason.DECLINED


@dataclass(frozen=True, kw_only=True)
class Claimed(Event):
    """The Pod takes the Run."""

    name = RunEvent.CLAIMED
    conditions = {"Ready": (False, None), "Running": (True, None)}
    stamps = ("start_time",)

    reason: models.RunReason = models.RunReason.CLAIMED
    attempt: int


@dataclass(frozen=True, kw_only=True)
class Succeeded(Event):
    """The task exited with code 0."""

    name = RunEvent.SUCCEEDED
    conditions = {
        "Ready": (False, None),
        "Running": (False, "Completed"),
        "Completed": (True, None),
    }
    stamps = ("completion_time",)

    reason: models.RunReason = models.RunReason.RUN_COMPLETED
    exit_code: int
    outputs: dict[str, str]


@dataclass(frozen=True, kw_only=True)
class Expired(Event):
    """The lifetime or the idle time ran out."""

    name = RunEvent.EXPIRED
    conditions = {"Ready": (False, None), "Running": (False, None), "Completed": (False, None)}
    stamps = ("completion_time",)
    warning = True


@dataclass(frozen=True, kw_only=True)
class Registered(Event):
    """The Runtime Server has loaded the handler."""

    name = RunEvent.REGISTERED
    conditions = {"Ready": (True, None)}

    reason: models.RunReason = models.RunReason.FUNCTION_REGISTERED
    endpoint: models.Endpoint | None = None
    tools_json: str | None = None
    isolation: str | None = None
    concurrency: int | None = None
    observed_generation: int | None = None


@dataclass(frozen=True, kw_only=True)
class BackedOff(Event):
    """The attempt failed, and the retry policy allows another."""

    name = RunEvent.BACKED_OFF
    conditions = {"Ready": (False, None), "Running": (False, None)}
    warning = True

    attempt: int
    retry_time: datetime


@dataclass(frozen=True, kw_only=True)
class Failed(Event):
    """The last attempt failed."""

    name = RunEvent.FAILED
    conditions = {"Ready": (False, None), "Running": (False, None), "Completed": (False, None)}
    stamps = ("completion_time",)
    warning = True

    exit_code: int | None = None


@dataclass(frozen=True, kw_only=True)
class Retried(Event):
    """The wait before the next attempt is over."""

    name = RunEvent.RETRIED
    conditions = {"Ready": (False, None), "Running": (True, None)}
    clears = ("retry_time",)

    reason: models.RunReason = models.RunReason.RETRYING


@dataclass(frozen=True, kw_only=True)
class RegistrationLost(Event):
    """A restart lost the registration. Making it again spends no attempt."""

    name = RunEvent.REGISTRATION_LOST
    conditions = {"Ready": (False, None)}

    reason: models.RunReason = models.RunReason.REREGISTERING


@dataclass(frozen=True, kw_only=True)
class Reconfigured(Event):
    """The Runtime Server has applied or refused an edit of `pool`."""

    name = RunEvent.RECONFIGURED
    conditions = {"Ready": (True, None)}

    reason: models.RunReason = models.RunReason.FUNCTION_REGISTERED
    observed_generation: int
    pool_error: str | None = None
    concurrency: int | None = None


@dataclass(frozen=True, kw_only=True)
class ReloadFailed(Event):
    """A Run that has been Ready could not be loaded again. Trying again spends no attempt."""

    name = RunEvent.RELOAD_FAILED
    conditions = {"Ready": (False, None)}
    warning = True


@dataclass(frozen=True, kw_only=True)
class Progressed(Event):
    """A slow step has begun, such as installing dependencies."""

    name = RunEvent.PROGRESSED
    conditions = {"Ready": (False, None)}

    reason: models.RunReason = models.RunReason.PREPARING


@dataclass(frozen=True, kw_only=True)
class Abandoned(Event):
    """The Run was cancelled, and its Pod is lost."""

    name = RunEvent.ABANDONED
    conditions = {"Ready": (False, None), "Running": (False, None), "Completed": (False, None)}
    stamps = ("completion_time",)

    reason: models.RunReason = models.RunReason.CANCELLED


@dataclass(frozen=True, kw_only=True)
class Requeued(Event):
    """The Pod is lost, and the Run had not begun or may be tried again."""

    name = RunEvent.REQUEUED
    conditions = {"Ready": (False, None), "Scheduled": (False, None), "Running": (False, None)}
    clears = ("assigned_pod", "assigned_pod_uid", "start_time")
    warning = True

    attempt: int
    retry_time: datetime | None = None


@dataclass(frozen=True, kw_only=True)
class Lost(Event):
    """The Pod is lost, and no attempt is left."""

    name = RunEvent.LOST
    conditions = {"Ready": (False, None), "Running": (False, None), "Completed": (False, None)}
    stamps = ("completion_time",)
    warning = True
