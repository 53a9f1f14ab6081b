"""Make before break: a Run whose Pod is going serves until a copy of it is Ready. No I/O.

A rollout sees one Run of each such pair, so a move is never taken for an update or a failure.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Self

from warmrun_api.machines.run import TERMINAL
from warmrun_api.models import Run, RunPhase
from warmrun_api.names import REPLACES_ANNOTATION


def predecessor_uid(run: Run) -> str | None:
    return run.metadata.annotations.get(REPLACES_ANNOTATION)


@dataclass(frozen=True)
class Handovers:
    # The Runs that a rollout should see: all but the successors that have yet to take over.
    in_force: list[Run] = field(default_factory=list)
    # The UIDs of those among them whose successors are Ready.
    replaced: set[str] = field(default_factory=set)
    # The Runs that need a successor, each with the last one that failed.
    to_succeed: list[tuple[Run, Run | None]] = field(default_factory=list)
    # Successors that are of no more use.
    to_delete: list[Run] = field(default_factory=list)

    @classmethod
    def plan(
        cls, runs: list[Run], *, is_going: Callable[[Run], bool], is_leaving: Callable[[Run], bool]
    ) -> Self:
        """A Run that is going serves no more. One that is leaving does, until it is replaced."""
        plan = cls()
        live = {r.metadata.uid for r in runs if r.status.phase not in TERMINAL and not is_going(r)}
        standbys: defaultdict[str, list[Run]] = defaultdict(list)
        for run in runs:
            predecessor = predecessor_uid(run) or ""
            if predecessor not in live:
                plan.in_force.append(run)
            elif run.status.phase is RunPhase.READY and run.metadata.uid in live:
                plan.in_force.append(run)
                plan.replaced.add(predecessor)
            else:
                standbys[predecessor].append(run)

        for run in plan.in_force:
            uid, kept = run.metadata.uid, []
            if uid in live and uid not in plan.replaced and is_leaving(run):
                failed = [each for each in standbys[uid] if each.status.phase in TERMINAL]
                failure = max(failed, key=lambda r: str(r.status.completion_time), default=None)
                viable = (r for r in standbys[uid] if r.metadata.uid in live and not is_leaving(r))
                successor = next(viable, None)
                kept = [successor, failure]
                if successor is None:
                    plan.to_succeed.append((run, failure))
            plan.to_delete.extend(each for each in standbys[uid] if each not in kept)
        return plan
