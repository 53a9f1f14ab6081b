"""The server's workers and memory, between several Runs."""

import asyncio
import os
import signal

import pytest

from tests.local.executor.harness import GATED, PID, is_gone
from tests.support.waiting import async_eventually
from warmrun.contracts.invoker import Envelope
from warmrun.pool.config import Config
from warmrun.pool.manager import Manager
from warmrun.pool.memory import Memory
from warmrun.pool.program import Program
from warmrun_api.errors import Busy, WorkerCrashed

GIB = 2**30


async def test_minimums_must_fit_the_cap(serve):
    server = await serve(max_total_workers=3)
    first = await server.deploy(PID, {"min_workers": 2})
    with pytest.raises(Busy, match="POOL_MAX_TOTAL_PODS"):
        await server.deploy(PID, {"min_workers": 2})
    second = await server.deploy(PID, {"min_workers": 1})
    with pytest.raises(Busy, match="POOL_MAX_TOTAL_PODS"):
        await second.configure(min_workers=2)
    with pytest.raises(Busy, match="no room for a worker within 50ms"):
        await server.deploy(PID, {"queue_timeout": "50ms"})
    await first.unregister()
    await second.configure(min_workers=3)
    await second.reaches(idle=3)


async def test_a_busy_function_leaves_room_for_a_quiet_one(serve):
    server = await serve(max_total_workers=3)
    busy, quiet = await server.deploy(GATED, {}), await server.deploy(PID, {})
    calls = [await busy.start(name) for name in "abcde"]
    await busy.reaches(busy=2, pending=0)
    assert await quiet()
    assert len(busy.began()) <= 2
    busy.open()
    await asyncio.gather(*calls)


async def test_busy_functions_come_to_share_the_cap_evenly(serve):
    server = await serve(max_total_workers=4)
    first = await server.deploy(GATED, {})
    calls = [await first.hold(name) for name in "abcd"]
    calls += [await first.start(name) for name in "efgh"]
    deploying = asyncio.create_task(server.deploy(GATED, {"min_workers": 1}))
    while (await server.executor.metrics()).total_services < 2:
        await asyncio.sleep(0.01)
    first.open("a")
    second = await deploying
    calls += [await second.start(name) for name in "abc"]
    first.open("b")
    await second.reaches(busy=2)
    await first.reaches(busy=2)
    first.open()
    second.open()
    await asyncio.gather(*calls)


async def test_more_runs_than_workers_take_turns(serve):
    server = await serve(max_total_workers=2)
    functions = [await server.deploy(PID) for _ in range(5)]
    for _ in range(2):
        pids = await asyncio.gather(*(function() for function in functions))
        assert sum(not is_gone(pid) for pid in pids) <= 2


@pytest.fixture
async def container(python, tmp_path):
    """A pool in a made-up cgroup, as tests cannot set a real limit without root."""
    cgroup = tmp_path / "cgroup"
    cgroup.mkdir()
    (cgroup / "memory.max").write_text(str(GIB))
    (cgroup / "memory.current").write_text(str(GIB))
    (cgroup / "memory.stat").write_text("anon 1\ninactive_file 0\n")
    (cgroup / "memory.events").write_text("oom 4\noom_kill 4\n")
    async with Manager(memory=Memory(cgroup)) as manager:
        program = Program(directory=python.folder(GATED), handler="app.handler")
        yield cgroup, await manager.open(program, Config(max_workers=2, max_queue_size=9))


async def test_a_pool_grows_only_when_another_worker_fits(container):
    cgroup, service = container
    calls = [asyncio.create_task(service.invoke(Envelope(body))) for body in (b'"a"', b"null")]
    await async_eventually((service.program.directory / "began").exists)
    assert (len(service.fleet.workers), service.metrics().queue_length) == (1, 1)
    (cgroup / "memory.stat").write_text(f"inactive_file {GIB // 2}\n")
    await calls[1]
    calls[0].cancel()


async def test_a_death_for_lack_of_memory_is_reported_as_such(container):
    cgroup, service = container
    (cgroup / "memory.events").write_text("oom 5\noom_kill 5\n")
    for expected in ("^the worker ran out of memory", "^the worker was killed by signal 9"):
        pid = int((await service.invoke(Envelope(b"null"))).output)
        call = asyncio.create_task(service.invoke(Envelope(b'"a"')))
        await async_eventually(lambda: service.metrics().workers.busy)
        os.kill(pid, signal.SIGKILL)
        with pytest.raises(WorkerCrashed, match=expected):
            await call
