"""All pools of one server, and what they share."""

import asyncio
import os
from collections.abc import Mapping
from contextlib import AsyncExitStack
from functools import partial
from typing import Self

from warmrun.common.tasks import running
from warmrun.pool.clock import Clock
from warmrun.pool.config import Config
from warmrun.pool.memory import Memory
from warmrun.pool.process.child import Process
from warmrun.pool.process.templates import Templates
from warmrun.pool.program import Program
from warmrun.pool.quota import Quota, SharedState
from warmrun.pool.service import Service
from warmrun.pool.worker import StartProcess
from warmrun_api import limits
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
        start_process = start_process or partial(Process, self.templates)
        self._quota = Quota(self.settings.max_total_workers, memory or Memory(), clock)
        self._shared = SharedState(self.settings, clock, start_process, self._quota)
        self._services: dict[Service, None] = {}

    async def __aenter__(self) -> Self:
        self._loops = AsyncExitStack()
        await self._loops.enter_async_context(running(self._check_health()))
        return self

    async def __aexit__(self, *_: object) -> None:
        try:
            await self._loops.aclose()
        finally:
            await asyncio.gather(*(self.close(service, 0) for service in self._services))
            await self.templates.close()

    async def open(self, program: Program, config: Config) -> Service:
        """Returns once the handler is loaded. Raises `StartupFailed`, or `Busy` without room."""
        service = Service(program, config, self._shared)
        self._quota.reserve(service.fleet, program, config.min_workers)
        self._services[service] = None
        self.templates.hold(program.python)
        try:
            await service.start()
        except BaseException:
            await self.close(service, 0)
            raise
        return service

    async def close(self, service: Service, drain_seconds: float) -> None:
        """Closing again can shorten the drain."""
        self._quota.leave(service.fleet)
        await service.close(drain_seconds)
        if service in self._services:
            del self._services[service]
            self.templates.release(service.program.python)

    def metrics(self) -> RuntimeMetrics:
        services = [service.metrics() for service in self._services]
        return RuntimeMetrics(
            total_services=len(services),
            total_workers=sum(service.workers.total for service in services),
            total_requests=sum(service.total_requests for service in services),
            services=services,
        )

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
