"""The timing rules, in simulated time."""

from datetime import UTC, datetime, timedelta
from itertools import islice

import pytest

from warmrun.durable.ticks import MISSED, OVERLAPPED, Decision, Skip, decide
from warmrun.formats.cron import Rule
from warmrun_api.errors import InvalidRequest
from warmrun_api.limits import SCHEDULE_LATE_SECONDS, SCHEDULE_MISSED_TICKS
from warmrun_api.models import MissedTicks, Overlap

HOURLY = Rule.parse("@hourly")
NOON = datetime(2030, 6, 1, 12, tzinfo=UTC)
HOUR = timedelta(hours=1)


def decided(rule, next_tick, now, overlap="Skip", missed="Latest", busy=False):
    policies = {"overlap": Overlap(overlap), "missed_ticks": MissedTicks(missed)}
    return decide(rule, next_tick, now, busy=busy, **policies)


def simulated(cron, zone, start, hours, step):
    """The local times of the calls, if a dispatcher looks every `step` minutes."""
    rule, now = Rule.parse(cron, zone), datetime.fromisoformat(start)
    next_tick, end, calls = next(rule.ticks(now)), now + hours * HOUR, []
    while now <= end:
        next_tick, tick, skip = decided(rule, next_tick, now, missed="All")
        assert skip is None
        if tick:
            calls.append(tick.astimezone(rule.zone).strftime("%d %H:%M%z"))
        else:
            now += timedelta(minutes=step)
    return calls


# Paris goes from 02:00 to 03:00 on 31 March 2030, and from 03:00 to 02:00 on 27 October.
# Lord Howe goes from 02:00 to 01:30 on 7 April, and Santiago from 00:00 to 01:00 on 8 September.
@pytest.mark.parametrize("step", [1, 20, 240])
@pytest.mark.parametrize(
    ("cron", "zone", "start", "hours", "calls"),
    [
        ("30 2 * * *", "Europe/Paris", "2030-03-30T12:00Z", 48, ["31 03:00+0200", "01 02:30+0200"]),
        ("30 2 * * *", "Europe/Paris", "2030-10-26T12:00Z", 48, ["27 02:30+0200", "28 02:30+0100"]),
        ("30 2 * * *", "Europe/Paris", "2030-10-27T01:10Z", 28, ["28 02:30+0100"]),
        (
            "0,30 2,3 31 3 *",
            "Europe/Paris",
            "2030-03-31T00:00Z",
            4,
            ["31 03:00+0200", "31 03:30+0200"],
        ),
        (
            "@hourly",
            "Europe/Paris",
            "2030-10-26T22:30Z",
            4,
            ["27 01:00+0200", "27 02:00+0200", "27 02:00+0100", "27 03:00+0100"],
        ),
        (
            "@hourly",
            "Europe/Paris",
            "2030-03-30T22:30Z",
            4,
            ["31 00:00+0100", "31 01:00+0100", "31 03:00+0200", "31 04:00+0200"],
        ),
        (
            "45 1 * * *",
            "Australia/Lord_Howe",
            "2030-04-06T00:00Z",
            48,
            ["07 01:45+1100", "08 01:45+1030"],
        ),
        ("@daily", "America/Santiago", "2030-09-07T12:00Z", 48, ["08 01:00-0300", "09 00:00-0300"]),
    ],
)
def test_clock_changes(cron, zone, start, hours, calls, step):
    assert simulated(cron, zone, start, hours, step) == calls


def test_nothing_happens_before_the_tick():
    assert decided(HOURLY, NOON, NOON - timedelta(milliseconds=1)) == Decision(NOON)


@pytest.mark.parametrize(
    ("missed", "decision"),
    [
        ("Latest", Decision(NOON + 4 * HOUR, NOON + 3 * HOUR, Skip(NOON + 2 * HOUR, MISSED))),
        ("Skip", Decision(NOON + 4 * HOUR, None, Skip(NOON + 3 * HOUR, MISSED))),
        ("All", Decision(NOON + HOUR, NOON)),
    ],
)
def test_missed_ticks(missed, decision):
    assert decided(HOURLY, NOON, NOON + 3.5 * HOUR, missed=missed) == decision


def test_a_tick_that_is_a_little_late_is_not_missed():
    limit = NOON + timedelta(seconds=SCHEDULE_LATE_SECONDS)
    assert decided(HOURLY, NOON, limit, missed="Skip").spawn == NOON
    assert decided(HOURLY, NOON, limit + timedelta(seconds=1), missed="Skip").spawn is None


def test_after_a_century_only_the_last_ticks_are_made_up_for():
    now, minute = NOON.replace(year=2130), timedelta(minutes=1)
    first = now - (SCHEDULE_MISSED_TICKS - 1) * minute
    decision = decided(Rule.parse("* * * * *"), NOON, now, missed="All")
    assert decision == Decision(first + minute, first, Skip(first - minute, MISSED))


@pytest.mark.parametrize(
    ("overlap", "decision"),
    [
        ("Skip", Decision(NOON + HOUR, None, Skip(NOON, OVERLAPPED))),
        ("Allow", Decision(NOON + HOUR, NOON)),
        ("Replace", Decision(NOON + HOUR, NOON)),
    ],
)
def test_overlap(overlap, decision):
    assert decided(HOURLY, NOON, NOON, overlap, busy=True) == decision


@pytest.mark.parametrize(("overlap", "spawn"), [("Skip", None), ("Replace", None), ("Allow", NOON)])
def test_missed_ticks_take_turns_unless_they_may_overlap(overlap, spawn):
    decision = decided(HOURLY, NOON, NOON + 2 * HOUR, overlap, "All", busy=True)
    assert decision == Decision(NOON + HOUR if spawn else NOON, spawn)


@pytest.mark.parametrize(
    ("cron", "days"),
    [
        ("@weekly", ["2030-06-02", "2030-06-09"]),
        (" @Monthly\n", ["2030-07-01", "2030-08-01"]),
        ("@yearly", ["2031-01-01", "2032-01-01"]),
        ("0  0 ? * mon-tue", ["2030-06-03", "2030-06-04"]),
        ("0 0 29 2 *", ["2032-02-29", "2036-02-29"]),
        ("0 0 L * *", ["2030-06-30", "2030-07-31"]),
        ("0 0 4 * MON", ["2030-06-03", "2030-06-04"]),
    ],
)
def test_ways_to_write_a_rule(cron, days):
    rule = Rule.parse(cron)
    assert [str(tick.date()) for tick in islice(rule.ticks(NOON), 2)] == days
    assert rule.words().endswith("(UTC)")


@pytest.mark.parametrize(
    ("cron", "zone", "cause"),
    [
        ("61 * * * *", "UTC", "bad minute"),
        ("*/0 * * * *", "UTC", "bad minute"),
        ("² * * * *", "UTC", "bad minute"),
        ("0 0 30 2 *", "UTC", "bad day-of-month"),
        ("0 0 */10 2 MON#5", "UTC", "never comes"),
        ("0 0 0 * * *", "UTC", "five fields"),
        (" ", "UTC", "five fields"),
        ("@reboot", "UTC", "@daily"),
        ("CRON_TZ=UTC 0 0 * * *", "UTC", "spec.timeZone"),
        ("@daily", "Mars/Olympus", "no time zone"),
        ("@daily", "europe/paris", "Write Europe/Paris"),
        ("@daily", "Europe", "no time zone"),
        ("@daily", "localtime", "no time zone"),
    ],
)
def test_a_bad_rule_names_its_fault(cron, zone, cause):
    with pytest.raises(InvalidRequest, match=cause):
        Rule.parse(cron, zone)
