"""Where a call goes, and what each deadline and fault does to it."""

import pytest

from warmrun.worker.frames import Kind
from warmrun_api.errors import (
    ExecutionTimeout,
    Internal,
    QueueFull,
    QueueTimeout,
    StartupFailed,
    WorkerCrashed,
)
from warmrun_api.limits import LATE_RESULT_SECONDS


async def test_a_call_goes_to_the_least_loaded_worker_and_then_the_least_used(world):
    service = await world.open(min_workers=2, max_workers=2, async_concurrency=2)
    first, second = world.processes()
    await world.call(service, "a")
    await world.finish("a")
    for name in "bcd":
        await world.call(service, name)
    assert (list(first.calls), list(second.calls)) == (["c"], ["b", "d"])


async def test_the_queue_is_by_priority_then_by_arrival_and_has_a_bound(world):
    service = await world.open(max_queue_size=3)
    for name, priority in {"running": 0, "low": -1, "early": 5, "late": 5}.items():
        await world.call(service, name, priority=priority)
    assert isinstance((await world.call(service, "extra")).exception(), QueueFull)
    await world.finish("running", "early", "late")
    assert world.began == ["running", "early", "late", "low"]


async def test_the_execution_timeout_counts_from_the_end_of_the_wait(world):
    service = await world.open(queue_timeout=20, execution_timeout=15)
    calls = {name: await world.call(service, name) for name in "abc"}
    await world.elapse(10)
    await world.finish("a")
    await world.elapse(14)
    assert isinstance(calls["c"].exception(), QueueTimeout)
    assert not calls["b"].done()
    await world.elapse(1)
    assert isinstance(calls["b"].exception(), ExecutionTimeout)
    assert (world.began, world.processes()) == (["a", "b"], [])


async def test_a_pool_grows_with_its_calls_and_shrinks_to_its_minimum(world):
    service = await world.open(min_workers=1, max_workers=3, idle_timeout=60)
    for name in "abcd":
        await world.call(service, name)
    assert len(world.processes()) == 3
    await world.finish(*"abcd")
    await world.elapse(59)
    assert len(world.processes()) == 3
    await world.elapse(1)
    assert len(world.processes()) == 1


async def test_an_import_that_hangs_fails_its_calls_until_a_trial_works(world):
    service = await world.open(idle_timeout=1, ready_timeout=5)
    world.hanging_imports.add("app")
    waiting = await world.call(service, "a")
    await world.elapse(5)
    assert isinstance(waiting.exception(), StartupFailed)
    world.hanging_imports.clear()
    assert isinstance((await world.call(service, "b")).exception(), StartupFailed)
    await world.elapse(1)
    await world.call(service, "c")
    assert world.began == ["c"]


@pytest.mark.parametrize("pause", [3.01, 10])
async def test_an_answer_that_is_waiting_wins_over_its_timer(world, pause):
    service = await world.open(execution_timeout=3, queue_timeout=3)
    first, queued = await world.call(service, "a"), await world.call(service, "b")
    world.answer("a")
    world.clock.time += pause
    while world.clock.fire_next(until=world.clock.time + LATE_RESULT_SECONDS):
        pass
    await world.settle()
    await world.finish("b")
    assert (first.result().output, queued.result().output) == (b'"a"', b'"b"')
    assert len(world.started) == 1


async def test_after_a_pause_a_blocked_worker_has_a_moment_to_finish_sending(world):
    service = await world.open(max_workers=2, execution_timeout=3)
    blocked, endless = await world.call(service, "a"), await world.call(service, "b")
    world.clock.time += 10
    await world.elapse(0.5)
    await world.finish("a")
    await world.elapse(LATE_RESULT_SECONDS)
    assert blocked.result().output == b'"a"'
    assert isinstance(endless.exception(), ExecutionTimeout)


async def test_a_load_that_is_waiting_wins_over_the_ready_timeout(world):
    world.hanging_imports.add("app")
    opening = world.opening("app", ready_timeout=3)
    await world.settle()
    world.processes()[0].say(Kind.LOADED, head=b'{"async": false}')
    await world.elapse(3)
    assert opening.result().metrics().startups == {"ready": 1}


async def test_a_malformed_frame_costs_the_worker_and_is_named(world):
    service = await world.open()
    call = await world.call(service, "a")
    world.process_of("a").say(Kind.FAILED, 1, b'{"code": "Invented"}')
    await world.settle()
    with pytest.raises(WorkerCrashed, match="the worker sent a malformed FAILED frame"):
        call.result()


async def test_our_own_fault_in_a_dispatch_costs_one_call_and_no_worker(world, caplog):
    service = await world.open()
    # No JSON encoder takes a lone surrogate. The dispatch happens as the frame of `a` is read.
    calls = [await world.call(service, name) for name in ("a", "\ud800", "c")]
    await world.finish("a", "c")
    assert isinstance(calls[1].exception(), Internal)
    assert [calls[0].result().output, calls[2].result().output] == [b'"a"', b'"c"']
    assert (len(world.started), service.stats.crashes, service.stats.unfinished) == (1, 0, 0)
    assert "The pool failed to dispatch" in caplog.text


async def test_our_own_fault_with_a_frame_costs_one_call_and_no_worker(world, monkeypatch):
    service = await world.open()
    call = await world.call(service, "a")
    monkeypatch.setattr("warmrun.pool.invocation.ItemStream", None)
    world.process_of("a").say(Kind.ITEM, 1, body=b"1")
    await world.settle()
    assert isinstance(call.exception(), Internal)
    assert world.processes() == world.started


async def test_a_silent_idle_worker_is_reported_and_avoided_but_not_killed(world):
    service = await world.open(min_workers=2, max_workers=2)
    silent, healthy = world.processes()
    silent.frozen = True
    for _ in range(2):
        service.ping()
        service.report_health()
    assert service.metrics().workers.unresponsive == 1
    assert ["does not answer a ping" in line for line in world.said] == [True]
    await world.call(service, "a")
    assert world.process_of("a") is healthy
    silent.say(Kind.PONG)
    await world.settle()
    assert (service.metrics().workers.unresponsive, silent.alive) == (0, True)


async def test_a_worker_that_is_busy_need_not_answer_a_ping(world):
    service = await world.open()
    await world.call(service, "a")
    world.process_of("a").frozen = True
    service.ping()
    service.report_health()
    assert world.said == []
