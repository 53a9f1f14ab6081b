"""How a Pod that is being deleted spends its grace period."""

from time import monotonic

from warmrun.store.events import Events
from warmrun.store.interface import Document
from warmrun.store.runs import owning_function
from warmrun_api import limits
from warmrun_api.models import Run
from warmrun_api.resources import FUNCTION


class Eviction:
    """Functions' Runs serve until their successors are Ready. The last seconds are for calls."""

    def __init__(self, pod: str, grace: float, events: Events) -> None:
        self._pod, self._events = pod, events
        self._gone_by = monotonic() + grace
        self._serves_until = self._gone_by - min(limits.DRAIN_SECONDS, grace / 4)
        # False once the Runtime or its namespace is going.
        self.expects_successors = True
        self._reported: set[tuple[str, str]] = set()

    @property
    def grace_left(self) -> float:
        return max(self._gone_by - monotonic(), 0)

    def serves_for(self, run: Run) -> float:
        """How much longer the Run should take calls, unless its Function retires it first."""
        return max(self._serves_until - monotonic(), 0) if self.awaits_successor(run) else 0

    def awaits_successor(self, run: Run) -> bool:
        has_served = owning_function(run) is not None and run.status.endpoint is not None
        return self.expects_successors and has_served

    async def report_expiry(self, run: Run, before: str) -> None:
        """Tells the Run's Function, once, that the grace ran out `before` something."""
        owner = owning_function(run)
        if owner is None or (run.metadata.uid, before) in self._reported:
            return
        self._reported.add((run.metadata.uid, before))
        meta = run.metadata.model_copy(update={"name": owner.name, "uid": owner.uid})
        message = (
            f"Pod {self._pod} is being deleted, and its grace period ran out before {before}. "
            "The Runtime's template can set a longer terminationGracePeriodSeconds."
        )
        function = run.model_copy(update={"metadata": meta})  # An Event needs only its metadata.
        await self._events.record(FUNCTION, function, "GraceExpired", message, warning=True)


def grace_of(pod: Document) -> float:
    """The part of a deleted Pod's grace period that its Runs get. The rest is for stopping."""
    seconds: int = pod["metadata"].get("deletionGracePeriodSeconds", limits.POD_GRACE_SECONDS)
    return seconds * limits.LONGEST_DRAIN_SECONDS / limits.POD_GRACE_SECONDS
