"""Keeps the event loop awake for an answer that is about to come.

To sleep and be woken again takes about as long as a quick handler does. The loop goes on with all
its other work meanwhile.
"""

import asyncio
import os
from time import monotonic

from warmrun.pool.invocation import Invocation

_LONGEST_SECONDS = 0.00025


def stay_awake_if_quick(call: Invocation, loop: asyncio.AbstractEventLoop) -> None:
    """Only for a call that is alone in its pool, and follows a quick one."""
    if call.stats.unfinished == 1 and call.stats.last_duration < _LONGEST_SECONDS:
        loop.call_soon(_stay_awake, call, loop)


def _stay_awake(call: Invocation, loop: asyncio.AbstractEventLoop) -> None:
    if not call.outcome.done() and monotonic() - call.arrived < _LONGEST_SECONDS:
        os.sched_yield()  # The worker may be waiting for this core.
        loop.call_soon(_stay_awake, call, loop)
