"""Measures each pool's memory, and kills the workers of one that is past its limit."""

import asyncio
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor

from warmrun.formats.quantities import describe_bytes
from warmrun.pool.fleet import Fleet
from warmrun.pool.memory import size_of
from warmrun.pool.process.usage import Meter
from warmrun.pool.worker import Worker
from warmrun_api import limits
from warmrun_api.models import WorkerPhase


class MemoryWatch:
    """A pool with a limit is checked on a tick. Any other is measured only when someone asks."""

    def __init__(self) -> None:
        self._limited: dict[Fleet, None] = {}
        self._any_limited = asyncio.Event()
        self._meter, self._reporting_meter = Meter(), Meter()
        # Its own, so that slow work on the loop's threads cannot hold up a check.
        self._thread = ThreadPoolExecutor(1, "memory")

    def add(self, fleet: Fleet) -> None:
        if fleet.memory.limit:
            self._limited[fleet] = None
            self._any_limited.set()

    def remove(self, fleet: Fleet) -> None:
        self._limited.pop(fleet, None)
        if not self._limited:
            self._any_limited.clear()
            self._meter = Meter()  # What it knows of processes would go stale.

    async def run(self) -> None:
        while True:
            await self._any_limited.wait()
            await asyncio.sleep(limits.MEMORY_CHECK_MILLIS / 1000)
            await self.check(self._limited)

    def close(self) -> None:
        self._thread.shutdown(wait=False)

    async def measure(self, fleets: Collection[Fleet]) -> None:
        await self._read(self._reporting_meter, fleets)

    async def check(self, fleets: Collection[Fleet]) -> None:
        readings = await self._read(self._meter, fleets)
        if suspects := [fleet for fleet in readings if fleet.memory.is_exceeded]:
            # That may have been an estimate, or have counted an exiting process's pages twice.
            for fleet, sizes in (await self._read(self._meter, suspects, exact=True)).items():
                if fleet.memory.is_exceeded:
                    _enforce(fleet, sizes)

    async def _read(
        self, meter: Meter, fleets: Collection[Fleet], exact: bool = False
    ) -> dict[Fleet, dict[int, int]]:
        groups = {}
        for fleet in fleets:
            pids = {fleet.template_pid, *(worker.process.pid for worker in fleet.workers)} - {0}
            if pids:
                groups[fleet] = frozenset(pids)
            else:
                fleet.memory.used = 0
        if not groups:
            return {}
        loop = asyncio.get_running_loop()
        sizes = await loop.run_in_executor(self._thread, meter.read, list(groups.values()), exact)
        readings = dict(zip(groups, sizes, strict=True))
        for fleet, reading in readings.items():
            fleet.memory.used = sum(reading.values())
        return readings


def _enforce(fleet: Fleet, sizes: dict[int, int]) -> None:
    """Kills the largest workers until the rest fit. Those that are leaving anyway go first."""
    memory = fleet.memory
    cause = (
        f"its Run used {describe_bytes(memory.used)}, and its memory limit is "
        f"{describe_bytes(memory.limit)} ({memory.setting})"
    )
    memory.last_excess = cause
    template, pid = fleet.preloader and fleet.preloader.template, fleet.template_pid
    # While it has workers, its share of the reading is only a part of what it holds.
    hopeless = max(sizes.get(pid, 0), size_of(pid)) > memory.limit

    def rank(worker: Worker) -> tuple[bool, int]:
        leaving = bool(worker.fault) or worker.phase is WorkerPhase.TERMINATING
        return leaving, sizes[worker.process.pid]

    workers = [worker for worker in fleet.workers if worker.process.pid in sizes]
    # What has exited since the reading is free already.
    excess = sizes.get(pid, 0) + sum(sizes[each.process.pid] for each in workers) - memory.limit
    for worker in sorted(workers, key=rank, reverse=True):
        if excess <= 0 and not hopeless:
            break
        excess -= sizes[worker.process.pid]
        if not worker.fault:
            memory.kills += 1
            worker.kill_for(f"the worker ran out of memory: {cause}. It was killed")
    if template and hopeless:
        template.kill(f"ran out of memory: {cause}. It was killed")
