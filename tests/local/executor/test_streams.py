import asyncio
import json

import pytest

from tests.support.waiting import async_eventually
from warmrun.contracts.invoker import BYTES, JSON, StreamEnd
from warmrun_api import limits
from warmrun_api.errors import ExecutionTimeout, HandlerError, InvalidOutput, WorkerCrashed

GENERATOR = """
    import itertools, os
    {prefix}def {name}(event):
        try:
            for item in eval(event):
                print("made")
                yield item
        finally:
            print("closed")
    {alias}
"""


@pytest.fixture(params=["plain", "plain, shared", "async", "async behind a plain decorator"])
async def generator(request, python):
    wrapped = "decorator" in request.param
    source = GENERATOR.format(
        prefix="async " if "async" in request.param else "",
        name="inner" if wrapped else "handler",
        alias="handler = lambda event: inner(event)" if wrapped else "",
    )
    concurrency = 2 if "shared" in request.param else None
    return await python.deploy(
        source, {"min_workers": 1, "max_concurrent_requests_per_worker": concurrency}
    )


async def printed(function, word):
    return sum(line.message == word for line in await function.logs())


async def test_items_arrive_in_order_and_then_the_end(generator):
    *items, last, end = [each async for each in await generator.invoke("[*range(100), b'hi']")]
    assert [(json.loads(each.output), each.content_type) for each in items] == [
        (n, JSON) for n in range(100)
    ]
    assert (last.output, last.content_type) == (b'"aGk="', BYTES)
    assert end == StreamEnd(None, "made\n" * 101 + "closed\n")
    assert [each async for each in await generator.invoke("[]")] == [StreamEnd(None, "closed\n")]


async def test_a_failure_comes_after_the_items_before_it(generator):
    for second, error in {
        "1 / 0": HandlerError,
        "id": InvalidOutput,
        "os._exit(1)": WorkerCrashed,
    }.items():
        stream = await generator.invoke(f"({second} if n else n for n in range(2))")
        assert (await anext(stream)).output == b"0"
        with pytest.raises(error):
            await anext(stream)
    with pytest.raises(HandlerError):
        await generator.invoke("1 / 0")


async def test_a_generator_waits_for_its_reader_and_is_closed_when_it_leaves(generator):
    for item, lead in (("'x' * 200_000", 2), ("1", limits.GENERATOR_LEAD_ITEMS)):
        made, closed = await printed(generator, "made"), await printed(generator, "closed")
        stream = await generator.invoke(f"itertools.repeat({item})")
        while await printed(generator, "made") < made + lead:
            await asyncio.sleep(0.01)
        await stream.aclose()
        await generator.reaches(running=0, idle=1)
        assert await printed(generator, "made") == made + lead
        assert await printed(generator, "closed") == closed + 1
    assert (await generator.metrics()).startups == {"ready": 1}


async def test_hanging_up_at_any_moment_gives_the_slot_back(generator):
    for turns in range(30):
        call = asyncio.create_task(generator.invoke("itertools.count()"))
        for _ in range(turns * turns // 10):
            await asyncio.sleep(0)
        if not call.cancel():
            await call.result().aclose()
    await generator.reaches(running=0, pending=0)
    assert (await generator.executor.status(generator.registration)).in_flight == 0


async def test_a_reader_that_stalls_times_out_and_costs_no_worker(generator, monkeypatch):
    monkeypatch.setattr(limits, "GENERATOR_STALL_SECONDS", 0.05)
    stream = await generator.invoke("itertools.count()")
    await async_eventually(lambda: printed(generator, "closed"))
    with pytest.raises(ExecutionTimeout, match="not read for the limit of 50ms"):
        [each async for each in stream]
    await generator.reaches(idle=1)
    assert (await generator.metrics()).startups == {"ready": 1}
