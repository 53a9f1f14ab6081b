import asyncio
import time
from dataclasses import replace

import psutil
import pytest

from tests.local.executor.harness import ECHO, GATED, PID, has_exited, is_gone
from tests.support.waiting import async_eventually
from warmrun.contracts.runtime_server import Registration, RegistrationState
from warmrun_api.errors import (
    AlreadyExists,
    Busy,
    Cancelled,
    Conflict,
    InvalidRequest,
    NotFound,
    NotReady,
    WorkerCrashed,
)


async def test_the_same_attempt_gives_the_same_registration(python):
    workload = python.workload(f"print('loaded')\n{ECHO}", attempt=2)
    first, second = await asyncio.gather(python.register(workload), python.register(workload))
    assert (
        first.registration == second.registration == (await python.register(workload)).registration
    )
    assert await python.messages(workload.run_uid) == ["loaded"]
    with pytest.raises(AlreadyExists):
        await python.register(replace(workload, digest="other"))
    with pytest.raises(Conflict):
        await python.register(replace(workload, attempt=1))


async def test_a_higher_attempt_cancels_calls_and_ends_the_old_id(python):
    workload = python.workload(GATED)
    old = await python.register(workload)
    call = await old.hold("a")
    new = await python.register(replace(workload, attempt=2))
    with pytest.raises(Cancelled):
        await call
    for stale in (old(), old.unregister(), python.executor.status(old.registration)):
        with pytest.raises(Conflict):
            await stale
    assert await new() != old.began()["a"]


async def test_malformed_registrations_are_refused(python, tmp_path):
    workload = python.workload(ECHO)
    (python.workspace / "link").symlink_to(tmp_path)
    for change in (
        {"run_uid": ""},
        {"attempt": 0},
        {"digest": ""},
        {"digest": "d" * 129},
        {"handler": ""},
        {"handler": "handler"},
        {"handler": "../app.handler"},
        {"handler": "/app.handler"},
        {"working_dir": python.workspace / "missing"},
        {"working_dir": python.workspace / "link"},
        {"env": {"A": "\0"}},
    ):
        with pytest.raises(InvalidRequest):
            await python.register(replace(workload, **change))


async def test_a_run_with_no_pool_takes_one_call_at_a_time(python):
    function = await python.deploy(GATED)
    call = await function.hold("a")
    with pytest.raises(Busy):
        await function()
    function.open()
    assert await call == await function()


async def test_status_follows_activity(python):
    before = time.time()
    function = await python.deploy(GATED)
    registered = await python.executor.status(function.registration)
    assert (registered.state, registered.in_flight) == (RegistrationState.READY, 0)
    assert registered.last_activity >= before
    call = await function.hold("a")
    during = await python.executor.status(function.registration)
    function.open()
    await call
    after = await python.executor.status(function.registration)
    assert (during.in_flight, after.in_flight) == (1, 0)
    assert registered.last_activity < during.last_activity < after.last_activity


async def test_a_drain_finishes_running_calls_and_refuses_the_rest(python):
    function = await python.deploy(GATED, {"max_workers": 1})
    running, queued = await function.hold("a"), await function.start("b")
    draining = asyncio.create_task(function.unregister(60))
    for refused in (queued, function()):
        with pytest.raises(NotReady):
            await refused
    assert (await python.executor.status(function.registration)).state is RegistrationState.DRAINING
    function.open()
    await draining
    assert is_gone(await running)
    assert list(function.began()) == ["a"]
    await function.unregister()
    with pytest.raises(NotFound):
        await function()


async def test_a_second_unregistration_can_shorten_the_drain(python):
    function = await python.deploy(GATED)
    call = await function.hold("a")
    await asyncio.gather(function.unregister(300), function.unregister(0.01))
    with pytest.raises(Cancelled):
        await call


async def test_a_half_made_registration_can_be_removed(python):
    workload = python.workload("import os, time; print(os.getpid()); time.sleep(300)")
    registering = asyncio.create_task(python.register(workload))
    (pid,) = await async_eventually(lambda: python.messages(workload.run_uid))
    await python.executor.unregister(Registration(workload.run_uid, ""), 0)
    assert is_gone(int(pid))
    with pytest.raises(Conflict):
        await registering


async def test_a_dismissed_worker_runs_its_exit_hooks(python):
    function = await python.deploy(f"import atexit; atexit.register(print, 'bye')\n{ECHO}")
    await function.unregister()
    assert await python.messages(function.registration.run_uid) == ["bye"]


async def test_a_killed_template_is_replaced(python):
    function = await python.deploy(GATED)
    call = await function.hold("a")
    psutil.Process(function.began()["a"]).parent().kill()
    with pytest.raises(WorkerCrashed):
        await call
    assert await function()


async def test_a_killed_template_leaves_no_process_behind(python):
    function = await python.deploy("""
        import os, subprocess, sys
        apart = subprocess.Popen(["sleep", "300"], start_new_session=sys.platform == "linux")
        handler = lambda event: [os.getppid(), apart.pid]
    """)
    template, apart = await function()
    psutil.Process(template).kill()
    await async_eventually(lambda: is_gone(template) and has_exited(apart))


async def test_a_worker_that_died_idle_costs_no_call(python):
    function = await python.deploy(PID)
    worker = psutil.Process(await function())
    worker.kill()
    worker.wait()  # Blocks the event loop, so the pool has not heard of it.
    assert await function() != worker.pid
