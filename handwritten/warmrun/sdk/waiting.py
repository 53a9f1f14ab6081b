"""Waits for an object to reach a state, and decides when it has."""

from collections.abc import Callable
from contextlib import suppress

from warmrun.sdk.errors import DeployFailed, RunEnded
from warmrun.sdk.objects import Objects, Watched, name_of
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
from warmrun_api.resources import RESOURCES
from warmrun_api.served import LIFECYCLES, Writable

Progress = Callable[[str], None]

_FAILURES = (
    FunctionReason.REVISION_FAILED,
    FunctionReason.UNSCHEDULABLE,
    FunctionReason.CANARY_WITHDRAWN,
)
_FUNCTION_CONDITIONS = ("Ready", "Updated")
_WORTH_TELLING = (RunReason.PREPARING, RunReason.NO_POD, RunReason.NO_CAPACITY)


def wait_until(
    objects: Objects,
    found: Watched,
    reached: Callable[[Watched], bool],
    timeout: float | None,
    progress: Progress | None = None,
) -> Watched:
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


def goal(found: Writable, state: str | None) -> Callable[[Writable], bool]:
    """The test for a phase or condition. By default: rolled out, Ready or Succeeded."""
    if isinstance(found, Function) and not state:
        return _is_released
    lifecycle = LIFECYCLES[RESOURCES[found.kind]]
    states = _FUNCTION_CONDITIONS if isinstance(found, Function) else lifecycle.conditions
    known = {each.lower(): each for each in (*states, *lifecycle.phases)}
    state = state or _usual_goal(found)
    wanted = known.get(state.lower().rpartition("=")[2])
    if wanted is None:
        problem = f"is never {state}" if state else "has no usual state to wait for"
        raise InvalidRequest(f"a {found.kind} {problem}. Use {', '.join(known.values())}.")
    return lambda now: _function_is(now, wanted) if isinstance(now, Function) else _is(now, wanted)


def phase_of(found: Writable) -> str:
    """Empty for a kind that has none."""
    return str(getattr(found.status, LIFECYCLES[RESOURCES[found.kind]].field, ""))


def has_ended(run: Run) -> bool:
    return run.status.phase in TERMINAL


def _usual_goal(found: Writable) -> str:
    if isinstance(found, Run):
        return RunPhase.SUCCEEDED if found.spec.mode.task else RunPhase.READY
    terminal = LIFECYCLES[RESOURCES[found.kind]].terminal
    return terminal[0] if len(terminal) == 1 else ""


def _is(found: Writable, wanted: str) -> bool:
    status, phase = found.status, phase_of(found)
    terminal = LIFECYCLES[RESOURCES[found.kind]].terminal
    # For a kind with no terminal phase, ignore a status that is older than the last edit.
    seen = getattr(status, "observed_generation", None)
    if not terminal and seen and seen < found.metadata.generation:
        return False
    if phase == wanted or is_true(getattr(status, "conditions", []), wanted):
        return True
    if phase in terminal:
        raise RunEnded(f"{name_of(found)} ended as {phase}: {getattr(status, 'message', '')}")
    return False


def _is_released(function: Writable) -> bool:
    """Rolled out, or serving its share as a canary."""
    assert isinstance(function, Function)
    updated = find(function.status.conditions, "Updated")
    is_seen = function.status.observed_generation >= function.metadata.generation
    is_canary = is_seen and updated is not None and updated.reason == FunctionReason.CANARY
    return is_canary or _function_is(function, "Updated")


def _function_is(function: Function, wanted: str) -> bool:
    if function.status.observed_generation < function.metadata.generation:
        return False
    if is_true(function.status.conditions, wanted):
        return True
    if failure := failure_of(function):
        serving = (
            "\nThe previous version is still serving." if function.status.ready_replicas else ""
        )
        withdrawn = failure.reason == FunctionReason.CANARY_WITHDRAWN
        problem = "has lost its canary" if withdrawn else "cannot start"
        raise DeployFailed(f"{name_of(function)} {problem}:\n{failure.message.rstrip()}{serving}")
    return False


def failure_of(function: Function) -> Condition | None:
    updated = find(function.status.conditions, "Updated")
    return updated if updated and updated.reason in _FAILURES else None


def _news(found: Writable) -> str:
    if isinstance(found, Run):
        slow = any(each.reason in _WORTH_TELLING for each in found.status.conditions)
        return found.status.message if slow else ""
    if not isinstance(found, Function):
        return ""
    updated = find(found.status.conditions, "Updated")
    if updated is None or updated.reason != FunctionReason.STARTING:
        return ""
    return updated.message if found.status.observed_generation >= found.metadata.generation else ""
