"""What it means for a Function or a Run to have got where it was going."""

from collections.abc import Callable
from contextlib import suppress

from warmrun.sdk.errors import DeployFailed, RunEnded
from warmrun.sdk.objects import Objects, Workload, name_of
from warmrun_api.conditions import find, is_true
from warmrun_api.errors import InvalidRequest, NotFound
from warmrun_api.machines.run import TERMINAL
from warmrun_api.models import (
    Condition,
    Function,
    FunctionReason,
    Run,
    RunPhase,
    RunReason,
)
from warmrun_api.served import Writable

Progress = Callable[[str], None]

_FAILURES = (FunctionReason.REVISION_FAILED, FunctionReason.UNSCHEDULABLE)
_CONDITIONS = {Function: ("Ready", "Updated"), Run: ("Scheduled", "Completed", *RunPhase)}
_WORTH_TELLING = (RunReason.PREPARING, RunReason.NO_POD, RunReason.NO_CAPACITY)


def wait_until(
    objects: Objects,
    found: Workload,
    reached: Callable[[Workload], bool],
    timeout: float | None,
    progress: Progress | None = None,
) -> Workload:
    told = ""
    for state in objects.changes(found, timeout):
        if reached(state):
            break
        if progress and (news := _news(state)) not in ("", told):
            progress(told := news)
    return state


def wait_until_gone(objects: Objects, found: Writable, timeout: float | None) -> None:
    with suppress(NotFound):
        for _ in objects.changes(found, timeout):
            pass


def goal(found: Function | Run, state: str | None) -> Callable[[Function | Run], bool]:
    """The test for a phase or condition. By default: rolled out, Ready or Succeeded."""
    if isinstance(found, Function):
        state = state or "Updated"
    else:
        state = state or (RunPhase.SUCCEEDED if found.spec.mode.task else RunPhase.READY)
    known = {each.lower(): each for each in _CONDITIONS[type(found)]}
    wanted = known.get(state.lower().rpartition("=")[2])
    if wanted is None:
        raise InvalidRequest(f"a {found.kind} is never {state}. Use {', '.join(known.values())}.")
    return lambda now: (
        _function_is(now, wanted) if isinstance(now, Function) else _run_is(now, wanted)
    )


def has_ended(run: Run) -> bool:
    return run.status.phase in TERMINAL


def _run_is(run: Run, wanted: str) -> bool:
    if run.status.phase == wanted or is_true(run.status.conditions, wanted):
        return True
    if has_ended(run):
        raise RunEnded(f"{name_of(run)} ended as {run.status.phase}: {run.status.message}")
    return False


def _function_is(function: Function, wanted: str) -> bool:
    if function.status.observed_generation < function.metadata.generation:
        return False
    if is_true(function.status.conditions, wanted):
        return True
    if failure := failure_of(function):
        serving = (
            "\nThe previous version is still serving." if function.status.ready_replicas else ""
        )
        raise DeployFailed(
            f"{name_of(function)} cannot start:\n{failure.message.rstrip()}{serving}"
        )
    return False


def failure_of(function: Function) -> Condition | None:
    updated = find(function.status.conditions, "Updated")
    return updated if updated and updated.reason in _FAILURES else None


def _news(found: Function | Run) -> str:
    if isinstance(found, Run):
        slow = any(each.reason in _WORTH_TELLING for each in found.status.conditions)
        return found.status.message if slow else ""
    updated = find(found.status.conditions, "Updated")
    if updated is None or updated.reason != FunctionReason.STARTING:
        return ""
    return updated.message if found.status.observed_generation >= found.metadata.generation else ""
