"""The rule that withdraws a canary, in simulation."""

import math
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from warmrun.control.functions.canary import Counts, Trial, fails_clearly_more
from warmrun_api import limits


def withdrawn_after(seconds, *, rate, percent, canary, stable, seed=0):
    """When the canary went, or None. `canary` and `stable` give the chance of failure at a time."""
    chance, trial, deck = random.Random(seed), Trial(0), []
    for now in range(1, seconds + 1):
        counts = {True: Counts(), False: Counts()}
        for _ in range(rate):
            deck = deck or chance.sample(range(100), 100)
            is_canary = deck.pop() < percent
            failed = chance.random() < (canary if is_canary else stable)(now)
            counts[is_canary] = counts[is_canary].plus(Counts(1, failed))
        trial.observe(now, counts[True], counts[False])
        if trial.verdict:
            return now
    return None


def always(share):
    return lambda now: share


@pytest.mark.parametrize(
    ("rate", "percent", "stable"),
    [(5, 10, 0), (2, 50, 0), (5, 90, 0), (30, 1, 0), (20, 10, 0.3), (100, 10, 0.8)],
)
def test_a_canary_that_always_raises_goes_within_30_seconds(rate, percent, stable):
    traffic = {"rate": rate, "percent": percent, "canary": always(1), "stable": always(stable)}
    assert all(withdrawn_after(30, seed=seed, **traffic) for seed in range(20))


@pytest.mark.parametrize("percent", [1, 10, 50, 99])
@pytest.mark.parametrize(
    "shared",
    [always(0.02), always(0.5), always(1), lambda now: now % 40 < 5, lambda now: now > 150],
    ids=["rare", "half", "all", "outages", "a late outage"],
)
def test_a_good_canary_stays_through_errors_that_the_stable_revision_has_too(percent, shared):
    traffic = {"rate": 20, "percent": percent, "canary": shared, "stable": shared}
    assert not any(withdrawn_after(200, seed=seed, **traffic) for seed in range(2))


def test_a_canary_that_turns_bad_late_is_judged_by_its_recent_calls():
    went = withdrawn_after(
        1000, rate=10, percent=10, canary=lambda now: 0.1 + (now > 900), stable=always(0.1)
    )
    assert 900 < went <= 930


def test_a_small_difference_shows_over_the_whole_trial():
    assert withdrawn_after(600, rate=5, percent=10, canary=always(0.1), stable=always(0))


def test_the_calls_from_before_every_gateway_knew_do_not_count():
    trial = Trial(0)
    trial.observe(limits.CANARY_SETTLE_SECONDS - 1, Counts(), Counts(1000, 0))
    trial.observe(limits.CANARY_SETTLE_SECONDS, Counts(100, 100), Counts(900, 900))
    assert not trial.verdict


def test_the_verdict_gives_both_sides():
    trial = Trial(0)
    trial.observe(10, Counts(10, 10), Counts(90, 9))
    assert trial.verdict == (
        "it failed 10 of 10 calls (100%), and the stable revision 9 of 90 calls (10%)"
    )


def test_a_certain_difference_within_the_margin_is_let_pass():
    assert not fails_clearly_more(Counts(10**6, 19_000), Counts(10**7, 0))
    assert fails_clearly_more(Counts(10**6, 21_000), Counts(10**7, 0))


COUNTS = st.integers(1, 60).flatmap(lambda n: st.builds(Counts, st.just(n), st.integers(0, n)))


@given(COUNTS, COUNTS)
def test_the_rule_is_fishers_exact_test(canary, stable):
    failures = canary.failures + stable.failures
    as_bad = sum(
        math.comb(canary.calls, fallen) * math.comb(stable.calls, failures - fallen)
        for fallen in range(canary.failures, failures + 1)
    )
    unlikely = as_bad * limits.CANARY_ODDS < math.comb(canary.calls + stable.calls, failures)
    assert fails_clearly_more(canary, stable) == unlikely
