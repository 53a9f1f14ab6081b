import asyncio
import gc
import sys
from contextlib import suppress

import psutil

from tests.local.executor.harness import PID
from warmrun_api import limits
from warmrun_api.errors import HandlerError

BUSY = """
    import gc, os, sys
    async def handler(event, context):
        if event == "count":
            gc.collect()
            return sys.getallocatedblocks(), len(os.listdir("/dev/fd"))
        print("a line")
        return [lambda: 1, lambda: 1 / 0, lambda: (n for n in range(3))][event]()
"""


async def test_memory_and_descriptors_stay_flat(python, monkeypatch):
    monkeypatch.setattr(limits, "RUN_LOG_BYTES", 0)
    function = await python.deploy(BUSY, {"max_workers": 1, "max_requests_per_worker": 0})

    async def caller():
        for n in range(100):
            with suppress(HandlerError):
                reply = await function.invoke(n % 3)
                if n % 3 == 2:
                    await anext(reply)
                    await reply.aclose()

    async def footprint_after_calls():
        await asyncio.gather(*(caller() for _ in range(20)))
        await function.reaches(idle=1)
        in_worker = await function("count")
        gc.collect()
        return sys.getallocatedblocks(), psutil.Process().num_fds(), *in_worker

    before, after = await footprint_after_calls(), await footprint_after_calls()
    server_blocks, server_fds, worker_blocks, worker_fds = map(int.__sub__, after, before)
    assert max(server_blocks, worker_blocks) < 500, "one for each call would be 2000"
    assert max(server_fds, worker_fds) <= 0


async def test_an_idle_worker_is_small(python):
    worker = psutil.Process(await (await python.deploy(PID))())
    assert worker.memory_full_info().uss < 8_000_000
