import asyncio
from dataclasses import replace

import pytest

from tests.local.executor.harness import GATED, PID, is_gone
from tests.support.waiting import async_eventually
from warmrun_api.models import Pool


async def test_fewer_workers_lets_long_calls_finish(python):
    function = await python.deploy(GATED, {"max_workers": 3})
    calls = [await function.hold(name) for name in "abc"]
    await function.configure(max_workers=1)
    function.open()
    pids = await asyncio.gather(*calls)
    await async_eventually(lambda: sum(map(is_gone, pids)) == 2)
    assert await function() in pids


async def test_more_workers_serve_the_queue_at_once(python):
    function = await python.deploy(GATED, {"max_workers": 1})
    running, queued = await function.hold("a"), await function.start()
    await function.configure(max_workers=2)
    assert await queued != function.began()["a"]
    function.open()
    await running


async def test_concurrency_changes_in_place(python):
    function = await python.deploy(GATED, {"min_workers": 1, "max_workers": 1})
    pid = await function()
    for concurrency, names in ((2, "ab"), (1, "c")):
        await function.configure(max_workers=1, max_concurrent_requests_per_worker=concurrency)
        calls = [await function.hold(name) for name in names]
        await function.reaches(busy=1)
        for name in names:
            function.open(name)
        assert set(await asyncio.gather(*calls)) == {pid}


@pytest.mark.parametrize(
    "change", [{"execution_timeout": "1m"}, {"max_requests_per_worker": 10**6}]
)
@pytest.mark.parametrize("max_workers", [2, 3])
async def test_a_rolling_replacement_loses_no_call(python, change, max_workers):
    pool = {"min_workers": 2, "max_workers": max_workers, "max_requests_per_worker": 0}
    function = await python.deploy(PID, pool)
    old = {await function(), await function()}
    await function.configure(**pool | change)
    while not all(map(is_gone, old)):
        assert (await function.metrics()).workers.total >= 1
        await function()
    await function.reaches(total=2, pending=0)


async def test_a_replacement_refuses_no_call_that_had_room_before(python):
    pool = {"max_workers": 2, "max_concurrent_requests_per_worker": 2, "max_queue_size": 0}
    function = await python.deploy(GATED, pool | {"min_workers": 2})
    calls = [await function.hold(name) for name in "abc"]
    await function.configure(**pool, execution_timeout="1m")
    calls.append(await function.start())
    function.open()
    await asyncio.gather(*calls)


async def test_registering_again_applies_the_pool(python):
    workload = python.workload(PID)
    function = await python.register(workload)
    await python.register(replace(workload, pool=Pool(min_workers=2)))
    await function.reaches(idle=2)
