"""Gives each pending Run a Pod with room. It wakes when a Run or a Pod changes."""

from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass

from warmrun.common.capacity import Amounts, Ledger, fits, requests_of, version_of
from warmrun.common.retries import seconds_until
from warmrun.contracts.features import describe, needed_by_run
from warmrun.control.functions.handovers import predecessor_uid
from warmrun.control.index import RunIndex
from warmrun.control.pods import Pods, RuntimeKey
from warmrun.formats.quantities import describe_bytes
from warmrun.store.pods import RuntimePod
from warmrun.store.runs import Runs, RunsReconciler, isolation_of, key
from warmrun.store.workqueue import WorkQueue
from warmrun_api.errors import Conflict, NotFound
from warmrun_api.features import Feature
from warmrun_api.machines.run import HOLDING_CAPACITY
from warmrun_api.machines.run_events import Assigned, Unschedulable, Withdrawn
from warmrun_api.machines.run_reconcilers import SchedulerBase
from warmrun_api.models import PodRole, Run, RunPhase, RunReason
from warmrun_api.names import FUNCTION_LABEL, MEMORY_RESOURCE, REVISION_LABEL, RUNS_RESOURCE


@dataclass(frozen=True)
class Outlook:
    """What a Runtime's next Pod will offer, and for which Runs it is coming or would be made."""

    capacity: Amounts
    for_any_run: bool
    for_updates: bool


class Scheduler(RunsReconciler, SchedulerBase):
    """Without `more_pods`, nobody can add a Pod, so an update may overdraw any resource."""

    def __init__(self, runs: Runs, pods: Pods, *, more_pods: bool = False) -> None:
        super().__init__(runs)
        self._pods, self._more_pods = pods, more_pods
        self._outlooks: dict[RuntimeKey, Outlook] = {}
        self._placed = RunIndex(runs, lambda run: _function(run) if _pod_held(run) else None)
        self._ledgers: defaultdict[str, Ledger] = defaultdict(Ledger)
        self._pending = RunIndex(runs, _pending_runtime)
        self._replicas = RunIndex(runs, _revision)
        # One Runtime's Runs are placed one by one, so each sees what the last one took.
        self.queue = WorkQueue(self._schedule)
        runs.subscribe(self._account)
        pods.subscribe(lambda pod: self.queue.add((pod.namespace, pod.runtime)))

    def expect(self, runtime: RuntimeKey, outlook: Outlook | None) -> None:
        """Notes the Pod that is on its way. Runs that wait for it are not marked unschedulable."""
        if outlook != self._outlooks.pop(runtime, None):
            self.queue.add(runtime)
        if outlook:
            self._outlooks[runtime] = outlook

    async def withdrawn(self, run: Run) -> Withdrawn | None:
        return (
            Withdrawn(message="Cancelled before it had a Pod")
            if run.spec.cancel_requested
            else None
        )

    async def assigned(self, run: Run) -> Assigned | None:
        if self._is_backing_off(run):
            return None
        capable = self._capable(run)
        roomy = [pod for pod in capable if not self._lacking(run, pod)]
        if not roomy and self._is_update(run):
            roomy = [pod for pod in capable if self._takes_update(run, pod)]
        if not roomy:
            return None
        roomy = [pod for pod in roomy if pod.role != PodRole.OUTDATED] or roomy
        siblings = self._siblings(run)
        on_node, on_pod = Counter(pod.node for pod in siblings), Counter(p.uid for p in siblings)
        pod = min(roomy, key=lambda p: (on_node[p.node], on_pod[p.uid], self._load(p), p.name))
        if pod.single_use and not await self._pods.give(pod, run):
            return None  # That Pod's next change triggers another try.
        return Assigned(
            assigned_pod=pod.name, assigned_pod_uid=pod.uid, message=f"Assigned to Pod {pod.name}"
        )

    async def unschedulable(self, run: Run) -> Unschedulable | None:
        if self._is_backing_off(run):
            return None
        if self._has_room_coming(run):
            return None
        namespace, runtime = _runtime(run)
        if pods := self._capable(run):
            lacking = sorted({name for pod in pods for name in self._lacking(run, pod)})
            if not lacking:
                return None  # A single-use Pod went just as we chose it.
            reason = RunReason.NO_CAPACITY
            message = f"No Pod of Runtime {runtime} has enough `{'`, `'.join(lacking)}` free"
            if MEMORY_RESOURCE in lacking:
                message += self._about_memory(run, pods)
        elif isolation_of(run) and not any(pod.single_use for pod in self._open_to(run)):
            reason = RunReason.NO_POD
            message = f"Waiting for a single-use Pod of Runtime {runtime} in namespace {namespace}"
        elif pods := self._open_to(run):
            missing = min((needed_by_run(run.spec) - pod.features for pod in pods), key=len)
            reason = RunReason.NO_POD
            message = f"No Pod of Runtime {runtime} has {describe(missing)}. Upgrade its image"
        else:
            reason = RunReason.NO_POD
            message = (
                f"Runtime {runtime} has no ready Pod in namespace {namespace}, or does not exist"
            )
        return (
            Unschedulable(reason=reason, message=message) if message != run.status.message else None
        )

    async def _schedule(self, runtime: RuntimeKey) -> None:
        for waiting in sorted(self._pending[runtime], key=self._turn):
            run = self.runs.items.get(key(waiting))
            if run and _pending_runtime(run) == runtime:
                # A Run that has changed comes back through the watch.
                with suppress(Conflict, NotFound):
                    await self.step(run)

    def _turn(self, run: Run) -> tuple[bool, float]:
        """A Run that replaces another goes first, since the room was made for it."""
        return not self._replaces(run), _age_order(run)

    def _replaces(self, run: Run) -> bool:
        return bool(predecessor_uid(run)) or self._is_update(run)

    def _is_update(self, run: Run) -> bool:
        owner = _function(run)
        placed = self._placed[owner] if owner else []
        return any(version_of(each) != version_of(run) for each in placed)

    def _takes_update(self, run: Run, pod: RuntimePod) -> bool:
        """Whether an update may share capacity with the Run that it replaces.

        Overcommitted memory could kill the Pod, so memory is shared only if no Pod can be added.
        """
        shared = {RUNS_RESOURCE} if self._more_pods else pod.capacity
        agrees = Feature.UPDATE_IN_PLACE in pod.features
        return agrees and self._ledger(pod).takes_update(run, pod.capacity, shared)

    def _has_room_coming(self, run: Run) -> bool:
        outlook = self._outlooks.get(_runtime(run))
        if outlook is None or isolation_of(run) or not fits(requests_of(run), outlook.capacity):
            return False
        if self._open_to(run) and not self._capable(run):
            return False
        return outlook.for_any_run or (outlook.for_updates and self._is_update(run))

    def _is_backing_off(self, run: Run) -> bool:
        wait = seconds_until(run.status.retry_time) if run.status.retry_time else 0
        if wait > 0:
            self.queue.add_after(_runtime(run), wait)
        return wait > 0

    def _siblings(self, run: Run) -> list[RuntimePod]:
        """The Pod of each other replica of the Run's revision, unless that Pod is going."""
        replicas = self._replicas[revision] if (revision := _revision(run)) else []
        pods = (self._pods.holding(replica) for replica in replicas if _pod_held(replica))
        return [pod for pod in pods if pod and not pod.deleting and pod.role != PodRole.EMPTYING]

    def _capable(self, run: Run) -> list[RuntimePod]:
        """An older Pod would ignore the fields that it does not know."""
        needs = needed_by_run(run.spec)
        return [pod for pod in self._open_to(run) if needs <= pod.features]

    def _open_to(self, run: Run) -> list[RuntimePod]:
        """A single-use Pod takes one isolated Run, and a Run that was given one takes no other."""
        pods = self._pods.schedulable(_runtime(run))
        if not isolation_of(run):
            shared = [pod for pod in pods if not pod.single_use]
            return [pod for pod in shared if pod.role != PodRole.RESERVED or self._replaces(run)]
        given = [pod for pod in pods if pod.used_by == run.metadata.uid]
        return given or [pod for pod in pods if not pod.used_by]

    def _lacking(self, run: Run, pod: RuntimePod) -> list[str]:
        return self._ledger(pod).lacking(requests_of(run), pod.capacity)

    def _about_memory(self, run: Run, pods: list[RuntimePod]) -> str:
        wanted = requests_of(run)[MEMORY_RESOURCE]
        offered = max(pod.capacity.get(MEMORY_RESOURCE, 0) for pod in pods)
        words = f". The Run asks for {describe_bytes(wanted)}, and "
        if not offered:
            return f"{words}the Runtime's spec.capacity offers no memory"
        return f"{words}a Pod offers {describe_bytes(offered)} to all its Runs"

    def _load(self, pod: RuntimePod) -> float:
        return self._ledger(pod).used[RUNS_RESOURCE] / pod.capacity[RUNS_RESOURCE]

    def _ledger(self, pod: RuntimePod) -> Ledger:
        return self._ledgers.get(pod.uid) or Ledger()

    def _account(self, old: Run | None, new: Run | None) -> None:
        before, after = _pod_held(old), _pod_held(new)
        if old and before and before != after:
            self._ledgers[before].give_back(old.metadata.uid)
            if not self._ledgers[before]:
                del self._ledgers[before]
            self.queue.add(_runtime(old))
        if new and after:
            self._ledgers[after].take(new)
        if new and _pending_runtime(new):
            self.queue.add(_runtime(new))


def _runtime(run: Run) -> RuntimeKey:
    return run.metadata.namespace, run.spec.runtime


def _pending_runtime(run: Run) -> RuntimeKey | None:
    pending = run.status.phase is RunPhase.PENDING and not run.metadata.deletion_timestamp
    return _runtime(run) if pending else None


def _pod_held(run: Run | None) -> str | None:
    return run.status.assigned_pod_uid if run and run.status.phase in HOLDING_CAPACITY else None


def _function(run: Run) -> tuple[str, str, str] | None:
    name = run.metadata.labels.get(FUNCTION_LABEL)
    return (*_runtime(run), name) if name else None


def _revision(run: Run) -> tuple[str, ...] | None:
    """What the replicas of one Function's revision have in common."""
    labels = run.metadata.labels
    if FUNCTION_LABEL not in labels or run.metadata.deletion_timestamp:
        return None
    return run.metadata.namespace, labels[FUNCTION_LABEL], labels.get(REVISION_LABEL, "")


def _age_order(run: Run) -> float:
    created = run.metadata.creation_timestamp
    return created.timestamp() if created else 0
