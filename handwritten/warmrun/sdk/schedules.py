"""The Schedule that a deploy writes, and what one can do with any Schedule."""

import json
import uuid
from collections.abc import Callable
from contextlib import closing

from warmrun.formats.cron import check_timing
from warmrun.sdk.errors import WaitTimeout
from warmrun.sdk.objects import Objects, name_of
from warmrun_api.errors import Conflict, InvalidRequest
from warmrun_api.exchange.replies import Document
from warmrun_api.models import Function, Schedule, ScheduleState
from warmrun_api.names import TRIGGER_ANNOTATION
from warmrun_api.resources import FUNCTION, SCHEDULE
from warmrun_api.validators import validate

# A dispatcher normally acts at once. After this long, we assume that none is running.
_WAIT_SECONDS = 30


def manifest_for(
    function: str, cron: str | None, time_zone: str | None, tool: str | None
) -> Document | None:
    """A Schedule with the Function's name, checked."""
    if cron is None:
        if time_zone is not None:
            raise InvalidRequest("a time zone needs a schedule")
        if tool is not None:
            raise InvalidRequest("a schedule's tool needs a schedule")
        return None
    optional = {"timeZone": time_zone, "tool": tool}
    spec = {"function": function, "cron": cron} | {k: v for k, v in optional.items() if v}
    check_timing(spec)
    header = {"apiVersion": SCHEDULE.api_version, "kind": SCHEDULE.name}
    manifest = header | {"metadata": {"name": function}, "spec": spec}
    validate(SCHEDULE.name, manifest)
    return manifest


def replaced_by(objects: Objects, manifest: Document) -> Schedule | None:
    """The Schedule of that name, unless it is another Function's."""
    old = objects.existing(manifest)
    assert old is None or isinstance(old, Schedule)
    if old and old.spec.function != manifest["spec"]["function"]:
        raise Conflict(f"{name_of(old)} exists, and calls the Function {old.spec.function}")
    return old


def write(objects: Objects, manifest: Document, old: Schedule | None, owner: Function) -> None:
    """Writes the Schedule, which is deleted with its Function. Fields that are left out stay."""
    reference = {"apiVersion": FUNCTION.api_version, "kind": FUNCTION.name}
    reference |= {"name": owner.metadata.name, "uid": owner.metadata.uid}
    metadata = manifest["metadata"] | {"ownerReferences": [reference]}
    spec = (old.spec.document() if old else {}) | manifest["spec"]
    objects.write(manifest | {"metadata": metadata, "spec": spec}, old)


def why_ticks_will_fail(schedule: Schedule, function: Function) -> str:
    """A warning if the Schedule's tool is missing or unknown. Otherwise an empty string."""
    tools = [tool["name"] for tool in json.loads(function.status.tools_json or "[]")]
    named = schedule.spec.tool
    if named in tools or (not named and len(tools) <= 1):
        return ""
    choice = f"Choose one of {', '.join(tools)}" if tools else f"{name_of(function)} has no tools"
    lack = f"there is no tool {named}" if named else "it names no tool"
    return f"Each call of {name_of(schedule)} will fail, since {lack}. {choice}."


def suspend(objects: Objects, name: str, suspended: bool) -> Schedule:
    patch = {"spec": {"suspend": suspended}}
    return objects.api.patch_schedule(objects.namespace, _bare(name), patch)


def trigger(objects: Objects, name: str) -> str:
    """Spawns one call now, and gives its ID."""
    schedule = settled(objects, name)
    value = uuid.uuid4().hex
    patch = {"metadata": {"annotations": {TRIGGER_ANNOTATION: value}}}
    schedule = objects.api.patch_schedule(objects.namespace, schedule.metadata.name, patch)

    def is_done(latest: Schedule) -> bool:
        if latest.metadata.annotations.get(TRIGGER_ANNOTATION) != value:
            raise Conflict(f"another trigger of {name_of(latest)} took this one's place")
        return latest.status.trigger == value

    status = _wait(objects, schedule, is_done).status
    if status.triggered_call is None:
        raise Conflict(f"{name_of(schedule)} made no call at {status.last_skip}")
    return status.triggered_call


def settled(objects: Objects, name: str) -> Schedule:
    """The Schedule, once its status describes its spec."""

    def is_current(latest: Schedule) -> bool:
        seen = latest.status.state is not ScheduleState.PENDING
        return seen and latest.status.observed_generation == latest.metadata.generation

    return _wait(objects, objects.api.get_schedule(objects.namespace, _bare(name)), is_current)


def _wait(objects: Objects, schedule: Schedule, reached: Callable[[Schedule], bool]) -> Schedule:
    try:
        with closing(objects.changes(schedule, _WAIT_SECONDS)) as states:
            while not reached(schedule := next(states)):
                pass
    except WaitTimeout:
        cause = schedule.status.message or "No dispatcher has acted on it yet"
        raise WaitTimeout(
            f"gave up on {name_of(schedule)} after {_WAIT_SECONDS} s, though the change stands. "
            + cause
        ) from None
    return schedule


def _bare(name: str) -> str:
    word, slash, bare = name.partition("/")
    if slash and word.lower() not in (SCHEDULE.name.lower(), SCHEDULE.plural):
        raise InvalidRequest(f"{name} is no Schedule. Write NAME or schedule/NAME.")
    return bare if slash else name
