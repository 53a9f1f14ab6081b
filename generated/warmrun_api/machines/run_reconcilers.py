# Generated from spec/warmrun.yaml. Do not edit; run `make generate`.
"""For each actor of a Run, a base class with one stub for each of its moves."""

from abc import abstractmethod
from collections.abc import Awaitable, Callable, Mapping

from warmrun_api.core import reconcilers
from warmrun_api.core.reconcilers import status_after as status_after
from warmrun_api.machines import run_events as events
from warmrun_api.machines.run import TRANSITIONS, RunEvent
from warmrun_api.models import Run

Stub = Callable[[Run], Awaitable[events.Event | None]]


class Reconciler(reconcilers.Reconciler[Run]):
    transitions = TRANSITIONS


class SchedulerBase(Reconciler):
    """Gives each pending Run a Pod."""

    def stubs(self) -> Mapping[str, Stub]:
        return {
            RunEvent.WITHDRAWN: self.withdrawn,
            RunEvent.ASSIGNED: self.assigned,
            RunEvent.UNSCHEDULABLE: self.unschedulable,
        }

    @abstractmethod
    async def withdrawn(self, run: Run) -> events.Withdrawn | None:
        """Pending to Cancelled. The Run was cancelled before it had a Pod."""

    @abstractmethod
    async def assigned(self, run: Run) -> events.Assigned | None:
        """Pending to Scheduled. A ready Pod has room."""

    @abstractmethod
    async def unschedulable(self, run: Run) -> events.Unschedulable | None:
        """Pending to Pending. No Pod can take the Run yet."""


class OwnerBase(Reconciler):
    """The runtimed of the assigned Pod."""

    def stubs(self) -> Mapping[str, Stub]:
        return {
            RunEvent.CANCELLED: self.cancelled,
            RunEvent.DECLINED: self.declined,
            RunEvent.CLAIMED: self.claimed,
            RunEvent.SUCCEEDED: self.succeeded,
            RunEvent.EXPIRED: self.expired,
            RunEvent.REGISTERED: self.registered,
            RunEvent.BACKED_OFF: self.backed_off,
            RunEvent.FAILED: self.failed,
            RunEvent.RETRIED: self.retried,
            RunEvent.REGISTRATION_LOST: self.registration_lost,
            RunEvent.RECONFIGURED: self.reconfigured,
            RunEvent.RELOAD_FAILED: self.reload_failed,
            RunEvent.PROGRESSED: self.progressed,
        }

    @abstractmethod
    async def cancelled(self, run: Run) -> events.Cancelled | None:
        """Scheduled or Running or Ready to Cancelled. The Run was cancelled, and its Pod has let
        go of it.
        """

    @abstractmethod
    async def declined(self, run: Run) -> events.Declined | None:
        """Scheduled to Pending. The Pod is full or draining."""

    @abstractmethod
    async def claimed(self, run: Run) -> events.Claimed | None:
        """Scheduled to Running. The Pod takes the Run."""

    @abstractmethod
    async def succeeded(self, run: Run) -> events.Succeeded | None:
        """Running to Succeeded. The task exited with code 0."""

    @abstractmethod
    async def expired(self, run: Run) -> events.Expired | None:
        """Running or Ready to Timeout. The lifetime or the idle time ran out."""

    @abstractmethod
    async def registered(self, run: Run) -> events.Registered | None:
        """Running to Ready. The Runtime Server has loaded the handler."""

    @abstractmethod
    async def backed_off(self, run: Run) -> events.BackedOff | None:
        """Running or Ready to Running. The attempt failed, and the retry policy allows another."""

    @abstractmethod
    async def failed(self, run: Run) -> events.Failed | None:
        """Running or Ready to Failed. The last attempt failed."""

    @abstractmethod
    async def retried(self, run: Run) -> events.Retried | None:
        """Running to Running. The wait before the next attempt is over."""

    @abstractmethod
    async def registration_lost(self, run: Run) -> events.RegistrationLost | None:
        """Ready to Running. A restart lost the registration. Making it again spends no attempt."""

    @abstractmethod
    async def reconfigured(self, run: Run) -> events.Reconfigured | None:
        """Ready to Ready. The Runtime Server has applied or refused an edit of `pool`."""

    @abstractmethod
    async def reload_failed(self, run: Run) -> events.ReloadFailed | None:
        """Running to Running. A Run that has been Ready could not be loaded again. Trying again
        spends no attempt.
        """

    @abstractmethod
    async def progressed(self, run: Run) -> events.Progressed | None:
        """Running to Running. A slow step has begun, such as installing dependencies."""


class RecoveryBase(Reconciler):
    """Acts for an owner that is fenced off."""

    def stubs(self) -> Mapping[str, Stub]:
        return {
            RunEvent.ABANDONED: self.abandoned,
            RunEvent.REQUEUED: self.requeued,
            RunEvent.LOST: self.lost,
        }

    @abstractmethod
    async def abandoned(self, run: Run) -> events.Abandoned | None:
        """Scheduled or Running or Ready to Cancelled. The Run was cancelled, and its Pod is lost."""

    @abstractmethod
    async def requeued(self, run: Run) -> events.Requeued | None:
        """Scheduled or Running or Ready to Pending. The Pod is lost, and the Run had not begun or
        may be tried again.
        """

    @abstractmethod
    async def lost(self, run: Run) -> events.Lost | None:
        """Running or Ready to Failed. The Pod is lost, and no attempt is left."""
