"""Which Pods a Runtime should make, empty and delete. No I/O.

A Pod that is to go first gets the role `Emptying`. Its Functions then start successors elsewhere,
and retire their Runs once those are Ready. The Pod is deleted only after that.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from math import ceil

from warmrun.control.runtimes.census import Census, Member
from warmrun.control.runtimes.sizing import pack
from warmrun.store.pods import RuntimePod
from warmrun.store.runs import isolation_of
from warmrun_api.limits import ROLL_SURGE_PERCENT
from warmrun_api.machines.run import TERMINAL
from warmrun_api.models import PodRole, Run, RunPhase, SingleUsePods


@dataclass(frozen=True)
class Plan:
    # How many Pods to make, and the role that they begin with.
    create: int = 0
    first_role: PodRole | None = None
    # The Pods whose role changes, in the order in which it should.
    roles: list[tuple[RuntimePod, PodRole | None]] = field(default_factory=list)
    delete: list[RuntimePod] = field(default_factory=list)
    # Whether the new Pods are only spares, for which no Run waits.
    spares: bool = False


def plan(census: Census, size: int) -> Plan:
    """The next step towards `size` Pods of the current template, and no others."""
    current = sorted(census.current, key=lambda member: member.dispensability)
    outdated = sorted(census.outdated, key=lambda m: (not m.emptying, m.dispensability))
    surplus = [member for member in current[: max(len(current) - size, 0)] if not member.pinned]
    kept = current[len(surplus) :]
    replaced = outdated[: _turns(outdated, kept, size)]
    going, waiting = [*surplus, *replaced], outdated[len(replaced) :]

    # Pending Runs would otherwise take the room that was made for those that have to move.
    reserving = any(not census.successors(run) for member in going for run in member.movable)
    roles: list[tuple[Member, PodRole | None]] = [(m, PodRole.EMPTYING) for m in going]
    roles += [(member, PodRole.OUTDATED) for member in waiting]
    for member in kept:
        stays = member.pod.role == PodRole.RESERVED and (reserving or not member.pod.ready)
        roles.append((member, PodRole.RESERVED if stays and outdated else None))

    # A Pod whose Functions cannot move counts against the surge, and so stops the roll.
    at_work = len(kept) + len(waiting) + sum(bool(member.movable) for member in replaced)
    surge = ceil(size * ROLL_SURGE_PERCENT / 100)
    allowed = max(size + surge - at_work, int(_lacks_room(census, replaced, kept)))
    return Plan(
        create=max(min(size - len(kept), allowed), 0),
        first_role=PodRole.RESERVED if outdated else None,
        roles=[(member.pod, role) for member, role in roles if member.pod.role != role],
        delete=[member.pod for member in going if _is_emptied(member)],
    )


def plan_single_use(
    pods: Iterable[RuntimePod], runs: Iterable[Run], template: str, bounds: SingleUsePods
) -> Plan:
    """Keeps an unused Pod for each isolated Run that waits, and `warmPods` more."""
    pods = [pod for pod in pods if pod.single_use and not (pod.deleting or pod.ended)]
    live = {
        run.metadata.uid: run
        for run in runs
        if isolation_of(run) and run.status.phase not in TERMINAL
    }
    in_use = [pod for pod in pods if pod.used_by in live]
    given = {pod.used_by for pod in in_use}
    waiting = sum(run.status.phase is RunPhase.PENDING for u, run in live.items() if u not in given)
    wanted = max(min(bounds.warm_pods + waiting, bounds.max_pods - len(in_use)), 0)
    unused = [pod for pod in pods if not pod.used_by and pod.template == template]
    unused = sorted(unused, key=lambda pod: (not pod.ready, str(pod.created)))[:wanted]
    kept = {pod.uid for pod in (*in_use, *unused)}
    return Plan(
        create=wanted - len(unused),
        delete=[pod for pod in pods if pod.uid not in kept],
        spares=waiting <= len(unused) < wanted,
    )


def _turns(outdated: list[Member], kept: list[Member], size: int) -> int:
    """How many old Pods may be emptied: one for each new Pod that is ready to take its Runs.

    A probe that fails once does not call that off, or its successors would load all over again.
    """
    ready = sum(member.pod.ready for member in kept)
    alive = sum(bool(m.pod.ready or (m.pod.heartbeat and not m.pod.trouble)) for m in kept)
    begun = sum(member.emptying for member in outdated)
    spare = len(outdated) - size
    return max(spare + ready, min(spare + alive, begun), 0)


def _lacks_room(census: Census, replaced: list[Member], kept: list[Member]) -> bool:
    """Whether only one more Pod lets the roll go on, as when old Pods outnumber the new ones."""
    moving = census.to_place(run for member in replaced for run in member.movable)
    rooms = [member.free for member in kept]
    return all(member.pod.ready for member in kept) and not pack(rooms, moving)


def _is_emptied(member: Member) -> bool:
    """Whether the Pod can be deleted.

    Until it has the role `Emptying`, it may still be given a Run.
    """
    finishing = member.finishing and not member.pod.trouble  # A broken Pod finishes nothing.
    return member.emptying and not member.movable and not finishing
