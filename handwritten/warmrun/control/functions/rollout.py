"""Which Runs a Function should have of one revision, and how far that has come. No I/O."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, Self

from warmrun.control.functions.revisions import run_revision
from warmrun_api.conditions import find
from warmrun_api.machines.run import TERMINAL
from warmrun_api.models import Function, FunctionReason, Run, RunPhase, RunReason

# Failures caused by the revision itself. Any other reason is about a Pod.
_OWN_FAULTS = (RunReason.PREPARE_SOURCE, RunReason.RUNTIME_EXECUTE)
_DELAYS = (RunReason.PREPARING, *_OWN_FAULTS)
_NO_PLACE = (RunReason.NO_POD, RunReason.NO_CAPACITY)


class Progress(NamedTuple):
    reason: FunctionReason
    message: str = ""
    # Waiting is not likely to help.
    stalled: bool = False


@dataclass(frozen=True)
class Rollout:
    function: Function
    revision: str
    replicas: int
    # The Runs to keep: current ones, those that serve until these can, and the last that failed.
    current: list[Run]
    old: list[Run]
    failure: Run | None
    # Old Runs that need a successor: they are being lost, and no current Run can replace them yet.
    to_succeed: list[Run]
    to_delete: list[Run]

    @classmethod
    def plan(
        cls,
        function: Function,
        runs: list[Run],
        *,
        revision: str,
        replicas: int,
        is_going: Callable[[Run], bool],
        is_outdated: Callable[[Run], bool],
    ) -> Self:
        """A Run that is going serves no more. One that is outdated serves until it is replaced."""
        last_good = function.status.ready_revision

        def is_current(run: Run) -> bool:
            return run_revision(run) == revision and not is_outdated(run)

        def is_proven(run: Run) -> bool:
            good = run.status.endpoint or run_revision(run) == last_good
            return bool(good) and not is_current(run)

        # The last good revision comes first, so that a canary is never kept in its place.
        runs = sorted(
            runs, key=lambda r: (not is_ready(r), run_revision(r) != last_good, r.metadata.name)
        )
        live = [run for run in runs if run.status.phase not in TERMINAL and not is_going(run)]
        current = [run for run in live if is_current(run)][:replicas]
        gap = replicas - sum(map(is_ready, current))
        old = [run for run in live if is_proven(run)][:gap]
        lost = [r for r in runs if is_proven(r) and r not in live and not _failed_by_itself(r)]
        failures = [run for run in runs if gap and is_current(run) and _failed_by_itself(run)]
        failure = max(failures, key=lambda run: str(run.status.completion_time), default=None)
        kept = {run.metadata.uid for run in (*current, *old, failure) if run}
        to_delete = [run for run in runs if run.metadata.uid not in kept]
        to_succeed = lost[: gap - len(old)]
        return cls(function, revision, replicas, current, old, failure, to_succeed, to_delete)

    @property
    def live(self) -> list[Run]:
        return [*self.current, *self.old]

    @property
    def missing(self) -> int:
        return self.replicas - len(self.current)

    @property
    def needs_fallback(self) -> bool:
        """Whether to start the last good revision, since this one has just failed with none left.

        That is once for each failure, so it keeps the pace of the retries.
        """
        status = self.function.status
        known = [run.uid for run in status.runs if run.phase is RunPhase.FAILED]
        return (
            self.failure is not None
            and self.failure.metadata.uid not in known
            and status.ready_revision not in ("", self.revision)
            and not (self.old or self.to_succeed or self.function.spec.canary)
        )

    def progress(self) -> Progress:
        if self.failure:
            return Progress(FunctionReason.REVISION_FAILED, self.failure.status.message, True)
        starting = [run for run in self.current if not _is_settled(run)]
        for run in self.current:
            if run.status.pool_error and _is_settled(run):
                message = f"The pool does not fit: {run.status.pool_error}"
                return Progress(FunctionReason.UNSCHEDULABLE, message, stalled=True)
        for run in starting:
            if _reason(run) in _NO_PLACE:
                return Progress(FunctionReason.UNSCHEDULABLE, run.status.message)
        if starting or self.missing:
            slow = (r.status.message for r in starting if _reason(r) in _DELAYS)
            return Progress(FunctionReason.STARTING, next(slow, ""))
        return Progress(FunctionReason.ROLLED_OUT)


def is_ready(run: Run) -> bool:
    return run.status.phase is RunPhase.READY


def _is_settled(run: Run) -> bool:
    return is_ready(run) and run.status.observed_generation == run.metadata.generation


def _reason(run: Run) -> str | None:
    ready = find(run.status.conditions, "Ready")
    return ready.reason if ready else None


def _failed_by_itself(run: Run) -> bool:
    return run.status.phase is RunPhase.FAILED and _reason(run) in _OWN_FAULTS
