"""The settings in force for one pool: `spec.pool`, filled in from the server's defaults."""

import math
from dataclasses import dataclass
from typing import Self

from warmrun.formats.durations import seconds
from warmrun_api import limits
from warmrun_api.models import Pool
from warmrun_api.settings import PoolSettings


@dataclass(frozen=True, slots=True, kw_only=True)
class Config:
    """Times are in seconds. The defaults are those of a Run with no `spec.pool`."""

    min_workers: int = 0
    max_workers: int = 1
    plain_concurrency: int = 1
    async_concurrency: int = 1
    max_requests_per_worker: int = 0
    max_queue_size: int = 0
    execution_timeout: float = limits.CALL_SECONDS
    queue_timeout: float = limits.CALL_SECONDS
    idle_timeout: float = math.inf
    ready_timeout: float = limits.CALL_SECONDS

    @classmethod
    def of(cls, pool: Pool | None, defaults: PoolSettings) -> Self:
        if pool is None:
            return cls()
        # A bound that the Run states wins over a default that contradicts it.
        most = pool.max_workers or max(defaults.max_workers, pool.min_workers or 0)
        concurrency = pool.max_concurrent_requests_per_worker
        return cls(
            min_workers=min(_count(pool.min_workers, defaults.min_workers), most),
            max_workers=most,
            plain_concurrency=concurrency or 1,
            async_concurrency=concurrency or defaults.max_concurrent_requests_per_worker,
            max_requests_per_worker=_count(
                pool.max_requests_per_worker, defaults.max_requests_per_worker
            ),
            max_queue_size=_count(pool.max_queue_size, defaults.max_queue_size),
            execution_timeout=_time(pool.execution_timeout, defaults.execution_timeout_ms),
            queue_timeout=_time(pool.queue_timeout, defaults.queue_timeout_ms),
            idle_timeout=_time(pool.idle_timeout, defaults.idle_timeout_ms),
            ready_timeout=_time(pool.ready_timeout, defaults.ready_timeout_ms),
        )

    def needs_new_workers(self, old: Self) -> bool:
        return (self.execution_timeout, self.max_requests_per_worker) != (
            old.execution_timeout,
            old.max_requests_per_worker,
        )


def _count(stated: int | None, default: int) -> int:
    return default if stated is None else stated


def _time(stated: str | None, default_ms: int) -> float:
    return default_ms / 1000 if stated is None else seconds(stated)
