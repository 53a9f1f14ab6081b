"""A Function's history, and the moves between its revisions."""

from collections.abc import Iterator
from contextlib import suppress

from warmrun.sdk import waiting
from warmrun.sdk.errors import Superseded
from warmrun.sdk.objects import Objects, name_of
from warmrun.sdk.spawning import function_name
from warmrun.sdk.waiting import Progress
from warmrun_api import names
from warmrun_api.errors import Conflict, Forbidden, NotFound
from warmrun_api.models import EnvVar, Function, HistoryEntry, Revision
from warmrun_api.resources import REVISION
from warmrun_api.revisions import REVISION_FIELDS


def history(objects: Objects, name: str) -> list[HistoryEntry]:
    return objects.api.read_history(objects.namespace, function_name(name)).items


def roll_back(
    objects: Objects, name: str, to: str | None, progress: Progress | None
) -> tuple[Function, Function]:
    """The Function before and after."""
    old = objects.api.get_function(objects.namespace, function_name(name))
    new = objects.api.roll_back_function(objects.namespace, old.metadata.name, to=to)
    if progress and (read := [variable.name for variable in new.spec.env if variable.value_from]):
        progress(
            "The values of Secrets and ConfigMaps are not restored. These variables get "
            f"today's: {', '.join(read)}"
        )
    return old, new


def promote(objects: Objects, name: str) -> tuple[Function, Function]:
    """The Function before and after."""
    old = objects.api.get_function(objects.namespace, function_name(name))
    if not old.spec.canary:
        raise Conflict(f"{name_of(old)} has no canary. Deploy one with --canary PERCENT.")
    return old, objects.api.promote_function(objects.namespace, old.metadata.name)


def rolled_out(
    objects: Objects,
    old: Function | None,
    new: Function,
    timeout: float | None,
    progress: Progress | None,
) -> Function:
    """Waits until the edit that made `new` of `old` has taken effect."""

    def is_done(function: Function) -> bool:
        if _revision_inputs(function) != _revision_inputs(new):
            raise Superseded(f"a later change to {name_of(function)} took this one's place")
        # Editing an annotation does not raise the generation. Only a new revision shows that the
        # controller has seen it.
        restarted = restart_value_of(old) != restart_value_of(new)
        if old and restarted and function.status.revision == old.status.revision:
            return False
        return waiting.goal(function, None)(function)

    return waiting.wait_until(objects, new, is_done, timeout, progress)


def kept_variables(objects: Objects, function: Function) -> Iterator[EnvVar]:
    """The variables of the Function, and of each revision that it could be rolled back to."""
    yield from function.spec.env
    selector = f"{names.FUNCTION_LABEL}={function.metadata.name}"
    with suppress(NotFound, Forbidden):  # An older server, or a role from before Revisions.
        for revision in objects.list(REVISION, selector, sources=False):
            assert isinstance(revision, Revision)
            yield from revision.spec.env


def restart_value_of(function: Function | None) -> str:
    return function.metadata.annotations.get(names.RESTART_ANNOTATION, "") if function else ""


def _revision_inputs(function: Function) -> object:
    spec = function.spec.model_dump(by_alias=True)
    return [spec[name] for name in REVISION_FIELDS], restart_value_of(function)
