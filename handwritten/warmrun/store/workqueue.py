"""Runs a reconciler for each key that needs it: never twice at once, and again after a failure."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable
from typing import Generic, TypeVar

from warmrun.common.tasks import spawn, stop
from warmrun_api.errors import Conflict, NotFound, WarmrunError

log = logging.getLogger(__name__)

K = TypeVar("K", bound=Hashable)

FIRST_BACKOFF = 0.05
LONGEST_BACKOFF = 5.0


class WorkQueue(Generic[K]):
    """Keys may be added at any time. They are worked on only while `run` runs."""

    def __init__(self, reconcile: Callable[[K], Awaitable[None]], concurrency: int = 16) -> None:
        self._reconcile = reconcile
        self._slots = asyncio.Semaphore(concurrency)
        self._due: dict[K, None] = {}
        self._tasks: dict[K, asyncio.Task[None]] = {}
        self._timers: dict[K, asyncio.TimerHandle] = {}
        self._backoffs: dict[K, float] = {}
        self._open = False

    def add(self, key: K) -> None:
        self._due[key] = None
        if self._open and key not in self._tasks:
            self._tasks[key] = spawn(self._work(key))

    def add_after(self, key: K, seconds: float) -> None:
        """Reconciles the key after this long.

        The earliest request wins, and each reconcile clears it.
        """
        loop = asyncio.get_running_loop()
        # uvloop rounds to milliseconds, and would wake us just short of the time.
        seconds = max(seconds, 0) + 0.002
        if timer := self._timers.get(key):
            if timer.when() <= loop.time() + seconds:
                return
            timer.cancel()
        self._timers[key] = loop.call_later(seconds, self.add, key)

    async def run(self) -> None:
        self._open = True
        for key in list(self._due):
            self.add(key)
        try:
            await asyncio.Future()
        finally:
            self._open = False
            await stop(self._tasks.values())
            for timer in self._timers.values():
                timer.cancel()

    async def _work(self, key: K) -> None:
        try:
            while key in self._due:
                async with self._slots:
                    del self._due[key]
                    if timer := self._timers.pop(key, None):
                        timer.cancel()
                    await self._try(key)
                # A local write never yields, and calls must not wait behind a run of them.
                await asyncio.sleep(0)
        finally:
            del self._tasks[key]

    async def _try(self, key: K) -> None:
        try:
            await self._reconcile(key)
        except (Conflict, NotFound):
            pass  # The cache was behind.
        except WarmrunError as error:
            log.warning("Cannot reconcile %s yet: %s", key, error)
        except Exception:
            log.exception("Cannot reconcile %s", key)
        else:
            self._backoffs.pop(key, None)
            return
        backoff = self._backoffs.get(key, FIRST_BACKOFF)
        self._backoffs[key] = min(backoff * 2, LONGEST_BACKOFF)
        self.add_after(key, backoff)
