"""All pools of one server, and what they share."""

import asyncio
import os
from collections.abc import Mapping
from contextlib import AsyncExitStack
from dataclasses import replace
from typing import Self

from warmrun.common.tasks import running
from warmrun.pool.clock import Clock
from warmrun.pool.config import Config
from warmrun.pool.fleet import Fleet
from warmrun.pool.memory import Budget, Memory
from warmrun.pool.memory_watch import MemoryWatch
from warmrun.pool.process.child import Listener, Process
from warmrun.pool.process.confined import ConfinedProgram
from warmrun.pool.process.preloading import Preloader
from warmrun.pool.process.templates import Templates
from warmrun.pool.program import Program
from warmrun.pool.quota import Quota, SharedState
from warmrun.pool.service import Service
from warmrun.pool.worker import StartProcess
from warmrun_api import limits
from warmrun_api.errors import StartupFailed
from warmrun_api.models import RuntimeMetrics
from warmrun_api.settings import PoolSettings


class Manager:
    """An async context manager. Leaving it cancels what still runs, and stops every process.

    `env` is what every worker sees, beneath its program's own.
    """

    def __init__(
        self,
        settings: PoolSettings | None = None,
        env: Mapping[str, str] | None = None,
        memory: Memory | None = None,
        clock: Clock | None = None,
        start_process: StartProcess | None = None,
    ) -> None:
        self.settings = settings or PoolSettings.from_env()
        # Some interpreters cannot even start without this.
        loader = {name: os.environ[name] for name in ("LD_LIBRARY_PATH",) if name in os.environ}
        self.templates = Templates({"RUNTIME_MODE": "localPool", **loader, **(env or {})})
        clock = clock or Clock()
        start_process = start_process or self._fork
        self._quota = Quota(self.settings.max_total_workers, memory or Memory(), clock)
        self._shared = SharedState(self.settings, clock, start_process, self._quota)
        self._services: dict[Service, None] = {}
        self._memory_watch = MemoryWatch()

    async def __aenter__(self) -> Self:
        self._loops = AsyncExitStack()
        await self._loops.enter_async_context(
            running(self._check_health(), self._memory_watch.run())
        )
        return self

    async def __aexit__(self, *_: object) -> None:
        try:
            await self._loops.aclose()
        finally:
            await asyncio.gather(*(self.close(service, 0) for service in self._services))
            await self.templates.close()
            self._memory_watch.close()

    async def open(self, program: Program, config: Config) -> Service:
        """Returns once the handler is loaded. Raises `StartupFailed`, or `Busy` without room."""
        service = self._service_for(program, config)
        self._quota.reserve(service.fleet, program, config.min_workers)
        self._services[service] = None
        self.templates.hold(program.python)
        self._memory_watch.add(service.fleet)
        try:
            await service.start()
            if program.memory_limit:
                await self._check_first_load(service.fleet)
        except BaseException:
            await self.close(service, 0)
            raise
        return service

    async def close(self, service: Service, drain_seconds: float) -> None:
        """Closing again can shorten the drain."""
        self._quota.leave(service.fleet)
        await service.close(drain_seconds)
        if service.fleet.preloader:
            await service.fleet.preloader.close()
        self._memory_watch.remove(service.fleet)
        if service in self._services:
            del self._services[service]
            self.templates.release(service.program.python)

    async def measure_memory(self) -> None:
        """Brings that part of `metrics` up to date."""
        await self._memory_watch.measure([service.fleet for service in self._services])

    def metrics(self) -> RuntimeMetrics:
        services = [service.metrics() for service in self._services]
        return RuntimeMetrics(
            total_services=len(services),
            total_workers=sum(service.workers.total for service in services),
            total_requests=sum(service.total_requests for service in services),
            services=services,
        )

    def _service_for(self, program: Program, config: Config) -> Service:
        preloader = Preloader(self.templates) if program.preload else None
        shared = replace(self._shared, start_process=preloader.start) if preloader else self._shared
        service = Service(program, config, shared)
        service.fleet.preloader = preloader
        service.fleet.memory = Budget(program.memory_limit, program.say)
        if isinstance(program, ConfinedProgram) and not program.memory_limit:
            limit = program.confinement.memory_bytes
            service.fleet.memory = Budget(limit, program.say, setting="KRT_ISOLATED_MEMORY_BYTES")
        return service

    def _fork(self, program: Program, listener: Listener) -> Process:
        if isinstance(program, ConfinedProgram):
            return Process(program.confinement, program, listener)
        return Process(self.templates.get(program.python), program, listener)

    async def _check_first_load(self, fleet: Fleet) -> None:
        """Checks memory right after the load, which may fall between two periodic checks."""
        await self._memory_watch.check([fleet])
        if excess := fleet.memory.last_excess:
            raise StartupFailed(f"the handler ran out of memory as it loaded: {excess}")

    async def _check_health(self) -> None:
        interval = self.settings.health_check_interval_ms / 1000
        patience = min(interval, limits.PING_SECONDS)
        while True:
            await asyncio.sleep(interval - patience)
            for service in self._services:
                service.ping()
            await asyncio.sleep(patience)
            self._quota.memory.forget_kills()
            for service in list(self._services):
                service.report_health()
