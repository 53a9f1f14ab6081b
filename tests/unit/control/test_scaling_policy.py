"""The policy in simulated time, with one report each second."""

import math
import random
from itertools import groupby, pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from warmrun.common.scaling import Bounds
from warmrun.control.scaling.policy import Decision, decide
from warmrun_api.models import FunctionScaling

BOUNDS = Bounds(least=0, most=20, delay=60)


def simulated(loads, bounds=BOUNDS, start=0, step=1):
    decision, sizes = Decision.resumed(start, 0), []
    for tick, load in enumerate(loads):
        decision = decide(decision, load, tick * step, bounds)
        sizes.append(decision.replicas)
    return sizes


def stages(sizes):
    return [(size, len(list(run))) for size, run in groupby(sizes)]


def test_a_step_is_met_at_once_and_left_after_the_delay():
    sizes = simulated([0] * 10 + [8] * 100 + [0] * 100)
    assert stages(sizes) == [(0, 10), (8, 159), (0, 41)]


def test_the_least_load_wakes_one_replica():
    assert simulated([1e-9]) == [1]


def test_one_steady_caller_needs_one_replica_even_after_a_crowd():
    assert stages(simulated([10] + [1.02] * 100)) == [(10, 60), (1, 41)]


def test_spikes_within_the_delay_keep_the_size():
    assert set(simulated(([6] + [0] * 50) * 10)) == {6}


def test_a_ramp_is_followed_up_closely_and_down_a_delay_later():
    up = [tick / 30 for tick in range(301)]
    sizes = simulated(up + up[::-1] + [0] * 60)
    assert all(load - 0.1 <= size < load + 1 for load, size in zip(up, sizes, strict=False))
    assert [size for size, _ in stages(sizes)] == [*range(11), *range(9, -1, -1)]


def test_noise_around_a_whole_number_does_not_flap():
    noise = random.Random(1)
    # It needs a fifth replica only now and then, and less often than the delay.
    loads = [4.3 if tick % 200 == 0 else noise.uniform(3.5, 4) for tick in range(5000)]
    assert set(simulated(loads)) == {5}


def test_a_noisy_daily_wave_is_followed_with_few_changes():
    noise, step = random.Random(2), 10
    wave = [max(0, 12 * math.sin(2 * math.pi * t / 86400)) for t in range(0, 2 * 86400, step)]
    loads = [load * noise.uniform(0.85, 1.15) for load in wave]
    sizes = simulated(loads, BOUNDS._replace(delay=300), step=step)
    assert all(size >= load - 0.1 for load, size in zip(loads, sizes, strict=True))
    assert sum(sizes) < 1.4 * sum(loads)
    assert sizes[-1] == 0
    # Each day takes fourteen steps up and as many down.
    assert len(stages(sizes)) <= 2 * 28 + 4


def test_a_resumed_function_keeps_its_size_for_a_whole_delay():
    assert stages(simulated([0] * 70, start=7)) == [(7, 60), (0, 10)]


def test_new_bounds_hold_at_once():
    busy = decide(Decision.resumed(0, 0), 9, 0, BOUNDS)
    assert decide(busy, 9, 1, Bounds(0, 3, 60)).replicas == 3
    assert decide(busy, 0, 1, Bounds(12, 20, 60)).replicas == 12


def test_the_default_maximum_is_never_below_the_minimum():
    assert Bounds.of(FunctionScaling()) == (1, 10, 300)
    assert Bounds.of(FunctionScaling(min_replicas=30, scale_down_delay="1m")) == (30, 30, 60)


@settings(max_examples=60)
@given(st.lists(st.floats(0, 30), max_size=60), st.integers(0, 3), st.integers(3, 20))
def test_any_load_is_met_within_bounds_and_no_rise_is_undone_within_the_delay(loads, least, most):
    delay = 10
    sizes = simulated(loads + [0] * (delay + 1), Bounds(least, most, delay))
    assert all(least <= size <= most for size in sizes)
    assert all(size >= min(load - 0.1, most) for load, size in zip(loads, sizes, strict=False))
    for tick, (before, after) in enumerate(pairwise(sizes), 1):
        if after > before:
            assert min(sizes[tick : tick + delay]) == after
    assert sizes[-1] == least
