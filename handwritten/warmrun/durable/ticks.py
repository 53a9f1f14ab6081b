"""What a Schedule does about the ticks that are due. It has no clock and does no I/O."""

from collections import deque
from datetime import datetime, timedelta
from itertools import takewhile
from typing import NamedTuple

from warmrun.formats.cron import Rule
from warmrun_api.limits import SCHEDULE_LATE_SECONDS, SCHEDULE_MISSED_TICKS
from warmrun_api.models import MissedTicks, Overlap

MISSED = "no server was up in time"
OVERLAPPED = "an earlier call had not ended"

_LATE = timedelta(seconds=SCHEDULE_LATE_SECONDS)


class Skip(NamedTuple):
    tick: datetime
    cause: str


class Decision(NamedTuple):
    # The first tick that is still to be decided. None if the rule has no more.
    next_tick: datetime | None
    # The tick to spawn a call for.
    spawn: datetime | None = None
    # The last of the ticks that make no call.
    skip: Skip | None = None


def decide(
    rule: Rule,
    next_tick: datetime,
    now: datetime,
    *,
    overlap: Overlap,
    missed_ticks: MissedTicks,
    busy: bool,
) -> Decision:
    """Picks at most one tick. `busy` says that one of the Schedule's calls has not ended."""
    if now < next_tick:
        return Decision(next_tick)
    wanted = SCHEDULE_MISSED_TICKS if missed_ticks is MissedTicks.ALL else 1
    due = _last_ticks(rule, next_tick, now, wanted + 1)
    skip = Skip(due.popleft(), MISSED) if len(due) > wanted else None
    tick = due[0]
    following, late = next(rule.ticks(tick), None), now - tick > _LATE
    if late and missed_ticks is MissedTicks.SKIP:
        return Decision(following, skip=Skip(tick, MISSED))
    if busy and late and missed_ticks is MissedTicks.ALL and overlap is not Overlap.ALLOW:
        # Missed ticks run one after another. Otherwise each would skip or replace the one before.
        return Decision(tick, skip=skip)
    if busy and overlap is Overlap.SKIP:
        return Decision(following, skip=Skip(tick, OVERLAPPED))
    return Decision(following, tick, skip)


def _last_ticks(rule: Rule, first: datetime, now: datetime, count: int) -> deque[datetime]:
    """Looks back further and further, so that a year's absence costs no more than a day's."""
    span = timedelta(hours=1)
    while True:
        start = max(first, now - span)
        ticks = deque([first] if start == first else [], maxlen=count)
        ticks.extend(takewhile(lambda tick: tick <= now, rule.ticks(start)))
        if start == first or len(ticks) == count:
            return ticks
        span *= 4
