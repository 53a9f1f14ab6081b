"""Added to a copy of `apps/local/server.py`, to give `krt dev` two dispatchers, as a cluster has.

SIGUSR1 freezes the next one that is about to send a call, until its leases have run out. All that
it asks of the database and of Pods then waits, and so does every answer.
"""

import asyncio
import inspect
import signal
from contextlib import asynccontextmanager

from warmrun.contracts.spawned import Action
from warmrun.durable.dispatcher import Dispatcher as OneDispatcher
from warmrun_api.limits import DISPATCHER_LEASE_SECONDS


class Freezable:
    def __init__(self, real, thawed, before=lambda *_: None):
        self._real, self._thawed, self._before = real, thawed, before

    def __getattr__(self, name):
        member = getattr(self._real, name)
        if not (inspect.iscoroutinefunction(member) or name == "spawned"):
            return member

        async def unless_frozen(*arguments, **keywords):
            self._before(*arguments)
            await self._thawed.wait()
            try:
                return await member(*arguments, **keywords)
            finally:
                await self._thawed.wait()

        return unless_frozen


class Dispatcher:
    def __init__(self, records, directory, store, keeper, **_):
        self._armed = False
        self._pair = [self._freezable(records, directory, store, keeper) for _ in range(2)]

    @asynccontextmanager
    async def running(self, grace):
        loop = asyncio.get_running_loop()
        loop.add_signal_handler(signal.SIGUSR1, setattr, self, "_armed", True)
        async with self._pair[0].running(grace), self._pair[1].running(grace):
            yield

    def _freezable(self, records, directory, store, keeper):
        thawed = asyncio.Event()
        thawed.set()

        def freeze_if_armed(request):
            if self._armed and request.action is Action.SEND:
                self._armed = False
                thawed.clear()
                asyncio.get_running_loop().call_later(DISPATCHER_LEASE_SECONDS + 3, thawed.set)

        keeper = Freezable(keeper, thawed, freeze_if_armed)
        return OneDispatcher(Freezable(records, thawed), directory, store, keeper)
