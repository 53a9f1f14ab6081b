import asyncio

import pytest

from warmrun.common.tasks import running, spawn
from warmrun_api.errors import NotFound


async def fails(error=KeyError):
    raise error("as planned")


async def returns():
    pass


async def awaits_what_was_cancelled():
    future = asyncio.Future()
    future.cancel()
    await future


@pytest.mark.parametrize(
    ("loop", "words"),
    [
        (fails, "as planned"),
        (returns, "returns ended while it was still needed"),
        (awaits_what_was_cancelled, "awaited something that was cancelled"),
    ],
)
async def test_a_loop_that_ends_in_any_way_interrupts_its_block(loop, words):
    with pytest.raises((KeyError, RuntimeError), match=words):
        async with running(asyncio.sleep(60), loop()):
            await asyncio.sleep(60)


async def test_a_loop_may_return_when_it_is_told_to_stop():
    async def polite():
        try:
            await asyncio.sleep(60)
        except asyncio.CancelledError:
            stopped.append(True)

    stopped = []
    async with running(polite()):
        await asyncio.sleep(0)
    assert stopped


@pytest.mark.parametrize(
    ("error", "awaited", "logged"),
    [(KeyError, False, 1), (KeyError, True, 1), (NotFound, False, 1), (NotFound, True, 0)],
)
async def test_a_job_that_fails_is_logged_at_once(error, awaited, logged, caplog):
    await asyncio.wait([spawn(fails(error), awaited=awaited)])
    assert caplog.messages == ["The background task fails failed"] * logged
