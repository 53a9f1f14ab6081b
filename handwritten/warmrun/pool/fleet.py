"""The workers of one pool: which takes a call, and which can go."""

import math

from warmrun.pool.batching import Batching
from warmrun.pool.config import Config
from warmrun.pool.memory import Budget, size_of
from warmrun.pool.process.preloading import Preloader
from warmrun.pool.worker import Worker
from warmrun_api.models import WorkerCounts, WorkerPhase

_MEASURED_WORKERS = 3


class Fleet:
    def __init__(self, config: Config) -> None:
        self.config = config
        # Every process, from its fork until its exit, oldest first.
        self.workers: list[Worker] = []
        # Known once a worker has loaded the handler.
        self.is_async: bool | None = None
        self.tools_json = ""
        self.batching: Batching | None = None
        # The calls that a worker takes at a time, if every function of the handler is batched.
        self.batch_size = 0
        self.worker_bytes = 0
        self.memory = Budget()
        self.preloader: Preloader | None = None
        # Whether a call, or the first load, is waiting for a worker.
        self.wanted = False

    @property
    def loaded(self) -> bool:
        return self.is_async is not None

    @property
    def concurrency(self) -> int:
        """The calls in flight at which a worker is full."""
        if self.batch_size:
            return 1
        return self.config.async_concurrency if self.is_async else self.config.plain_concurrency

    @property
    def template_pid(self) -> int:
        """That of its preloaded template, or 0 if it has none."""
        return self.preloader.pid if self.preloader else 0

    @property
    def capacity(self) -> int:
        """The calls that it can run at once, with all its workers."""
        return self.config.max_workers * (self.batch_size or self.concurrency)

    @property
    def serving(self) -> list[Worker]:
        return [worker for worker in self.workers if worker.accepting]

    @property
    def pending(self) -> list[Worker]:
        return [worker for worker in self.workers if worker.phase is WorkerPhase.PENDING]

    @property
    def strength(self) -> int:
        """The workers that serve, or soon will."""
        return len(self.serving) + len(self.pending)

    @property
    def starved(self) -> bool:
        return self.strength < max(self.config.min_workers, 1)

    @property
    def blocked(self) -> bool:
        """Something waits for a worker, and there is no process at all."""
        return self.wanted and not self.workers

    @property
    def imminent_slots(self) -> int:
        """The calls that wait only for a process to start, or for one to exit first."""
        changing = [worker for worker in self.workers if not worker.accepting and not worker.calls]
        return min(len(changing), self.config.max_workers - len(self.serving)) * self.concurrency

    def promised_slots(self) -> int:
        """The free places that it will have once its starting and retiring workers are replaced."""
        serving = len(self.serving)
        vacant = sum(
            max(0, self.concurrency - len(w.calls)) for w in self.workers if not w.accepting
        )
        slots = min(vacant, (self.config.max_workers - serving) * self.concurrency)
        return slots if serving else max(slots, self.concurrency)

    def stalled_since(self) -> float:
        """Since when no worker is starting and every call waits for the host. Else infinity."""
        if self.imminent_slots:
            return math.inf
        return max((worker.stalled_since() for worker in self.workers), default=-math.inf)

    def pick(self) -> Worker | None:
        """The least loaded worker; then the least used, the longest idle, and the oldest.

        One that has not answered a ping comes after all others.
        """
        concurrency = self.concurrency
        if len(self.workers) == 1:
            return self.workers[0] if self.workers[0].has_room(concurrency) else None
        best, best_rank, most = None, (math.inf, 0, 0, 0.0), concurrency - 1
        for worker in self.workers:
            # Every call passes here, so only a worker that could be the best is ranked.
            if (load := len(worker.calls)) > most:
                continue
            rank = (worker.unresponsive, load, worker.served, worker.last_active)
            if rank < best_rank and worker.has_room(concurrency):
                best, best_rank = worker, rank
                most = most if worker.unresponsive else load
        return best

    def least_needed(self) -> Worker:
        return min(self.serving, key=lambda worker: (len(worker.calls), worker.last_active))

    def shrink_to(self, count: int) -> None:
        while self.strength > count:
            (self.pending or [self.least_needed()])[-1].retire()

    def trim_idle(self, now: float) -> float:
        """Retires the spare workers that have been idle too long. Returns when to look again."""
        while len(self.serving) > self.config.min_workers:
            worker = self.least_needed()
            due = (now if worker.calls else worker.last_active) + self.config.idle_timeout
            if now < due:
                return due
            worker.retire()
        return math.inf

    def measure_workers(self) -> int:
        """The memory that one more would take. With none running, the last measurement stands."""
        pids = [worker.process.pid for worker in self.serving if worker.process.pid]
        if pids:
            largest = max(map(size_of, pids[:_MEASURED_WORKERS]))
            self.worker_bytes = max(largest - size_of(self.template_pid), 0)
        return self.worker_bytes

    def has_memory_to_grow(self) -> bool:
        """Whether a worker of the size last measured fits under the pool's own limit."""
        if not self.memory.limit:
            return True
        # The last reading may be from before its workers had loaded.
        estimate = size_of(self.template_pid) + len(self.workers) * self.worker_bytes
        reading = self.memory.used + len(self.pending) * self.worker_bytes
        return self.memory.allows(max(estimate, reading) + self.worker_bytes)

    def counts(self) -> WorkerCounts:
        started = [worker for worker in self.workers if worker.accepting or worker.calls]
        running = [worker for worker in started if worker.calls]
        return WorkerCounts(
            total=len(started),
            running=len(running),
            busy=sum(not worker.has_room(self.concurrency) for worker in running),
            idle=len(started) - len(running),
            pending=len(self.pending),
            unresponsive=sum(worker.unresponsive for worker in started),
        )
