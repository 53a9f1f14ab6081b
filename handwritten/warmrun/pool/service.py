"""One program's pool: a queue in front of a fleet."""

import asyncio
import logging
import math
import os
from time import monotonic

from warmrun.contracts.identity import Identity
from warmrun.contracts.invoker import Envelope, Reply, Stream
from warmrun.formats.durations import describe
from warmrun.pool.batching import Batching
from warmrun.pool.clock import Alarm
from warmrun.pool.config import Config
from warmrun.pool.fleet import Fleet
from warmrun.pool.invocation import Invocation
from warmrun.pool.program import Program
from warmrun.pool.queue import CallQueue
from warmrun.pool.quota import SharedState
from warmrun.pool.scaler import Scaler
from warmrun.pool.spans import CallSpans
from warmrun.pool.stats import Stats
from warmrun.pool.worker import OUR_FAULT, Worker
from warmrun.telemetry import tracing
from warmrun_api.errors import Busy, Cancelled, Internal, NotReady, StartupFailed
from warmrun_api.limits import NESTED_STALL_SECONDS
from warmrun_api.models import ServiceMetrics, WorkerPhase

log = logging.getLogger(__name__)

_DRAINING = "the Run is draining"
_UNHEALTHY_ERROR_RATE = 0.5
# To sleep and be woken again takes about as long as a quick handler does.
_POLL_SECONDS = 0.00025


class Service:
    """Made by `Manager.open`. Whatever changes the fleet ends in `_settle`, which acts on it."""

    def __init__(self, program: Program, config: Config, shared: SharedState) -> None:
        self.program = program
        self._clock = shared.clock
        self.stats = Stats(shared.clock.now())
        self.fleet = Fleet(config)
        self._queue = CallQueue(shared.queued)
        self._waiting = self._queue.calls
        self._alarm = Alarm(shared.clock, self._expire)
        self._scaler = Scaler(
            program, self.fleet, self.stats, self._alarm, shared, self._refill, self._settle
        )
        self._loop = asyncio.get_running_loop()
        self._started: asyncio.Future[None] = self._loop.create_future()
        self._start_by = self._clock.now() + config.queue_timeout
        # Once it is closing: when the calls in flight are cancelled.
        self._close_by: float | None = None
        self._closed = asyncio.Event()

    async def start(self) -> None:
        """Loads the handler once, and waits for `minWorkers`."""
        self._settle()
        await self._started
        self.stats.last_active = self._clock.now()

    async def invoke(
        self,
        envelope: Envelope,
        caller: Identity | None = None,
        stop_grace: float = math.inf,
        span: str = "",
    ) -> Reply | Stream:
        """A handler that runs on for `stop_grace` after it is cancelled loses its worker.

        `span` is the `traceparent` of the gateway's span.
        """
        if self._close_by is not None:
            raise NotReady(_DRAINING, invocation_id=envelope.invocation_id)
        now = self._clock.now()
        self.stats.begin(now)
        outcome: asyncio.Future[Reply | Stream] = self._loop.create_future()
        call = Invocation(envelope, caller, outcome, self.stats, self._clock, now, stop_grace)
        call.span = span
        if tracing.tracer:
            call.spans = CallSpans(tracing.tracer, span, envelope, self.program.about)
        worker = None if self._waiting else self.fleet.pick()
        if worker is None or not self._dispatch(call, worker):
            self._enqueue(call)
        if self.stats.unfinished == 1 and self.stats.last_duration < _POLL_SECONDS:
            self._loop.call_soon(self._poll, outcome, monotonic() + _POLL_SECONDS)
        try:
            return await outcome
        except asyncio.CancelledError:
            if call.waiting:
                self._queue.remove(call)
            call.abandon()
            self._alarm.ring_by(call.deadline)
            raise

    def configure(self, config: Config) -> None:
        """Raises `Busy`, and changes nothing, if the new minimum does not fit the server."""
        if self._close_by is None and config != self.fleet.config:
            self._scaler.reconfigure(config)
            self._expire()

    async def close(self, drain_seconds: float) -> None:
        """Refuses the waiting calls, gives the running ones that long, and stops the workers."""
        self._close_by = min(self._close_by or math.inf, self._clock.now() + drain_seconds)
        if not self._started.done():
            self._started.set_exception(NotReady(_DRAINING))
        self._queue.refuse_all(NotReady, _DRAINING)
        self.fleet.shrink_to(0)
        self._expire()
        await self._closed.wait()

    def ping(self) -> None:
        for worker in self.fleet.workers:
            worker.ping()

    def report_health(self) -> None:
        """Call it a while after `ping`. It only reports: a worker's state may be worth keeping."""
        about, fleet = dict(self.program.about), self.fleet
        for worker in list(fleet.workers):
            if worker.pinged:
                worker.process.collect_frames()
            if worker.pinged and worker.phase is WorkerPhase.IDLE:
                problem = f"an idle worker (process {worker.process.pid}) does not answer a ping"
                log.warning(problem, extra=about)
                if not worker.unresponsive:
                    self.program.say(problem)
                worker.unresponsive = True
        if fleet.config.min_workers and fleet.loaded and not fleet.counts().total:
            log.warning("a pool that should be warm has no worker", extra=about)
        if (rate := self.stats.error_rate(self._clock.now())) > _UNHEALTHY_ERROR_RATE:
            log.warning("%.0f%% of a pool's recent calls failed", 100 * rate, extra=about)

    def metrics(self) -> ServiceMetrics:
        now, about, stats = self._clock.now(), self.program.about, self.stats
        return ServiceMetrics(
            run_uid=about.get("run_uid", ""),
            namespace=about.get("namespace", ""),
            run=about.get("run_name", ""),
            function=about.get("function_name") or None,
            revision=self.program.revision if about.get("function_name") else None,
            workers=self.fleet.counts(),
            queue_length=max(0, len(self._queue) - self.fleet.imminent_slots),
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
            memory_bytes=self.fleet.memory.used,
            memory_limit_bytes=self.fleet.memory.limit,
            memory_kills=self.fleet.memory.kills,
        )

    def _poll(self, outcome: asyncio.Future[Reply | Stream], until: float) -> None:
        """Keeps the loop awake for a lone call that follows a quick one. Its other work goes on."""
        if not outcome.done() and monotonic() < until:
            os.sched_yield()  # The worker may be waiting for this core.
            self._loop.call_soon(self._poll, outcome, until)

    def _dispatch(self, call: Invocation, worker: Worker) -> bool:
        """Returns False if the call still needs a worker."""
        config = self.fleet.config
        timeout = call.envelope.timeout or config.execution_timeout
        if call.envelope.time_left:
            timeout = call.shortened(timeout)
        shared = self.fleet.concurrency > 1
        # Under load, the calls of one turn of the loop share a write and a wake-up of the worker.
        soon = shared and self.stats.unfinished > 1
        try:
            if not worker.dispatch(call, timeout, shared, soon=soon):
                return False
        except Exception:
            log.exception("The pool failed to dispatch a call", extra=dict(self.program.about))
            call.abandon(Internal(OUR_FAULT))
            return True
        self._alarm.ring_by(call.next_check(worker.last_active))
        if 0 < config.max_requests_per_worker <= worker.served:
            worker.retire()
            self._scaler.grow(len(self._queue))
        return True

    def _enqueue(self, call: Invocation) -> None:
        config = self.fleet.config
        call.deadline = call.arrived + config.queue_timeout
        self._queue.push(call)
        if call.envelope.depth:
            self._alarm.ring_by(call.arrived + NESTED_STALL_SECONDS)
        self._alarm.ring_by(call.deadline)
        self._settle()
        if call.waiting:
            self._queue.refuse_if_over(call, config.max_queue_size, self.fleet.promised_slots)

    def _serve_queue(self) -> None:
        while self._waiting and (worker := self.fleet.pick()):
            self._serve_next(worker)

    def _refill(self, worker: Worker) -> None:
        """Gives waiting calls to a worker that has just finished one.

        No other worker can have room.
        """
        while self._waiting and worker.has_room(self.fleet.concurrency):
            self._serve_next(worker)

    def _serve_next(self, worker: Worker) -> None:
        call = self._queue.pop()
        if call.outcome.cancelled():
            call.abandon()
        elif self.fleet.batching:
            self._dispatch_batch(call, worker, self.fleet.batching)
        elif not self._dispatch(call, worker):
            self._queue.put_back(call)

    def _dispatch_batch(self, first: Invocation, worker: Worker, batching: Batching) -> None:
        lifetime = self.fleet.config.max_requests_per_worker
        most = max(lifetime - worker.served, 1) if lifetime else None
        others = batching.companions(first, self._queue, most)
        for call in others:
            self._queue.remove(call)
        if others:
            worker.announce_batch(1 + len(others))
        unsent = [call for call in (first, *others) if not self._dispatch(call, worker)]
        for call in reversed(unsent):
            self._queue.put_back(call)

    def _settle(self) -> None:
        if self._close_by is not None:
            if not self.fleet.workers:
                self._alarm.cancel()
                self._closed.set()
        elif not self._started.done():
            self._follow_start()
        else:
            self._serve_queue()
            self._scaler.grow(len(self._waiting))
            breaker = self._scaler.breaker
            if (
                breaker.failures
                and self._clock.now() < breaker.open_until
                and not self.fleet.strength
            ):
                self._queue.refuse_all(StartupFailed, breaker.reason)

    def _follow_start(self) -> None:
        fleet, breaker = self.fleet, self._scaler.breaker
        if not fleet.loaded and not breaker.failures:
            self._scaler.grow(waiting_calls=1)
        if fleet.loaded and not fleet.pending:
            if fleet.config.idle_timeout < math.inf:
                fleet.shrink_to(fleet.config.min_workers)
            self._started.set_result(None)
            self._settle()
        elif not fleet.loaded and breaker.failures:
            self._started.set_exception(StartupFailed(breaker.reason))
        elif not fleet.workers and self._clock.now() >= self._start_by:
            limit = f"{describe(fleet.config.queue_timeout)} (POOL_MAX_TOTAL_PODS)"
            self._started.set_exception(Busy(f"the server had no room for a worker within {limit}"))

    def _expire(self) -> None:
        """Acts on each deadline that has passed, and sets the alarm for the next."""
        # An answer that is already waiting wins over its timer.
        for worker in list(self.fleet.workers):
            worker.process.collect_frames()
        now, ring_by = self._clock.now(), self._alarm.ring_by
        if self._close_by is not None and now < self._close_by:
            ring_by(self._close_by)
        elif self._close_by is not None:
            for worker in self.fleet.workers:
                if worker.calls:
                    worker.fail_calls(Cancelled, "the Run ended during the call")
                    worker.kill()
        for worker in list(self.fleet.workers):
            ring_by(worker.expire_calls(now))
        self._scaler.expire_starts(now)
        ring_by(self.fleet.trim_idle(now))
        ring_by(self._queue.refuse_stalled(now, self.fleet.stalled_since))
        ring_by(self._queue.expire(now, self.fleet.imminent_slots))
        self._settle()
