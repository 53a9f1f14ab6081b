"""The workers of one pool: which to use, when to start one, and when to let one go."""

import logging
import math
import signal
from collections.abc import Callable
from time import monotonic

from warmrun.common.durations import describe
from warmrun.pool.alarm import Alarm
from warmrun.pool.breaker import Breaker
from warmrun.pool.config import Config
from warmrun.pool.memory import size_of
from warmrun.pool.program import Program
from warmrun.pool.quota import Quota
from warmrun.pool.stats import Stats
from warmrun.pool.templates import Templates
from warmrun.pool.worker import Worker
from warmrun.worker.failures import describe_exit
from warmrun_api.errors import WorkerCrashed
from warmrun_api.models import WorkerCounts, WorkerPhase
from warmrun_api.settings import PoolSettings

log = logging.getLogger(__name__)

# No event says that memory has come free, or that another pool's worker has gone idle.
_ASK_AGAIN_SECONDS = 0.1


class Fleet:
    def __init__(
        self,
        program: Program,
        config: Config,
        settings: PoolSettings,
        templates: Templates,
        quota: Quota,
        stats: Stats,
        alarm: Alarm,
        on_changed: Callable[[], None],
    ) -> None:
        self.config = config
        self.breaker = Breaker(settings)
        # Every process, from its fork until its exit, oldest first.
        self.workers: list[Worker] = []
        self.pending = 0
        self.loaded = False
        self.worker_bytes = 0
        self.on_changed = on_changed
        self._program = program
        self._templates = templates
        self._quota = quota
        self._stats = stats
        self._alarm = alarm
        self._is_async = False
        self._refused_until = self._resting_until = 0.0
        self._rest = settings.startup_retry_base_delay_ms / 1000

    @property
    def concurrency(self) -> int:
        return self.config.async_concurrency if self._is_async else self.config.plain_concurrency

    @property
    def serving(self) -> list[Worker]:
        return [worker for worker in self.workers if worker.accepting]

    @property
    def strength(self) -> int:
        """The workers that serve, or soon will."""
        return len(self.serving) + self.pending

    @property
    def starved(self) -> bool:
        return self.strength < max(self.config.min_workers, 1)

    def cannot_serve(self) -> bool:
        """Whether it has no worker, and the breaker allows none."""
        return monotonic() < self.breaker.open_until and not self.strength

    def slots_on_the_way(self) -> int:
        """The calls that need only wait for a worker to start, and so count as not queued."""
        serving = len(self.serving)
        replaceable = sum(worker.phase is WorkerPhase.TERMINATING for worker in self.workers)
        coming = min(self.pending + replaceable, self.config.max_workers - serving)
        return max(coming, 0 if serving else 1) * self.concurrency

    def pick(self) -> Worker | None:
        """The least loaded worker; then the least used, the longest idle, and the oldest."""
        best, best_rank, concurrency = None, (math.inf, 0, 0.0), self.concurrency
        for worker in self.workers:
            if worker.has_room(concurrency):
                rank = (len(worker.calls), worker.served, worker.last_active)
                if rank < best_rank:
                    best, best_rank = worker, rank
        return best

    def least_needed(self) -> Worker:
        return min(self.serving, key=lambda worker: (len(worker.calls), worker.last_active))

    def grow(self, waiting_calls: int) -> None:
        """Starts the workers that the minimum, the waiting calls or a rolling change call for."""
        while len(self.workers) < self.config.max_workers and self._wants_more(waiting_calls):
            if not self._start():
                break
        else:
            self._quota.withdraw(self)
        if not self.pending and not self.breaker.failures:
            self._make_way_for_a_replacement()

    def reconfigure(self, config: Config) -> None:
        self._quota.reserve(self, config.min_workers)
        if config.needs_new_workers(self.config):
            for worker in self.serving:
                worker.outdated = True
        self.config = config
        self.shrink_to(config.max_workers)

    def shrink_to(self, count: int) -> None:
        for worker in self.workers:
            if worker.phase is WorkerPhase.PENDING and self.strength > count:
                self.pending -= 1
                worker.retire()
        while self.strength > count:
            self.least_needed().retire()

    def expire(self, now: float) -> float:
        """Acts on each deadline that has passed, and returns the next."""
        deadlines = [math.inf]
        for worker in list(self.workers):
            deadlines.append(worker.expire_calls(now))
            if worker.phase is WorkerPhase.PENDING and now >= self._ready_by(worker):
                worker.kill()
                self.pending -= 1
                limit = describe(self.config.ready_timeout)
                self._fail_start(
                    f"the handler did not load within the ready timeout of {limit}", True
                )
        for worker in sorted(self.serving, key=lambda worker: worker.last_active):
            if len(self.serving) > self.config.min_workers:
                # A busy worker may be idle by the next look, so it cannot be left out.
                idle_until = (
                    now if worker.calls else worker.last_active
                ) + self.config.idle_timeout
                if now >= idle_until:
                    worker.retire()
                else:
                    deadlines.append(idle_until)
        starting = (worker for worker in self.workers if worker.phase is WorkerPhase.PENDING)
        return min(*deadlines, *map(self._ready_by, starting), math.inf)

    def offer_room(self) -> None:
        self._refused_until = 0.0
        self.on_changed()

    def measure_workers(self) -> int:
        pids = [worker.process.pid for worker in self.serving[:3] if worker.process.pid]
        self.worker_bytes = max(map(size_of, pids), default=self.worker_bytes)
        return self.worker_bytes

    def counts(self) -> WorkerCounts:
        started = [w for w in self.workers if w.accepting or w.calls]
        running = [worker for worker in started if worker.calls]
        return WorkerCounts(
            total=len(started),
            running=len(running),
            busy=sum(not worker.has_room(self.concurrency) for worker in running),
            idle=len(started) - len(running),
            pending=self.pending,
        )

    def on_loaded(self, worker: Worker, is_async: bool) -> None:
        self.pending -= 1
        self._is_async = is_async
        if not self.loaded:
            self.loaded = True
            self.measure_workers()
        self._stats.startups["ready"] += 1
        self.breaker.reset()
        self._alarm.ring_by(worker.last_active + self.config.idle_timeout)
        self._retire_one_outdated()
        self.on_changed()

    def on_exit(self, worker: Worker, code: int, was: WorkerPhase) -> None:
        self.workers.remove(worker)
        printed = worker.transcript.finish()
        if was is WorkerPhase.PENDING:
            self.pending -= 1
            death = f"the worker {self._cause(code)} while it loaded the handler\n{printed}"
            self._fail_start(worker.load_error or death.strip(), False)
        elif was is not WorkerPhase.TERMINATING:
            self._crash(worker, f"the worker {self._cause(code)}")
        self._refused_until = 0.0
        self._quota.give_back(self)
        self._quota.offer_around()
        self.on_changed()

    def _wants_more(self, waiting_calls: int) -> bool:
        if waiting_calls > self.pending * self.concurrency:
            return True
        if not self.pending and any(worker.outdated for worker in self.serving):
            return True
        return self.strength < self.config.min_workers and self._after(self._resting_until)

    def _after(self, when: float) -> bool:
        """Whether that time has come. If not, asks to be called then."""
        if monotonic() < when:
            self._alarm.ring_by(when)
            return False
        return True

    def _start(self) -> bool:
        if self.breaker.failures and self.pending:
            return False
        if not self._after(max(self.breaker.open_until, self._refused_until)):
            return False
        if not self._quota.take(self):
            self._refused_until = monotonic() + _ASK_AGAIN_SECONDS
            self._alarm.ring_by(self._refused_until)
            return False
        try:
            self.workers.append(Worker(self._templates, self._program, self))
        except OSError as error:
            self._quota.give_back(self)
            self._fail_start(f"cannot start a worker: {error}", False)
        else:
            self.pending += 1
            self._alarm.ring_by(self._ready_by(self.workers[-1]))
        return True

    def _make_way_for_a_replacement(self) -> None:
        """Without room for one more, an old worker must go before its successor can start."""
        if all(worker.accepting for worker in self.workers):
            self._retire_one_outdated()

    def _retire_one_outdated(self) -> None:
        if outdated := [worker for worker in self.workers if worker.outdated and worker.accepting]:
            min(outdated, key=lambda worker: len(worker.calls)).retire()

    def _ready_by(self, worker: Worker) -> float:
        return worker.born + self.config.ready_timeout

    def _fail_start(self, reason: str, timed_out: bool) -> None:
        self._stats.startups["timeout" if timed_out else "error"] += 1
        self.breaker.record(reason, monotonic(), timed_out=timed_out)
        self._program.log("system", f"{reason}\n".encode(errors="replace"), "")

    def _crash(self, worker: Worker, cause: str) -> None:
        self._stats.crashes += 1
        log.warning(cause, extra=dict(self._program.about))
        for call in worker.calls.values():
            call.fail(WorkerCrashed(cause))
        self._program.log("system", f"{cause}\n".encode(), "")
        if not worker.served and monotonic() < worker.born + self._rest:
            # Replacing at once a worker that dies by itself would be a busy loop.
            self._resting_until = worker.born + self._rest
        worker.calls.clear()

    def _cause(self, code: int) -> str:
        if code == -signal.SIGKILL and self._quota.memory.explains_a_kill():
            return f"ran out of memory, and {describe_exit(code)}"
        return describe_exit(code)
