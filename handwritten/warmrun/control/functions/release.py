"""A Function's rollouts, of which a canary makes two, and the status that they give. No I/O."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Self

from warmrun.control.functions.revisions import run_revision
from warmrun.control.functions.rollout import Progress, Rollout, is_ready
from warmrun_api import names
from warmrun_api.conditions import with_condition
from warmrun_api.models import (
    CanaryStatus,
    Condition,
    Function,
    FunctionReason,
    FunctionRun,
    FunctionStatus,
    Run,
)


def stable_revision(function: Function, revision: str) -> str | None:
    """The revision that `revision` is a canary of, if it is one."""
    ready = function.status.ready_revision
    return ready if function.spec.canary and ready not in ("", revision) else None


@dataclass(frozen=True)
class Release:
    function: Function
    # Of the current revision, and of the one that it is a canary of.
    latest: Rollout
    stable: Rollout | None = None
    # Why the canary was withdrawn, if it was.
    withdrawn: str = ""

    @classmethod
    def plan(
        cls,
        function: Function,
        runs: list[Run],
        *,
        revision: str,
        replicas: int,
        verdict: str,
        is_going: Callable[[Run], bool],
        is_outdated: Callable[[Run], bool],
    ) -> Self:
        """`verdict` is why the current canary must be withdrawn, or empty if it may stay."""
        plan = partial(Rollout.plan, function, is_going=is_going, is_outdated=is_outdated)
        stable, canary = stable_revision(function, revision), function.spec.canary
        if not (stable and canary):
            return cls(function, plan(runs, revision=revision, replicas=replicas))
        trial = function.status.canary if function.status.revision == revision else None
        withdrawn = (trial.withdrawn or verdict) if trial else ""
        canaries = 0 if withdrawn else math.ceil(replicas * canary.percent / 100)
        own = [run for run in runs if run_revision(run) == revision]
        others = [run for run in runs if run_revision(run) != revision]
        return cls(
            function,
            plan(own, revision=revision, replicas=canaries),
            plan(others, revision=stable, replicas=replicas),
            withdrawn,
        )

    @property
    def rollouts(self) -> list[Rollout]:
        return [self.stable, self.latest] if self.stable else [self.latest]

    def status(self, refusal: str) -> FunctionStatus:
        """All but its URLs. `refusal` says why the store would not take a new Run, if so."""
        function, latest = self.function, self.latest
        live = [run for rollout in self.rollouts for run in rollout.live]
        failures = [rollout.failure for rollout in self.rollouts if rollout.failure]
        working = None if self.stable else next(filter(is_ready, latest.current), None)
        progress = (
            Progress(FunctionReason.UNSCHEDULABLE, refusal, stalled=True)
            if refusal
            else self._progress()
        )
        return FunctionStatus(
            observed_generation=function.metadata.generation,
            revision=latest.revision,
            ready_revision=latest.revision if working else function.status.ready_revision,
            canary=self._canary_status(),
            tools_json=(working or function).status.tools_json,
            replicas=len(live),
            ready_replicas=sum(map(is_ready, live)),
            selector=f"{names.FUNCTION_LABEL}={function.metadata.name}",
            runs=[_entry(run) for run in (*live, *failures)],
            conditions=self._conditions(progress),
        )

    def _progress(self) -> Progress:
        progress = self.latest.progress()
        if self.withdrawn:
            message = f"Revision {self.latest.revision} was withdrawn: {self.withdrawn}"
            return Progress(FunctionReason.CANARY_WITHDRAWN, message, stalled=True)
        if not self.stable or progress.reason is not FunctionReason.ROLLED_OUT:
            return progress
        if (beside := self.stable.progress()).reason is not FunctionReason.ROLLED_OUT:
            return beside
        assert self.function.spec.canary
        return Progress(
            FunctionReason.CANARY,
            f"Revision {self.latest.revision} takes {self.function.spec.canary.percent}% of the "
            f"calls, and {self.stable.revision} the rest",
        )

    def _canary_status(self) -> CanaryStatus | None:
        if not (self.stable and (canary := self.function.spec.canary)):
            return None
        serves = any(map(is_ready, self.latest.live))
        return CanaryStatus(
            percent=canary.percent if serves else 0, withdrawn=self.withdrawn or None
        )

    def _conditions(self, progress: Progress) -> list[Condition]:
        """`Reconciling` and `Stalled` mean what kstatus takes them to, which Flux goes by."""
        reason, message, stalled = progress
        main = self.stable or self.latest
        if ready := any(map(is_ready, main.live)):
            readiness = (FunctionReason.SERVING, "")
        elif main.replicas:
            readiness = (reason, message)
        else:
            readiness = (FunctionReason.SCALED_TO_ZERO, "")
        updated = reason is FunctionReason.ROLLED_OUT
        reconciling = not (updated or stalled or reason is FunctionReason.CANARY)
        conditions = with_condition(self.function.status.conditions, "Ready", ready, *readiness)
        conditions = with_condition(conditions, "Updated", updated, reason, message)
        for name, holds in (("Reconciling", reconciling), ("Stalled", stalled)):
            conditions = with_condition(conditions, name, holds, reason, message)
        return conditions


def _entry(run: Run) -> FunctionRun:
    return FunctionRun(
        name=run.metadata.name,
        uid=run.metadata.uid,
        revision=run_revision(run),
        phase=run.status.phase,
        serving=is_ready(run),
    )
