"""How many Pods a Runtime should have. No I/O, and the caller gives the time."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from math import inf

from warmrun.common.capacity import Amounts, fits
from warmrun.control.runtimes.census import Census
from warmrun.formats.durations import seconds
from warmrun_api import limits
from warmrun_api.models import RuntimeScaling, RuntimeSpec
from warmrun_api.names import RUNS_RESOURCE


class Cause(StrEnum):
    """Why the number of wanted Pods has changed: the reason of an Event, and a metric's label."""

    REPLICAS = "ReplicasSet"
    BOUNDS = "BoundsSet"
    RUNS = "RunsWaiting"
    HEADROOM = "Headroom"
    UNUSED = "CapacityUnused"


@dataclass(frozen=True)
class Size:
    # By `replicas` or by `scaling`.
    wanted: int
    # More than that while the Runs that it holds, or an update of one, do not fit on fewer.
    actual: int
    cause: Cause
    message: str
    at_maximum: bool = False
    may_grow: bool = False
    # The seconds after which it may shrink, with no other change.
    shrinks_in: float = inf


class Sizer:
    """Grows at once, and shrinks to the most that was needed within `scaleDownDelay`.

    It starts from the size in force, so that a new controller waits a whole delay to shrink.
    """

    def __init__(self, pods: int) -> None:
        self._needed = pods
        self._last_needed: dict[int, float] = {}

    def size(self, spec: RuntimeSpec, census: Census, capacity: Amounts, now: float) -> Size:
        if spec.scaling:
            return self._scaled(spec.scaling, census, capacity, now)
        self._needed, self._last_needed = spec.replicas, {}
        actual = _with_room(spec.replicas, census, capacity)
        return Size(spec.replicas, actual, Cause.REPLICAS, f"`replicas` is {spec.replicas}")

    def _scaled(
        self, scaling: RuntimeScaling, census: Census, capacity: Amounts, now: float
    ) -> Size:
        least = scaling.min_replicas
        most = scaling.max_replicas or max(limits.DEFAULT_MAX_PODS, least)
        given = scaling.scale_down_delay
        delay = seconds(given) if given else limits.POD_SCALE_DOWN_SECONDS

        demand = [each for each in (*census.displaced(), *census.waiting()) if fits(each, capacity)]
        for_runs = pods_needed(census, demand, capacity, most + 1)
        spare = [{RUNS_RESOURCE: 1}] * scaling.headroom if for_runs else []
        needed = pods_needed(census, demand + spare, capacity, most + 1) if spare else for_runs

        self._last_needed |= {self._needed: now}  # That need has lasted until this moment.
        self._needed = needed
        recent = {n: at for n, at in self._last_needed.items() if n > needed and now - at < delay}
        self._last_needed = recent
        unbounded = max([needed, *recent])
        wanted = min(max(unbounded, least), most)

        if wanted > unbounded or (wanted < unbounded and needed < wanted):
            cause, message = Cause.BOUNDS, f"`scaling` allows {least} to {most} Pods"
        elif demand and for_runs > len(census.current):
            cause, message = Cause.RUNS, f"Runs that wait for room: {len(demand)}"
        elif needed > len(census.current):
            cause, message = Cause.HEADROOM, f"`headroom` is {scaling.headroom}"
        else:
            cause, message = Cause.UNUSED, f"Its Runs have needed no more for {delay:g} s"
        return Size(
            wanted,
            _with_room(wanted, census, capacity),
            cause,
            message,
            at_maximum=for_runs > most,
            may_grow=wanted < most,
            shrinks_in=recent[unbounded] + delay - now if recent else inf,
        )


def pods_needed(census: Census, more: Sequence[Amounts], capacity: Amounts, most: int) -> int:
    """The fewest Pods that hold the current Runs and `more`. It adds no Pod beyond `most`."""
    members = sorted(census.current, key=lambda member: member.dispensability, reverse=True)
    moving = [census.to_place(member.movable) for member in members]
    for count in range(sum(member.pinned for member in members), len(members)):
        rooms = [member.free for member in members[:count]]
        requests = [*(each for runs in moving[count:] for each in runs), *more]
        if len(requests) <= sum(room[RUNS_RESOURCE] for room in rooms) and pack(rooms, requests):
            return count
    rooms = [member.free for member in members]
    for request in sorted(more, key=_bulk, reverse=True):
        if not pack(rooms, [request]) and len(rooms) < most:
            rooms.append(Counter(capacity) - Counter(request))
    return len(rooms)


def _with_room(wanted: int, census: Census, capacity: Amounts) -> int:
    """Keeps Pods whose Runs have nowhere else to go, and adds one for an update that has none."""
    current = census.current
    if census.outdated:
        displaced = [each for each in census.displaced() if fits(each, capacity)]
        return max(wanted, pods_needed(census, displaced, capacity, len(census.members)))
    if updates := [each for each in census.waiting_updates() if fits(each, capacity)]:
        # Other Runs may have filled the Pod that was added for an earlier update.
        has_room = any(fits(each, member.free) for each in updates for member in current)
        most = max(wanted + 1, len(current) + (not has_room and not census.has_two_revisions))
    else:
        # Taking an emptying Pod back would only start the same failed move again.
        most = sum(not member.emptying for member in current)
    if most <= wanted:
        return wanted
    return max(wanted, min(pods_needed(census, updates, capacity, most), most))


def pack(rooms: list[Counter[str]], requests: Sequence[Amounts]) -> bool:
    """First fit, the largest request first. It takes what it places out of `rooms`."""
    for request in sorted(requests, key=_bulk, reverse=True):
        room = next((room for room in rooms if fits(request, room)), None)
        if room is None:
            return False
        room.subtract(request)
    return True


def _bulk(request: Amounts) -> int:
    return sum(request.values())
