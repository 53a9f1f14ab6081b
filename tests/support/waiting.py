"""Waits for conditions. The timeouts are generous, and only ever reached by a failing test."""

import asyncio
import inspect
import time

PATIENCE = 60


def eventually(condition, timeout=PATIENCE, interval=0.02, what=None):
    """Returns the first truthy value that `condition()` gives."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, _complaint(condition, timeout, what)
        time.sleep(interval)
    return value


async def async_eventually(condition, timeout=PATIENCE, interval=0.01, what=None):
    """As `eventually`, and `condition` may be async."""
    deadline = time.monotonic() + timeout
    while True:
        value = condition()
        if value := await value if inspect.isawaitable(value) else value:
            return value
        assert time.monotonic() < deadline, _complaint(condition, timeout, what)
        await asyncio.sleep(interval)


def _complaint(condition, timeout, what):
    return f"not within {timeout} s: {what or inspect.getsource(condition).strip()}"
