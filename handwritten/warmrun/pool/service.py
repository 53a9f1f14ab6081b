"""One program's pool: a queue in front of a fleet."""

import asyncio
import math
from time import monotonic

from warmrun.common.durations import describe
from warmrun.common.identity import Identity
from warmrun.pool.alarm import Alarm
from warmrun.pool.config import Config
from warmrun.pool.fleet import Fleet
from warmrun.pool.invocation import Invocation
from warmrun.pool.program import Program
from warmrun.pool.queue import CallQueue, Tally
from warmrun.pool.quota import Quota
from warmrun.pool.stats import Stats
from warmrun.pool.templates import Templates
from warmrun.pool.worker import Worker
from warmrun.transport.invoker import Reply, Stream
from warmrun_api import limits
from warmrun_api.errors import (
    Busy,
    Cancelled,
    NotReady,
    QueueFull,
    QueueTimeout,
    StartupFailed,
    WarmrunError,
)
from warmrun_api.models import ServiceMetrics
from warmrun_api.settings import PoolSettings


class Service:
    """Made by `Manager.open`. Every event ends in `_settle`, which decides what follows."""

    def __init__(
        self,
        program: Program,
        config: Config,
        settings: PoolSettings,
        templates: Templates,
        quota: Quota,
        queued: Tally,
    ) -> None:
        self.program = program
        self.stats = Stats()
        self._alarm = Alarm(self._expire)
        self.fleet = Fleet(
            program, config, settings, templates, quota, self.stats, self._alarm, self._settle
        )
        self._loop = asyncio.get_running_loop()
        self._queued = queued
        self._queue = CallQueue(queued)
        self._started: asyncio.Future[None] = self._loop.create_future()
        self._start_by = monotonic() + config.queue_timeout
        # Set once it is closing: when the calls in flight are cancelled.
        self._close_by = math.inf
        self._closing = False
        self._closed = asyncio.Event()

    async def start(self) -> None:
        """Loads the handler once, and waits for `minWorkers`."""
        self._alarm.ring_by(self._start_by)
        self._settle()
        await self._started
        self.stats.last_active = monotonic()

    async def invoke(
        self,
        body: bytes,
        invocation_id: str = "",
        timeout: float | None = None,
        priority: int = 0,
        traceparent: str = "",
        caller: Identity | None = None,
    ) -> Reply | Stream:
        if self._closing:
            raise NotReady("the Run is draining", invocation_id=invocation_id)
        now = self.stats.last_active = monotonic()
        self.stats.requests += 1
        outcome: asyncio.Future[Reply | Stream] = self._loop.create_future()
        call = Invocation(
            invocation_id, body, timeout, priority, traceparent, caller, outcome, self.stats, now
        )
        worker = None if self._queue else self.fleet.pick()
        if worker is None or not self._dispatch(call, worker):
            self._enqueue(call)
        try:
            return await outcome
        except asyncio.CancelledError:
            if not call.ended and call.worker is None:
                self._queue.remove(call)
            call.abandon()
            raise

    def configure(self, config: Config) -> None:
        """Raises `Busy`, and changes nothing, if the new minimum does not fit the server."""
        if not self._closing:
            self.fleet.reconfigure(config)
            self._expire()

    async def close(self, drain_seconds: float) -> None:
        """Refuses the waiting calls, gives the running ones that long, and stops the workers."""
        self._closing = True
        self._close_by = min(self._close_by, monotonic() + drain_seconds)
        self._refuse_waiting(NotReady, "the Run is draining")
        self.fleet.shrink_to(0)
        self._expire()
        await self._closed.wait()

    def metrics(self) -> ServiceMetrics:
        now, about, stats = monotonic(), self.program.about, self.stats
        return ServiceMetrics(
            run_uid=about.get("run_uid", ""),
            namespace=about.get("namespace", ""),
            run=about.get("run_name", ""),
            function=about.get("function_name") or None,
            workers=self.fleet.counts(),
            queue_length=max(0, len(self._queue) - self.fleet.pending * self.fleet.concurrency),
            response_time=stats.response_time(),
            rps=stats.rate(now),
            error_rate=stats.error_rate(now),
            crash_count=stats.crashes,
            total_requests=stats.requests,
            failures=dict(stats.failures),
            startups=dict(stats.startups),
            duration=stats.histogram(),
            min_workers=self.fleet.config.min_workers,
            max_workers=self.fleet.config.max_workers,
        )

    def _dispatch(self, call: Invocation, worker: Worker) -> bool:
        config = self.fleet.config
        timeout = call.timeout or config.execution_timeout
        if not worker.dispatch(call, timeout, shared=self.fleet.concurrency > 1):
            return False
        self._alarm.ring_by(min(call.deadline, worker.last_active + limits.GENERATOR_STALL_SECONDS))
        if 0 < config.max_requests_per_worker <= worker.served:
            worker.retire()
            self.fleet.grow(len(self._queue))
        return True

    def _enqueue(self, call: Invocation) -> None:
        call.deadline = call.arrived + self.fleet.config.queue_timeout
        self._queue.push(call)
        self._alarm.ring_by(call.deadline)
        self._settle()
        if not call.ended and call.worker is None and (refusal := self._overflow()):
            self._queue.remove(call)
            call.fail(refusal)

    def _overflow(self) -> WarmrunError | None:
        most, length = self.fleet.config.max_queue_size, len(self._queue)
        if length > most and length > most + self.fleet.slots_on_the_way():
            if most == 0:
                return Busy("every worker is busy, and the Run has no queue")
            return QueueFull(f"the queue is at its limit of {most} calls (maxQueueSize)")
        if self._queue.size > limits.RUN_QUEUE_BYTES:
            return QueueFull(f"the queue is at its limit of {limits.RUN_QUEUE_BYTES} bytes")
        # Each Run may always queue one call, however much the others hold.
        if self._queued.size > limits.SERVER_QUEUE_BYTES and length > 1:
            return QueueFull(
                f"the server's queues are at their limit of {limits.SERVER_QUEUE_BYTES} bytes"
            )
        return None

    def _settle(self) -> None:
        fleet, queue = self.fleet, self._queue
        if not self._started.done():
            self._follow_start()
        if self._closing:
            if not fleet.workers:
                self._alarm.cancel()
                self._closed.set()
            return
        while queue and (worker := fleet.pick()):
            call = queue.pop()
            if call.outcome.cancelled():
                call.abandon()
            elif not self._dispatch(call, worker):
                queue.put_back(call)
        if fleet.loaded:
            fleet.grow(len(queue))
        if queue and fleet.cannot_serve():
            self._refuse_waiting(StartupFailed, fleet.breaker.reason)

    def _follow_start(self) -> None:
        fleet, config = self.fleet, self.fleet.config
        if not fleet.loaded and not fleet.breaker.failures and not self._closing:
            fleet.grow(waiting_calls=1)
        if self._closing:
            self._started.set_exception(NotReady("the Run ended while it was starting"))
        elif fleet.loaded and not fleet.pending:
            if config.idle_timeout < math.inf:
                fleet.shrink_to(config.min_workers)
            self._started.set_result(None)
        elif not fleet.loaded and fleet.breaker.failures:
            self._started.set_exception(StartupFailed(fleet.breaker.reason))
        elif not fleet.workers and monotonic() >= self._start_by:
            limit = describe(config.queue_timeout)
            self._started.set_exception(
                Busy(f"the server had no room for a worker within {limit} (POOL_MAX_TOTAL_PODS)")
            )

    def _expire(self) -> None:
        now = monotonic()
        if now >= self._close_by:
            for worker in self.fleet.workers:
                worker.abort(Cancelled, "the Run ended during the call")
        else:
            self._alarm.ring_by(self._close_by)
        self._alarm.ring_by(self.fleet.expire(now))
        # A call that a starting worker will take is bound by the ready timeout instead.
        spoken_for = self.fleet.pending * self.fleet.concurrency
        for place, call in enumerate(self._queue):
            if now < call.deadline:
                self._alarm.ring_by(call.deadline)
            elif place < spoken_for:
                self._alarm.ring_by(now + 0.1)
            else:
                self._queue.remove(call)
                limit = describe(round(call.deadline - call.arrived, 6))
                call.fail(QueueTimeout(f"no worker came free within the queue timeout of {limit}"))
        self._settle()

    def _refuse_waiting(self, error: type[WarmrunError], detail: str) -> None:
        while self._queue:
            self._queue.pop().fail(error(detail))
