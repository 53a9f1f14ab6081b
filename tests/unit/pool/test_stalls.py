"""When a function's call may wait in a queue, and when that could be a deadlock."""

import asyncio

import pytest

from warmrun.pool.program import Program
from warmrun.worker.frames import Kind
from warmrun_api.errors import Busy
from warmrun_api.limits import NESTED_STALL_SECONDS


@pytest.fixture(autouse=True)
def host_that_never_answers(monkeypatch):
    def program(**fields):
        return Program(**fields, host=lambda request: asyncio.Event().wait())

    monkeypatch.setattr("tests.unit.pool.conftest.Program", program)


async def ask_host(world, invocation_id):
    process = world.process_of(invocation_id)
    head = b'{"question": 1, "capability": "invoke", "name": "other"}'
    process.say(Kind.QUESTION, process.calls[invocation_id], head)
    await world.settle()


async def test_it_waits_while_a_worker_does_work_of_its_own(world):
    service = await world.open(max_workers=2)
    for name in ("working", "asking"):
        await world.call(service, name)
    await ask_host(world, "asking")
    nested = await world.call(service, "nested", depth=1)
    await world.elapse(5 * NESTED_STALL_SECONDS)
    await world.finish("working", "nested")
    assert nested.result().output == b'"nested"'


async def test_it_is_refused_once_every_worker_has_waited_for_a_function(world):
    service = await world.open()
    await world.call(service, "asking")
    ordinary = await world.call(service, "ordinary")
    nested = await world.call(service, "nested", depth=1)
    await world.elapse(2 * NESTED_STALL_SECONDS)
    await ask_host(world, "asking")
    await world.elapse(NESTED_STALL_SECONDS - 0.2)
    assert not nested.done()
    await world.elapse(0.4)
    with pytest.raises(Busy, match="cycle"):
        nested.result()
    assert not ordinary.done()


async def test_it_is_refused_if_the_server_has_no_worker_for_it(server_of):
    world = server_of(1)
    callee = await world.open("callee", idle_timeout=60)
    await world.call(await world.open("caller"), "asking")
    await ask_host(world, "asking")
    nested = await world.call(callee, "nested", depth=1)
    await world.elapse(NESTED_STALL_SECONDS + 0.2)
    with pytest.raises(Busy, match="POOL_MAX_TOTAL_PODS"):
        nested.result()


async def test_it_waits_for_a_worker_that_is_loading(world):
    service = await world.open(max_workers=2)
    await world.call(service, "asking")
    await ask_host(world, "asking")
    world.hanging_imports.add("app")
    nested = await world.call(service, "nested", depth=1)
    await world.elapse(5 * NESTED_STALL_SECONDS)
    assert not nested.done()


async def test_deeper_calls_leave_the_queue_first_within_a_priority(world):
    service = await world.open()
    await world.call(service, "running")
    for name, fields in {"plain": {}, "deep": {"depth": 2}, "urgent": {"priority": 1}}.items():
        await world.call(service, name, **fields)
    await world.finish("running", "urgent", "deep")
    assert world.began == ["running", "urgent", "deep", "plain"]
