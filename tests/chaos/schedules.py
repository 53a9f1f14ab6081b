"""Schedules that tick each minute all through a round."""

import time
from contextlib import closing, contextmanager
from datetime import datetime

from tests.chaos.callers import SLOW_SECONDS
from tests.chaos.connection import Connection
from tests.chaos.history import OK, TICK_SECONDS, moment
from tests.support.objects import document
from tests.support.waiting import eventually
from warmrun_api.resources import SCHEDULE

_NAMES = [f"ticker-{number}" for number in range(20)]
_SPEC = {
    "function": "async",
    "cron": "* * * * *",
    "overlap": "Allow",
    "input": {"id": "tick", "pause": SLOW_SECONDS, "fail": False},
}
# So long before a tick, a Schedule can be made or deleted with no doubt about that tick.
_MARGIN_SECONDS = 5


def seconds_to_tick():
    return -time.time() % TICK_SECONDS


@contextmanager
def ticking(gateway, ticks):
    """Fills in `ticks`: for each Schedule, the times at which it should have made a call."""
    with closing(Connection(gateway)) as connection:
        first = {name: _create(connection, name) for name in _NAMES}
        yield
        for name in _NAMES:
            end = _delete_between_ticks(connection, name)
            ticks[f"schedule/{name}"] = [*map(moment, range(first[name], end, TICK_SECONDS))]


def _create(connection, name):
    """Gives its first tick."""
    answer = connection.ask("POST", "schedules", document(SCHEDULE, name, _SPEC))
    assert answer.code == OK, answer
    created = _seconds(answer.document["metadata"]["creationTimestamp"])
    return (created // TICK_SECONDS + 1) * TICK_SECONDS


def _delete_between_ticks(connection, name):
    """Gives the first tick that it does not see."""

    def next_tick_is_far():
        status = connection.ask("GET", f"schedules/{name}").document.get("status", {})
        tick = "dueTime" not in status and "nextTime" in status and _seconds(status["nextTime"])
        return tick > time.time() + _MARGIN_SECONDS and tick

    tick = eventually(next_tick_is_far, interval=0.2)
    answer = connection.ask("DELETE", f"schedules/{name}")
    assert answer.code == OK, answer
    return tick


def _seconds(text):
    return int(datetime.fromisoformat(text).timestamp())
