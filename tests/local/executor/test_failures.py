import asyncio
import os
import signal
import subprocess
import sys

import pytest

from tests.local.executor.harness import ASYNC_GATED, GATED, PID, has_exited, is_gone
from tests.support.waiting import async_eventually, eventually
from warmrun_api import limits
from warmrun_api.errors import ExecutionTimeout, HandlerError, StartupFailed, WorkerCrashed

FRAGILE = f"""
    import os, time
    assert not os.path.exists("broken"), "the database is away"
    while os.path.exists("slow"): time.sleep(0.01)
    {GATED}
"""


async def answers(function):
    (outcome,) = await asyncio.gather(function(), return_exceptions=True)
    return not isinstance(outcome, StartupFailed) and outcome


async def test_a_killed_worker_fails_only_its_own_calls_and_is_replaced(python):
    function = await python.deploy(GATED, {"min_workers": 2, "max_workers": 2})
    doomed, spared = await function.hold("a"), await function.hold("b")
    queued = await function.start()
    os.kill(function.began()["a"], signal.SIGKILL)
    with pytest.raises(WorkerCrashed, match="SIGKILL"):
        await doomed
    assert await queued not in function.began().values()
    function.open()
    assert await spared == function.began()["b"]
    metrics = await function.metrics()
    assert (metrics.crash_count, metrics.workers.total) == (1, 2)


async def test_a_timeout_lets_the_workers_other_calls_finish_first(python):
    function = await python.deploy(ASYNC_GATED, {"max_workers": 2})
    other = await function.hold("a")
    with pytest.raises(ExecutionTimeout):
        await function("b", timeout=0.05)
    pid = function.began()["a"]
    assert await function() != pid
    function.open()
    assert await other == pid
    await async_eventually(lambda: is_gone(pid))
    assert (await function.metrics()).crash_count == 0


async def test_the_breaker_opens_after_repeated_errors(serve):
    server = await serve(startup_retry_base_delay_ms=600_000, startup_retry_max_delay_ms=600_000)
    function = await server.deploy(FRAGILE, {})
    (function.folder / "broken").touch()
    for _ in range(5):
        with pytest.raises(StartupFailed, match="the database is away"):
            await function()
    assert (await function.metrics()).startups["error"] == limits.STARTUP_ERRORS


async def test_the_breaker_closes_again(serve):
    function = await (await serve(startup_retry_base_delay_ms=20)).deploy(FRAGILE, {})
    (function.folder / "broken").touch()
    assert not await answers(function)
    (function.folder / "broken").unlink()
    await async_eventually(lambda: answers(function))


async def test_an_open_breaker_leaves_the_queue_to_the_workers_that_exist(python):
    function = await python.deploy(FRAGILE, {"min_workers": 1})
    running = await function.hold("a")
    (function.folder / "broken").touch()
    queued = await function.start()
    await function.counts_starts("error", limits.STARTUP_ERRORS)
    function.open()
    assert await queued == await running


async def test_a_start_that_times_out_is_tried_again_without_a_call(serve):
    server = await serve(startup_retry_base_delay_ms=20, startup_retry_max_delay_ms=40)
    function = await server.deploy(FRAGILE, {})
    (function.folder / "slow").touch()
    await function.configure(min_workers=1, ready_timeout="50ms")
    with pytest.raises(StartupFailed, match="ready timeout of 50ms"):
        await function()
    await function.counts_starts("timeout", 2)
    (function.folder / "slow").unlink()
    await function.configure(min_workers=1)
    await function.reaches(idle=1)


async def test_the_health_check_reports_empty_and_failing_pools(serve, caplog):
    server = await serve(health_check_interval_ms=10)
    failing = await server.deploy("handler = lambda event: 1 / 0")
    with pytest.raises(HandlerError):
        await failing()
    empty = await server.deploy(FRAGILE, {})
    (empty.folder / "broken").touch()
    await empty.configure(min_workers=1)
    await async_eventually(lambda: "has no worker" in caplog.text)
    await async_eventually(lambda: "100% of a pool's recent calls failed" in caplog.text)


def test_nothing_outlives_a_killed_server(tmp_path):
    (tmp_path / "app.py").write_text(
        f"{PID}\nimport subprocess, signal\nsignal.signal(signal.SIGTERM, signal.SIG_IGN)\n"
        "print(os.getppid(), os.getpid(), subprocess.Popen(['sleep', '300']).pid)"
    )
    script = """
import asyncio, os, pathlib
from warmrun.pool.manager import Config, Manager, Program
async def main():
    async with Manager() as manager:
        log = lambda stream, lines, call: os.write(1, lines)
        program = Program(directory=pathlib.Path.cwd(), handler="app.handler", log=log)
        await manager.open(program, Config())
        await asyncio.sleep(300)
asyncio.run(main())
"""
    with subprocess.Popen(
        [sys.executable, "-c", script], cwd=tmp_path, stdout=subprocess.PIPE
    ) as server:
        template, *descendants = map(int, server.stdout.readline().split())
        server.kill()
    eventually(lambda: all(map(is_gone, descendants)) and has_exited(template))
