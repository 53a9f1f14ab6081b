"""What a Runtime's status and metrics say. No I/O."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from warmrun.common.capacity import Amounts
from warmrun.common.retries import seconds_until
from warmrun.control.runtimes.census import Census, Member
from warmrun.control.runtimes.sizing import Size
from warmrun.store.pods import pod_labels
from warmrun.store.runs import owning_function
from warmrun_api import limits, names
from warmrun_api.conditions import find, with_condition
from warmrun_api.machines.run import TERMINAL
from warmrun_api.models import CapacityTotals, RunPhase, Runtime, RuntimeReason, RuntimeStatus

Verdict = tuple[RuntimeReason, str]

# These need somebody's attention.
STOPPED = (RuntimeReason.ROLL_STOPPED, RuntimeReason.SCALING_STOPPED, RuntimeReason.AT_MAXIMUM)


@dataclass(frozen=True)
class Report:
    """`refusal` says why Kubernetes would not make a Pod, if it would not."""

    runtime: Runtime
    census: Census
    size: Size
    refusal: str = ""

    def status(self) -> RuntimeStatus:
        conditions = self.runtime.status.conditions
        idle = not self.size.wanted and self.runtime.spec.scaling is not None
        readiness, roll, scaling = self._readiness(), self._roll(), self._scaling()
        dark = readiness[0] is RuntimeReason.NO_READY_POD
        stalled = roll[0] is RuntimeReason.ROLL_STOPPED or (dark and bool(self.trouble))
        progress = readiness if dark else roll
        verdicts = (
            ("Ready", readiness, bool(self.ready) or idle),
            ("Updated", roll, not self.census.outdated),
            ("Scaled", scaling, scaling[0] is RuntimeReason.AT_SIZE),
            ("Reconciling", progress, not stalled and (dark or bool(self.census.outdated))),
            ("Stalled", progress, stalled),
        )
        for name, (reason, message), holds in verdicts:
            conditions = with_condition(conditions, name, holds, reason, message)
        labels = map("=".join, pod_labels(self.runtime.metadata.name).items())
        return RuntimeStatus(
            observed_generation=self.runtime.metadata.generation,
            wanted_replicas=self.size.wanted,
            replicas=len(self.census.members),
            ready_replicas=self.ready,
            updated_replicas=len(self.census.current),
            selector=",".join([*labels, f"!{names.SINGLE_USE_LABEL}"]),
            used=totals(self.used),
            free=totals(self.free),
            conditions=conditions,
        )

    @property
    def ready(self) -> int:
        return sum(member.pod.ready for member in self.census.members)

    @property
    def used(self) -> Amounts:
        return self._sum(member.ledger.used for member in self.census.members)

    @property
    def free(self) -> Amounts:
        return self._sum(m.free for m in self.census.members if m.pod.ready and not m.emptying)

    @property
    def waiting(self) -> Amounts:
        return self._sum(self.census.waiting())

    @cached_property
    def trouble(self) -> str:
        """Why a Pod of the current template is not coming up."""
        return self.refusal or next(filter(None, map(_trouble, self.census.current)), "")

    def _sum(self, amounts: Iterable[Amounts]) -> Amounts:
        offered = (name for member in self.census.members for name in member.pod.capacity)
        total = Counter(dict.fromkeys([names.RUNS_RESOURCE, *offered], 0))
        for each in amounts:
            total.update(each)
        return total

    def _readiness(self) -> Verdict:
        if not (self.ready or self.size.wanted):
            return RuntimeReason.SCALED_TO_ZERO, f"{self.size.message}."
        message = f"{self.ready} of {self.size.wanted} Pods are ready. {self.trouble}".strip()
        return RuntimeReason.PODS_READY if self.ready else RuntimeReason.NO_READY_POD, message

    def _roll(self) -> Verdict:
        if not (outdated := self.census.outdated):
            return RuntimeReason.ROLLED_OUT, ""
        if obstacle := self.trouble or next(self._obstacles(outdated), ""):
            return RuntimeReason.ROLL_STOPPED, f"The old Pods go on serving. {obstacle}"
        return RuntimeReason.ROLLING, f"Old Pods left: {len(outdated)}.{_finishing(outdated)}"

    def _scaling(self) -> Verdict:
        current, size = self.census.current, self.size
        ignored = "`scaling` decides, not `replicas`." if self.runtime.spec.scaling else ""
        if size.at_maximum:
            return RuntimeReason.AT_MAXIMUM, f"Its Runs need more Pods than {size.wanted}."
        if self.ready < size.actual:
            if self.trouble:
                return RuntimeReason.SCALING_STOPPED, self.trouble
            return RuntimeReason.SCALING_OUT, f"{self.ready} of {size.actual} Pods are ready."
        if len(current) <= size.wanted:
            return RuntimeReason.AT_SIZE, ignored
        if obstacle := next(self._obstacles(current), ""):
            return RuntimeReason.SCALING_STOPPED, obstacle
        if len(current) > size.actual:
            return RuntimeReason.SCALING_IN, f"A Pod is being emptied.{_finishing(current)}"
        if (pinned := sum(member.pinned for member in current)) > size.wanted:
            why = f"Pods that have a task, a sandbox or another Run that cannot move: {pinned}."
            return RuntimeReason.SCALING_STOPPED, why
        if self.census.updating and len(current) == size.wanted + 1:
            return RuntimeReason.SCALING_IN, "One more Pod stays until an update is over."
        return RuntimeReason.SCALING_STOPPED, "Its Runs do not fit on fewer Pods."

    def _obstacles(self, members: list[Member]) -> Iterator[str]:
        """Why Runs that should have left these Pods have not."""
        for run in (run for member in members if member.emptying for run in member.movable):
            function, successors = owning_function(run), self.census.successors(run)
            if not function or any(each.status.phase is RunPhase.READY for each in successors):
                continue
            for status in (each.status for each in successors):
                if status.phase in TERMINAL:
                    place = f"on Pod {status.assigned_pod}"
                    yield f"Function {function.name} cannot load {place}: {status.message}"
                elif status.phase is RunPhase.PENDING and find(status.conditions, "Scheduled"):
                    yield f"Function {function.name} has nowhere to go: {status.message}"


def totals(amounts: Amounts) -> CapacityTotals:
    others = {name: amounts[name] for name in sorted(amounts) if name != names.RUNS_RESOURCE}
    return CapacityTotals(runs=amounts.get(names.RUNS_RESOURCE, 0), others=others)


def refused(runtime: Runtime, reason: RuntimeReason, message: str) -> RuntimeStatus:
    """The status of a Runtime whose spec cannot be followed."""
    conditions = runtime.status.conditions
    for name in ("Ready", "Updated", "Reconciling", "Stalled"):
        conditions = with_condition(conditions, name, name == "Stalled", reason, message)
    news = {"observed_generation": runtime.metadata.generation, "conditions": conditions}
    return runtime.status.model_copy(update=news)


def _trouble(member: Member) -> str:
    pod = member.pod
    if pod.ready:
        return ""
    if pod.trouble:
        return f"Pod {pod.name}: {pod.trouble}"
    if pod.created and seconds_until(pod.created, plus=limits.POD_START_SECONDS) < 0:
        return f"Pod {pod.name} is not ready. `kubectl describe` shows why."
    return ""


def _finishing(members: list[Member]) -> str:
    waiting = [m.name for m in members if m.emptying and m.finishing and not m.movable]
    return f" Calls are still running on {', '.join(waiting)}." if waiting else ""
