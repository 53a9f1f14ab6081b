"""What the benchmarks deploy. Each worker counts its calls in a file of its own, in $COUNTS."""

import asyncio
import mmap
import os
import time
from pathlib import Path

with Path(os.environ["COUNTS"], str(os.getpid())).open("a+b") as file:
    file.truncate(8)
    calls = memoryview(mmap.mmap(file.fileno(), 8)).cast("q")


def plain(event):
    calls[0] += 1
    return event


async def coroutine(event):
    calls[0] += 1
    return event


def plain_sleep(event):
    calls[0] += 1
    time.sleep(event)


async def coroutine_sleep(event):
    calls[0] += 1
    await asyncio.sleep(event)
