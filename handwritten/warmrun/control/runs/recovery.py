"""Acts for an owner that is fenced off: moves or ends its Runs, and releases their finalizers."""

from warmrun.common.retries import retry_time
from warmrun.control.pods import Pods
from warmrun.control.runs.fences import Fence, Fences
from warmrun.store.informer import Key
from warmrun.store.runs import Runs, RunsReconciler, key
from warmrun.store.workqueue import WorkQueue
from warmrun_api import limits
from warmrun_api.machines.run import HOLDING_CAPACITY
from warmrun_api.machines.run_events import Abandoned, Lost, Requeued
from warmrun_api.machines.run_reconcilers import RecoveryBase
from warmrun_api.models import Run, RunPhase
from warmrun_api.names import CLEANUP_FINALIZER


class Recovery:
    def __init__(self, runs: Runs, pods: Pods, fences: Fences) -> None:
        self._runs, self._pods, self._fences = runs, pods, fences
        self.queue = WorkQueue(self._reconcile)
        runs.subscribe(lambda _, new: self._consider(new))
        pods.on_loss(self._consider)

    def _consider(self, run: Run | None) -> None:
        if run and self._is_orphaned(run):
            self.queue.add(key(run))

    def _is_orphaned(self, run: Run) -> bool:
        """Whether the Run still holds capacity or a finalizer, and its Pod is going or gone."""
        held = run.status.phase in HOLDING_CAPACITY or CLEANUP_FINALIZER in run.metadata.finalizers
        return held and not self._pods.keeps(run)

    async def _reconcile(self, run_key: Key) -> None:
        run = self._runs.items.get(run_key)
        if run is None or not self._is_orphaned(run):
            return
        if not run.status.assigned_pod_uid:
            await self._runs.remove_finalizer(run)
        elif (fence := await self._fences.around(run)) is None:
            self.queue.add_after(run_key, limits.HEARTBEAT_SECONDS)
        elif run.metadata.deletion_timestamp or run.status.phase not in HOLDING_CAPACITY:
            await self._runs.remove_finalizer(run)
        else:
            await BehindFence(self._runs, fence).step(run)


class BehindFence(RunsReconciler, RecoveryBase):
    """Recovery's moves. Each needs a fence: proof that the Run's owner has stopped."""

    def __init__(self, runs: Runs, fence: Fence) -> None:
        super().__init__(runs)
        self._reason, self._message = fence

    async def abandoned(self, run: Run) -> Abandoned | None:
        return Abandoned(message=self._message) if run.spec.cancel_requested else None

    async def requeued(self, run: Run) -> Requeued | None:
        status = run.status
        if status.phase is RunPhase.SCHEDULED or status.retry_time:  # This attempt has not begun.
            attempt, time = status.attempt, status.retry_time
        elif time := retry_time(run, self._reason):
            attempt = status.attempt + 1
        else:
            return None
        return Requeued(
            reason=self._reason, message=self._message, attempt=attempt, retry_time=time
        )

    async def lost(self, run: Run) -> Lost:
        return Lost(reason=self._reason, message=self._message)
