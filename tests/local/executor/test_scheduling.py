import asyncio
from collections import Counter

import pytest

from tests.local.executor.harness import ASYNC_GATED, GATED, PID, is_gone
from tests.support.waiting import async_eventually
from warmrun_api import limits
from warmrun_api.errors import Busy, ExecutionTimeout, QueueFull, QueueTimeout


async def test_a_burst_from_cold_fills_the_workers_and_the_queue_and_no_more(python):
    function = await python.deploy(GATED, {"max_workers": 2, "max_queue_size": 10})
    assert (await function.metrics()).workers.total == 0
    calls = [asyncio.create_task(function(f"c{n}")) for n in range(50)]
    await asyncio.wait(calls[12:])
    assert all(isinstance(call.exception(), QueueFull) for call in calls[12:])
    await function.reaches(busy=2, pending=0)
    assert (await function.metrics()).queue_length == 10
    function.open()
    assert len(set(await asyncio.gather(*calls[:12]))) <= 2


async def test_calls_go_to_the_least_loaded_and_then_the_least_used_worker(python):
    function = await python.deploy(ASYNC_GATED, {"min_workers": 3, "max_workers": 3})
    turns = [await function() for _ in range(6)]
    assert len(set(turns)) == 3
    assert turns[:3] == turns[3:]
    calls = [await function.hold(name) for name in "abcde"]
    assert sorted(Counter(function.began().values()).values()) == [1, 2, 2]
    function.open()
    await asyncio.gather(*calls)


@pytest.mark.parametrize(
    ("source", "stated", "workers"), [(GATED, None, 4), (ASYNC_GATED, None, 1), (GATED, 2, 2)]
)
async def test_only_async_handlers_share_a_worker_unasked(python, source, stated, workers):
    function = await python.deploy(source, {"max_concurrent_requests_per_worker": stated})
    calls = [await function.start(name) for name in "abcd"]
    await async_eventually(lambda: len(function.began()) == 4)
    function.open()
    assert len(set(await asyncio.gather(*calls))) == workers


async def test_higher_priority_leaves_the_queue_first_and_equals_keep_their_order(python):
    function = await python.deploy(GATED, {"max_workers": 1})
    calls = [await function.hold("first")]
    for name, priority in {"a": 0, "b": -1, "c": 5, "d": 0, "e": 5}.items():
        calls.append(await function.start(name, priority=priority))
    function.open()
    await asyncio.gather(*calls)
    assert list(function.began()) == ["first", "c", "e", "a", "d", "b"]


async def test_waiting_and_running_have_separate_timeouts(python):
    function = await python.deploy(GATED, {"max_workers": 1, "queue_timeout": "50ms"})
    running = await function.hold("a")
    with pytest.raises(QueueTimeout, match="queue timeout of 50ms"):
        await function("b")
    function.open()
    await running
    assert list(function.began()) == ["a"]
    await function.configure(execution_timeout="50ms")
    (function.folder / "open-all").unlink()
    with pytest.raises(ExecutionTimeout, match="execution timeout of 50ms"):
        await function("c")


async def test_a_call_that_waits_for_a_starting_worker_is_not_queued(python):
    source = f"import time; time.sleep(0.2)\n{PID}"
    function = await python.deploy(source, {"queue_timeout": "20ms", "max_queue_size": 0})
    assert await function()


async def test_callers_who_hang_up_in_the_queue_never_run(python):
    function = await python.deploy(GATED, {"max_workers": 1})
    running = await function.hold("a")
    queued = [await function.start(name) for name in "bcd"]
    assert (await function.metrics()).queue_length == 3
    for call in queued:
        call.cancel()
    await asyncio.wait(queued)
    assert (await function.metrics()).queue_length == 0
    function.open()
    assert await running == await function()
    assert list(function.began()) == ["a"]


async def test_a_hang_up_cancels_an_async_handler_and_lets_a_plain_one_finish(python):
    for source, stays_busy in ((ASYNC_GATED, False), (GATED, True)):
        function = await python.deploy(source)
        (await function.hold("a")).cancel()
        if stays_busy:
            with pytest.raises(Busy):
                await function()
            function.open()
        await function.reaches(idle=1)
        assert await function() == function.began()["a"]


async def test_idle_workers_are_trimmed_to_the_minimum(python):
    function = await python.deploy(GATED, {"min_workers": 1, "idle_timeout": "50ms"})
    calls = [await function.hold(name) for name in "abc"]
    function.open()
    await asyncio.gather(*calls)
    await function.reaches(total=1)
    survivor = await function()
    await function.configure(min_workers=0, idle_timeout="50ms")
    await async_eventually(lambda: is_gone(survivor))
    assert await function()


@pytest.mark.parametrize("most", [1, 3])
async def test_a_worker_is_recycled_after_its_calls(python, most):
    source = PID.replace("def", "async def")
    function = await python.deploy(source, {"max_workers": 1, "max_requests_per_worker": most})
    pids = await asyncio.gather(*(function() for _ in range(6)))
    assert set(Counter(pids).values()) == {most}


async def test_a_queue_is_bounded_in_bytes(serve, monkeypatch):
    monkeypatch.setattr(limits, "RUN_QUEUE_BYTES", 250)
    monkeypatch.setattr(limits, "SERVER_QUEUE_BYTES", 280)
    server, body = await serve(), b"null".ljust(100)
    one, other = [await server.deploy(GATED, {"max_workers": 1}) for _ in range(2)]
    calls = [await one.hold("a"), await other.hold("a")]
    calls += [await one.start(body=body), await one.start(body=body), await other.start(body=body)]
    with pytest.raises(QueueFull, match="250 bytes"):
        await one(body=body)
    with pytest.raises(QueueFull, match="280 bytes"):
        await other(body=body)
    one.open()
    other.open()
    await asyncio.gather(*calls)


async def test_the_servers_settings_fill_in_what_a_pool_leaves_out(serve):
    server = await serve(min_workers=2, max_workers=3)
    for pool, bounds in (({}, (2, 3)), ({"max_workers": 1}, (1, 1)), ({"min_workers": 4}, (4, 4))):
        metrics = await (await server.deploy(PID, pool)).metrics()
        assert (metrics.min_workers, metrics.max_workers) == bounds
        assert metrics.workers.idle == bounds[0]


async def test_metrics_count_calls_failures_and_starts(python):
    function = await python.deploy("handler = lambda event: 1 / event", function_name="divide")
    for event in (1, 1, 1, 0):
        await asyncio.gather(function(event), return_exceptions=True)
    metrics = await function.metrics()
    assert (metrics.function, metrics.total_requests, metrics.error_rate) == ("divide", 4, 0.25)
    assert (metrics.failures, metrics.startups) == ({"HandlerError": 1}, {"ready": 1})
    assert sum(metrics.duration.counts) == 4
    assert metrics.response_time.avg == pytest.approx(1000 * metrics.duration.sum / 4)
    assert 0 < metrics.response_time.p50 <= metrics.response_time.p99
    assert 0 < metrics.rps <= 4
