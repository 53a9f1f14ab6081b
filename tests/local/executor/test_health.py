"""Real workers that stop answering, and a server that stops listening."""

import os
import signal
import time

import pytest

from tests.local.executor.harness import PID
from tests.support.waiting import async_eventually


@pytest.mark.parametrize("source", [PID, PID.replace("def handler", "async def handler")])
async def test_a_frozen_idle_worker_is_reported_and_lives_on(serve, caplog, source):
    function = await (await serve(health_check_interval_ms=20)).deploy(source)
    pid = await function()
    os.kill(pid, signal.SIGSTOP)
    await function.reaches(unresponsive=1)
    await async_eventually(lambda: f"(process {pid}) does not answer a ping" in caplog.text)
    os.kill(pid, signal.SIGCONT)
    await function.reaches(unresponsive=0)
    assert await function() == pid


async def test_a_call_that_ended_while_the_server_was_paused_is_not_timed_out(python):
    function = await python.deploy("def handler(event):\n open('ended', 'w'); return 'x' * 10**6")
    call = await function.start(timeout=0.05)
    while not (function.folder / "ended").exists():
        time.sleep(0.01)  # The event loop stands still.
    time.sleep(1)
    assert len(await call) == 10**6
