"""Which Runs a Function should have, and what its status says. No I/O."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

from warmrun.control.functions.revisions import revision_of
from warmrun_api import names
from warmrun_api.conditions import find, with_condition
from warmrun_api.machines.run import TERMINAL
from warmrun_api.models import (
    Endpoint,
    Function,
    FunctionReason,
    FunctionRun,
    FunctionStatus,
    Run,
    RunPhase,
    RunReason,
)

# These say something about the revision. The others say something about a Pod.
_OWN_FAULTS = (RunReason.PREPARE_SOURCE, RunReason.RUNTIME_EXECUTE)
_DELAYS = (RunReason.PREPARING, *_OWN_FAULTS)
_NO_PLACE = (RunReason.NO_POD, RunReason.NO_CAPACITY)


def run_revision(run: Run) -> str:
    return run.metadata.labels.get(names.REVISION_LABEL, "")


@dataclass(frozen=True)
class Rollout:
    function: Function
    revision: str
    # The Runs to keep: of this revision, of earlier ones, and the last that this one failed with.
    current: list[Run]
    old: list[Run]
    failure: Run | None
    # Runs of the last good revision that are going while this one cannot serve in their place.
    to_succeed: list[Run]
    to_delete: list[Run]

    @classmethod
    def plan(cls, function: Function, runs: list[Run], is_going: Callable[[Run], bool]) -> Self:
        revision, replicas = revision_of(function), function.spec.replicas
        runs = sorted(runs, key=lambda run: (not _is_ready(run), run.metadata.name))
        live = [run for run in runs if run.status.phase not in TERMINAL and not is_going(run)]
        current = [run for run in live if run_revision(run) == revision][:replicas]
        gap = replicas - sum(map(_is_ready, current))

        def is_proven(run: Run) -> bool:
            good = run.status.endpoint or run_revision(run) == function.status.ready_revision
            return bool(good) and run_revision(run) != revision

        old = [run for run in live if is_proven(run)][:gap]
        lost = [r for r in runs if is_proven(r) and r not in live and not _failed_by_itself(r)]
        failures = [r for r in runs if gap and run_revision(r) == revision and _failed_by_itself(r)]
        failure = max(failures, key=lambda run: str(run.status.completion_time), default=None)
        kept = {run.metadata.uid for run in (*current, *old, failure) if run}
        to_delete = [run for run in runs if run.metadata.uid not in kept]
        return cls(function, revision, current, old, failure, lost[: gap - len(old)], to_delete)

    @property
    def missing(self) -> int:
        return self.function.spec.replicas - len(self.current)

    def status(self, endpoint: Endpoint | None, refusal: str) -> FunctionStatus:
        """`refusal` says why the store would not take a new Run, if it would not."""
        function, live = self.function, [*self.current, *self.old]
        ready = sum(map(_is_ready, live))
        progress, message = (FunctionReason.UNSCHEDULABLE, refusal) if refusal else self._progress()
        if ready:
            readiness = (FunctionReason.SERVING, "")
        elif function.spec.replicas:
            readiness = (progress, message)
        else:
            readiness = (FunctionReason.SCALED_TO_ZERO, "")
        conditions = with_condition(function.status.conditions, "Ready", bool(ready), *readiness)
        updated = progress is FunctionReason.ROLLED_OUT
        working = next(filter(_is_ready, self.current), None)
        return FunctionStatus(
            observed_generation=function.metadata.generation,
            revision=self.revision,
            ready_revision=self.revision if working else function.status.ready_revision,
            tools_json=(working or function).status.tools_json,
            replicas=len(live),
            ready_replicas=ready,
            selector=f"{names.FUNCTION_LABEL}={function.metadata.name}",
            runs=[_entry(run) for run in (*live, self.failure) if run],
            endpoint=endpoint,
            conditions=with_condition(conditions, "Updated", updated, progress, message),
        )

    def _progress(self) -> tuple[FunctionReason, str]:
        if self.failure:
            return FunctionReason.REVISION_FAILED, self.failure.status.message
        starting = [run for run in self.current if not _is_settled(run)]
        for run in self.current:
            if run.status.pool_error and _is_settled(run):
                return (
                    FunctionReason.UNSCHEDULABLE,
                    f"The pool does not fit: {run.status.pool_error}",
                )
        for run in starting:
            if _reason(run) in _NO_PLACE:
                return FunctionReason.UNSCHEDULABLE, run.status.message
        if starting or self.missing:
            slow = (r.status.message for r in starting if _reason(r) in _DELAYS)
            return FunctionReason.STARTING, next(slow, "")
        return FunctionReason.ROLLED_OUT, ""


def _is_ready(run: Run) -> bool:
    return run.status.phase is RunPhase.READY


def _is_settled(run: Run) -> bool:
    return _is_ready(run) and run.status.observed_generation == run.metadata.generation


def _reason(run: Run) -> str | None:
    ready = find(run.status.conditions, "Ready")
    return ready.reason if ready else None


def _failed_by_itself(run: Run) -> bool:
    return run.status.phase is RunPhase.FAILED and _reason(run) in _OWN_FAULTS


def _entry(run: Run) -> FunctionRun:
    return FunctionRun(
        name=run.metadata.name,
        uid=run.metadata.uid,
        revision=run_revision(run),
        phase=run.status.phase,
        serving=_is_ready(run),
    )
