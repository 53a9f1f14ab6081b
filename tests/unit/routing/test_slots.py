from contextlib import suppress

import pytest

from warmrun.routing.slots import Slots
from warmrun_api.errors import Busy
from warmrun_api.limits import GATEWAY_SLOT_BYTES


def fill(slots, holder, input_bytes=0):
    calls = 0
    with suppress(Busy):
        while slots.take(holder, input_bytes):
            calls += 1
    return calls


def test_a_busy_function_leaves_room_for_the_next():
    slots = Slots(64)
    assert [fill(slots, holder) for holder in "abcd"] == [32, 16, 8, 4]


def test_large_inputs_take_more_slots():
    assert fill(Slots(64), "a", 3 * GATEWAY_SLOT_BYTES) == 8


def test_the_first_comer_gives_way_as_its_calls_end():
    slots = Slots(60)
    held = {holder: fill(slots, holder) for holder in "ab"}
    for holder in "ab" * 30:
        slots.give_back(holder, 1)
        held[holder] += fill(slots, holder) - 1
    assert held == pytest.approx({"a": 20, "b": 20}, abs=1)
