"""A Runtime's Pods and Runs at one moment, as its planner and its scaler need them. No I/O."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from warmrun.common.capacity import Amounts, Ledger, Version, requests_of, version_of
from warmrun.control.functions.handovers import predecessor_uid
from warmrun.store.pods import RuntimePod
from warmrun.store.runs import isolation_of, owning_function
from warmrun_api import names
from warmrun_api.features import Feature
from warmrun_api.machines.run import HOLDING_CAPACITY, TERMINAL
from warmrun_api.models import PodRole, Run, RunPhase


@dataclass
class Member:
    """One of the Pods that `replicas` counts."""

    pod: RuntimePod
    outdated: bool
    ledger: Ledger = field(default_factory=Ledger)
    # Functions' Runs that have to move before the Pod can go.
    movable: list[Run] = field(default_factory=list)
    # Whether it has a Run that its Function has retired, and that is finishing its calls.
    finishing: bool = False
    # Whether it has a task, a sandbox or another Run of the user's own. Those cannot move.
    pinned: bool = False

    @property
    def name(self) -> str:
        return self.pod.name

    @property
    def emptying(self) -> bool:
        return self.pod.role == PodRole.EMPTYING

    @property
    def free(self) -> Counter[str]:
        return Counter(self.pod.capacity) - self.ledger.used

    @property
    def dispensability(self) -> tuple[bool, bool, bool, int, str]:
        """A sort key that puts the best Pod to remove first.

        One that is being emptied stays first.
        """
        load = self.ledger.used[names.RUNS_RESOURCE]
        return self.pinned, not self.emptying, self.pod.ready, load, self.name

    def take(self, run: Run) -> None:
        self.ledger.take(run)
        if not owning_function(run):
            self.pinned = True
        elif run.metadata.deletion_timestamp:
            self.finishing = True
        else:
            self.movable.append(run)


class Census:
    """`template` is the digest of the Runtime's current Pod template."""

    def __init__(self, pods: Iterable[RuntimePod], runs: Iterable[Run], template: str) -> None:
        by_uid = {
            pod.uid: Member(pod, outdated=pod.template != template)
            for pod in pods
            if not (pod.deleting or pod.ended or pod.single_use)
        }
        self.members = sorted(by_uid.values(), key=lambda member: member.name)
        self._successors: defaultdict[str, list[Run]] = defaultdict(list)
        self._pending: list[Run] = []
        self._evicted: list[Run] = []
        self._versions: defaultdict[str, set[Version | None]] = defaultdict(set)
        for run in runs:
            if not isolation_of(run):
                self._count(run, by_uid.get(run.status.assigned_pod_uid or ""))
        # A successor's need is counted as that of the Run that it replaces, while that one lives.
        placed = [*self._evicted, *(run for member in self.members for run in member.movable)]
        uids = {run.metadata.uid for run in placed}
        self._pending = [run for run in self._pending if predecessor_uid(run) not in uids]

    @property
    def current(self) -> list[Member]:
        return [member for member in self.members if not member.outdated]

    @property
    def outdated(self) -> list[Member]:
        return [member for member in self.members if member.outdated]

    @property
    def has_two_revisions(self) -> bool:
        """Whether some Function has Runs of two revisions on the Pods."""
        return any(len(versions) > 1 for versions in self._versions.values())

    @property
    def updating(self) -> bool:
        """Whether a Function has, or waits to have, Runs of two revisions."""
        return self.has_two_revisions or any(map(self._is_update, self._pending))

    def successors(self, run: Run) -> list[Run]:
        """The Runs that were made to replace this one, those that failed included."""
        return self._successors.get(run.metadata.uid, [])

    def to_place(self, runs: Iterable[Run]) -> list[Amounts]:
        """What these Runs need elsewhere. One whose successor has a Pod needs nothing more."""
        return [
            requests_of(run)
            for run in runs
            if not any(each.status.phase in HOLDING_CAPACITY for each in self.successors(run))
        ]

    def displaced(self) -> list[Amounts]:
        """What the Runs of evicted and outdated Pods need of the current ones."""
        leaving = [run for member in self.outdated for run in member.movable]
        return self.to_place([*self._evicted, *leaving])

    def waiting(self) -> list[Amounts]:
        return [requests_of(run) for run in self._pending if not self._can_borrow(run)]

    def waiting_updates(self) -> list[Amounts]:
        """What the pending Runs need whose Functions hold Runs of another revision."""
        updates = (run for run in self._pending if self._is_update(run))
        return [requests_of(run) for run in updates if not self._can_borrow(run)]

    def _count(self, run: Run, member: Member | None) -> None:
        phase, going = run.status.phase, run.metadata.deletion_timestamp
        predecessor = predecessor_uid(run)
        if predecessor and not going:
            self._successors[predecessor].append(run)
        if phase in TERMINAL:
            return
        if function := phase is not RunPhase.PENDING and owning_function(run):
            self._versions[function.uid].add(version_of(run))
        if member and phase in HOLDING_CAPACITY:
            member.take(run)
        elif function and not going:
            self._evicted.append(run)
        elif phase is RunPhase.PENDING and not going:
            self._pending.append(run)

    def _is_update(self, run: Run) -> bool:
        function = owning_function(run)
        return bool(function and self._versions[function.uid] - {version_of(run)})

    def _can_borrow(self, run: Run) -> bool:
        return self._is_update(run) and any(
            Feature.UPDATE_IN_PLACE in member.pod.features
            and not member.emptying
            and member.ledger.takes_update(run, member.pod.capacity, {names.RUNS_RESOURCE})
            for member in self.members
        )
