"""Takes the Runs that are assigned to this Pod through their lives."""

from warmrun.common.endpoints import Endpoints
from warmrun.common.retries import retry_time, seconds_until
from warmrun.contracts.runtime_server import Isolator, Registration
from warmrun.runtimed.attempt import Attempt, Services
from warmrun.runtimed.attempts import Attempts
from warmrun.runtimed.eviction import Eviction
from warmrun.runtimed.failure import Failure
from warmrun.runtimed.function_attempt import FunctionAttempt
from warmrun.runtimed.lifetime import lifetime_left, lifetime_over
from warmrun.runtimed.task_attempt import TaskAttempt
from warmrun.store.informer import Key
from warmrun.store.kinds import POD
from warmrun.store.pods import RuntimePod
from warmrun.store.runs import Runs, RunsReconciler, isolation_of, key
from warmrun.store.workqueue import WorkQueue
from warmrun_api import limits
from warmrun_api.machines import run_events as events
from warmrun_api.machines.run import HOLDING_CAPACITY, TERMINAL
from warmrun_api.machines.run_reconcilers import OwnerBase
from warmrun_api.models import Run, RunPhase, RunReason
from warmrun_api.names import CLEANUP_FINALIZER, RETIRED_ANNOTATION, RUNS_RESOURCE

_TIME_LIMITS = (RunReason.TIMEOUT, RunReason.IDLE_TIMEOUT)
_READY = "Takes calls"


class Owner(RunsReconciler, OwnerBase):
    def __init__(
        self, runs: Runs, pod: RuntimePod, services: Services, endpoints: Endpoints
    ) -> None:
        super().__init__(runs)
        self._pod, self._endpoints, self._store = pod, endpoints, services.store
        self._eviction: Eviction | None = None
        self._given_to = ""
        # A Run that drains keeps its slot for minutes, and must not hold up the others.
        self.queue = WorkQueue(self._reconcile, concurrency=2 * pod.capacity[RUNS_RESOURCE] + 16)
        self.attempts = Attempts(services, pod.capacity, self.queue.add)
        runs.subscribe(self._run_changed)

    def is_mine(self, run: Run) -> bool:
        return run.status.assigned_pod_uid == self._pod.uid

    def inherit(self) -> None:
        """Picks up what an earlier process on this Pod had begun."""
        for run in self.runs.items.values():
            if self.is_mine(run) and run.status.phase in (RunPhase.RUNNING, RunPhase.READY):
                self.attempts.hold(run)
                if not run.status.retry_time:
                    self.attempts.begin(run, inherited=True)

    def is_restoring(self, run: Run) -> bool:
        """Whether a Run that has been Ready is on its first try to be so again."""
        attempt = self._attempt(run)
        if not run.status.endpoint or not isinstance(attempt, FunctionAttempt):
            return False
        ready = run.status.phase is RunPhase.READY and attempt.registration
        return not (ready or attempt.failure or attempt.reload_error)

    def leave(self, eviction: Eviction) -> None:
        """Takes no new Run, and lets go of each as soon as the eviction allows."""
        self._eviction, self.attempts.evicted = eviction, True
        for run_key in self.attempts.uids:
            self.queue.add(run_key)

    async def cancelled(self, run: Run) -> events.Cancelled | None:
        if not run.spec.cancel_requested:
            return None
        await self.attempts.clean(run.metadata.uid, limits.DRAIN_SECONDS)
        return events.Cancelled(message="Cancelled on request")

    async def declined(self, run: Run) -> events.Declined | None:
        # The scheduler checks this too, but a leader that was paused may act on stale data.
        if self._pod.single_use and not await self._was_given_to(run):
            return events.Declined(message=f"Pod {self._pod.name} is for one other Run")
        if self.attempts.has_room_for(run):
            return None
        return events.Declined(message=f"Pod {self._pod.name} is full")

    async def claimed(self, run: Run) -> events.Claimed | None:
        self.attempts.hold(run)
        if CLEANUP_FINALIZER not in run.metadata.finalizers:
            await self.runs.add_finalizer(run)  # This write triggers the next reconcile.
            return None
        return events.Claimed(attempt=run.status.attempt, message=f"Claimed by {self._pod.name}")

    async def succeeded(self, run: Run) -> events.Succeeded | None:
        attempt = self._attempt(run)
        if not isinstance(attempt, TaskAttempt) or attempt.outputs is None:
            return None
        return events.Succeeded(exit_code=0, outputs=attempt.outputs, message="The task succeeded")

    async def expired(self, run: Run) -> events.Expired | None:
        failure, left = self._failure(run), lifetime_left(run)
        if left is not None and left > 0:
            self.queue.add_after(key(run), left)
        elif left is not None and not self._result_comes_first(run, late=-left):
            failure = lifetime_over(run)
        if failure is None or failure.reason not in _TIME_LIMITS:
            return None
        await self.attempts.clean(run.metadata.uid, limits.DRAIN_SECONDS)
        return events.Expired(reason=failure.reason, message=failure.message)

    async def registered(self, run: Run) -> events.Registered | None:
        if (registration := self._registration(run)) is None:
            return None
        configured = await self.reconfigured(run)
        applied = configured is not None and configured.pool_error == run.status.pool_error
        return events.Registered(
            endpoint=self._endpoints.of_run(run),
            tools_json=registration.tools_json or None,
            isolation=self._isolator if isolation_of(run) else None,
            concurrency=registration.concurrency or None,
            observed_generation=run.metadata.generation if applied else None,
            message=_READY,
        )

    async def backed_off(self, run: Run) -> events.BackedOff | None:
        if not (failure := self._failure(run)) or not (time := retry_time(run, failure.reason)):
            return None
        await self.attempts.stop(run.metadata.uid)
        return events.BackedOff(
            reason=failure.reason,
            message=failure.message,
            attempt=run.status.attempt + 1,
            retry_time=time,
        )

    async def failed(self, run: Run) -> events.Failed | None:
        if not (failure := self._failure(run)):
            return None
        return events.Failed(
            reason=failure.reason, message=failure.message, exit_code=failure.exit_code
        )

    async def retried(self, run: Run) -> events.Retried | None:
        if run.status.retry_time is None:
            return None
        if (wait := seconds_until(run.status.retry_time)) > 0:
            self.queue.add_after(key(run), wait)
            return None
        await self.attempts.stop(run.metadata.uid)
        return events.Retried(message=f"Attempt {run.status.attempt} has begun")

    async def registration_lost(self, run: Run) -> events.RegistrationLost | None:
        if self._is_registered(run):
            return None
        return events.RegistrationLost(message="Loading the handler again after a restart")

    async def reconfigured(self, run: Run) -> events.Reconfigured | None:
        attempt = self._attempt(run)
        if not isinstance(attempt, FunctionAttempt) or attempt.pool != run.spec.pool:
            return None
        return events.Reconfigured(
            observed_generation=run.metadata.generation,
            pool_error=attempt.pool_error,
            concurrency=(attempt.registration and attempt.registration.concurrency) or None,
            message=attempt.pool_error or _READY,
        )

    async def reload_failed(self, run: Run) -> events.ReloadFailed | None:
        attempt = self._attempt(run)
        if not isinstance(attempt, FunctionAttempt) or not (error := attempt.reload_error):
            return None
        if attempt.progress:  # The next try has news of its own.
            return None
        message = f"The handler could not be loaded again, and will be retried: {error.message}"
        return events.ReloadFailed(reason=error.reason, message=message)

    async def progressed(self, run: Run) -> events.Progressed | None:
        attempt = self._attempt(run)
        return events.Progressed(message=attempt.progress) if attempt and attempt.progress else None

    @property
    def _isolator(self) -> Isolator:
        return Isolator.POD if self._pod.single_use else Isolator.BUBBLEWRAP

    async def _was_given_to(self, run: Run) -> bool:
        """Asks the API server itself, since our watch of Pods may be behind that of Runs."""
        if not self._given_to:  # A Pod is given for good.
            pod = RuntimePod.parse(await self._store.get(POD, self._pod.namespace, self._pod.name))
            self._given_to = pod.used_by if pod else ""
        return self._given_to == run.metadata.uid

    def _run_changed(self, old: Run | None, new: Run | None) -> None:
        if old and self.is_mine(old):
            # The scheduler sees this change too, and counts the capacity as free from now on.
            if not (new and self.is_mine(new) and new.status.phase in HOLDING_CAPACITY):
                self.attempts.free_capacity(old.metadata.uid)
            self.queue.add(key(old))
        elif new and self.is_mine(new):
            self.queue.add(key(new))

    async def _reconcile(self, run_key: Key) -> None:
        run = self.runs.items.get(run_key)
        mine = run if run and self.is_mine(run) else None
        if self.attempts.uids.get(run_key) not in (None, mine.metadata.uid if mine else None):
            await self.attempts.release(run_key)
            self.queue.add(run_key)
        elif mine and self._must_let_go(mine):
            stays = self._stays_for_spawned_calls(mine)
            await self._report_expiry(mine)
            if not stays:
                drain_seconds = min(self._grace_left(), limits.LONGEST_DRAIN_SECONDS)
                await self.attempts.release(run_key, drain_seconds)
                await self.runs.remove_finalizer(mine)
        elif mine:
            if mine.status.phase is not RunPhase.SCHEDULED and not mine.status.retry_time:
                self.attempts.begin(mine)
            await self.step(mine)

    def _result_comes_first(self, run: Run, late: float) -> bool:
        """Whether a Run that is past its timeout has a final result, or may soon show one."""
        if failure := self._failure(run):
            return retry_time(run, failure.reason) is None
        attempt = self._attempt(run)
        if isinstance(attempt, TaskAttempt) and (wait := attempt.result_wait_left(late)) > 0:
            self.queue.add_after(key(run), wait)
            return True
        return False

    def _must_let_go(self, run: Run) -> bool:
        if run.metadata.deletion_timestamp or run.status.phase in TERMINAL:
            return True
        if self._eviction is None:
            return False
        is_task = isinstance(self._attempt(run), TaskAttempt)
        if left := self._eviction.grace_left if is_task else self._eviction.serves_for(run):
            self.queue.add_after(key(run), left)
        return not left

    async def _report_expiry(self, run: Run) -> None:
        eviction, attempt = self._eviction, self._attempt(run)
        if eviction is None or run.status.phase in TERMINAL:
            return
        if eviction.awaits_successor(run) and not run.metadata.deletion_timestamp:
            await eviction.report_expiry(run, "a successor of its Run was Ready")
        if isinstance(attempt, FunctionAttempt) and attempt.retiring and not eviction.grace_left:
            await eviction.report_expiry(run, "its spawned calls had ended")

    def _stays_for_spawned_calls(self, run: Run) -> bool:
        """Whether the Run stays until its spawned calls end, as in a rollout or an eviction."""
        attempt, meta = self._attempt(run), run.metadata
        deleted = meta.deletion_timestamp and RETIRED_ANNOTATION not in meta.annotations
        cut_short = deleted or run.spec.cancel_requested or run.status.phase in TERMINAL
        if cut_short or not isinstance(attempt, FunctionAttempt) or not self._grace_left():
            return False
        attempt.retire()
        if self._eviction and not attempt.retired:
            self.queue.add_after(key(run), self._grace_left())
        return not attempt.retired

    def _grace_left(self) -> float:
        return self._eviction.grace_left if self._eviction else limits.LONGEST_DRAIN_SECONDS

    def _attempt(self, run: Run) -> Attempt | None:
        attempt = self.attempts.by_uid.get(run.metadata.uid)
        return attempt if attempt and attempt.number == run.status.attempt else None

    def _failure(self, run: Run) -> Failure | None:
        attempt = self._attempt(run)
        return attempt.failure if attempt else None

    def _is_registered(self, run: Run) -> bool:
        return self._registration(run) is not None

    def _registration(self, run: Run) -> Registration | None:
        attempt = self._attempt(run)
        return attempt.registration if isinstance(attempt, FunctionAttempt) else None
