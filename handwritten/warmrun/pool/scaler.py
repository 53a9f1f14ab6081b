"""Starts a fleet's workers when they are wanted and allowed, and deals with their ends."""

import logging
import signal
from collections.abc import Callable

from warmrun.formats.durations import describe
from warmrun.pool.clock import Alarm
from warmrun.pool.config import Config
from warmrun.pool.fleet import Fleet
from warmrun.pool.program import Program
from warmrun.pool.quota import SharedState
from warmrun.pool.stats import Stats
from warmrun.pool.worker import Worker
from warmrun.worker.failures import describe_exit
from warmrun_api import limits
from warmrun_api.errors import WorkerCrashed
from warmrun_api.models import WorkerPhase
from warmrun_api.settings import PoolSettings

log = logging.getLogger(__name__)

# No event says that memory has come free, or that another pool's worker has gone idle.
_ASK_AGAIN_SECONDS = 0.1
_NATIVE_FAULTS = (-signal.SIGSEGV, -signal.SIGABRT, -signal.SIGBUS)


class Breaker:
    """Holds back the starts of workers that keep failing.

    A timeout opens it at once, and errors after a few. Each wait is followed by one trial.
    """

    def __init__(self, settings: PoolSettings) -> None:
        self.base_delay = settings.startup_retry_base_delay_ms / 1000
        self._max_delay = settings.startup_retry_max_delay_ms / 1000
        self.reset()

    def reset(self) -> None:
        self.failures = 0
        self.reason = ""
        self.open_until = 0.0
        self._delay = min(self.base_delay, self._max_delay)

    def record(self, reason: str, now: float, *, timed_out: bool) -> None:
        self.failures += 1
        self.reason = reason
        if now >= self.open_until and (timed_out or self.failures >= limits.STARTUP_ERRORS):
            self.open_until = now + self._delay
            self._delay = min(2 * self._delay, self._max_delay)


class Scaler:
    """Calls `on_room` when a call has left a worker, and `on_changed` when workers come or go."""

    def __init__(
        self,
        program: Program,
        fleet: Fleet,
        stats: Stats,
        alarm: Alarm,
        shared: SharedState,
        on_room: Callable[[Worker], None],
        on_changed: Callable[[], None],
    ) -> None:
        self.breaker = Breaker(shared.settings)
        self.on_room = on_room
        self._on_changed = on_changed
        self._program = program
        self._fleet = fleet
        self._stats = stats
        self._alarm = alarm
        self._clock, self._start_process = shared.clock, shared.start_process
        self._quota = shared.quota
        # Started under settings that have changed since, and so to be replaced one by one.
        self._outdated: list[Worker] = []
        self._refused_until = self._resting_until = 0.0

    def grow(self, waiting_calls: int) -> None:
        """Starts the workers that the minimum, the waiting calls or a rolling change call for."""
        fleet = self._fleet
        fleet.wanted = waiting_calls > 0
        while len(fleet.workers) < fleet.config.max_workers and self._wants_more(waiting_calls):
            if not self._start():
                break
        else:
            self._quota.withdraw(fleet)
        # With no room for one more, an old worker must go before its successor can start.
        if self._outdated and not self.breaker.failures and fleet.serving == fleet.workers:
            self._retire_one_outdated()

    def reconfigure(self, config: Config) -> None:
        self._quota.reserve(self._fleet, self._program, config.min_workers)
        if config.needs_new_workers(self._fleet.config):
            self._outdated = self._fleet.serving
        self._fleet.config = config
        self._fleet.shrink_to(config.max_workers)

    def expire_starts(self, now: float) -> None:
        timeout = self._fleet.config.ready_timeout
        for worker in self._fleet.pending:
            if self._has_come(worker.born + timeout, now):
                worker.kill()
                limit = (
                    f"the ready timeout of {describe(timeout)} (readyTimeout){worker.fork_advice}"
                )
                self._fail_start(f"the handler did not load within {limit}", timed_out=True)

    def on_loaded(self, worker: Worker, is_async: bool) -> None:
        if not self._fleet.loaded:
            self._fleet.measure_workers()
        self._fleet.is_async, self._fleet.tools_json = is_async, worker.tools_json
        batching = self._fleet.batching = worker.batching
        self._fleet.batch_size = batching.exclusive_size if batching else 0
        self._stats.startups["ready"] += 1
        self.breaker.reset()
        self._alarm.ring_by(worker.last_active + self._fleet.config.idle_timeout)
        self._retire_one_outdated()
        self._on_changed()

    def on_exit(self, worker: Worker, code: int, was: WorkerPhase) -> None:
        self._fleet.workers.remove(worker)
        printed = worker.transcript.finish()
        if was is WorkerPhase.PENDING:
            death = f"{worker.fault or self._cause(code)} while it loaded the handler\n{printed}"
            self._fail_start(worker.load_error or death.strip())
        elif was is not WorkerPhase.TERMINATING:
            advice = worker.fork_advice if code in _NATIVE_FAULTS else ""
            self._crash(worker, worker.fault or self._cause(code) + advice)
        self._quota.give_back(self._fleet)
        self._quota.offer_around()
        self._ask_again()

    def _wants_more(self, waiting_calls: int) -> bool:
        fleet = self._fleet
        if waiting_calls > self._taken_soon():
            return True
        if any(worker.accepting for worker in self._outdated) and not fleet.pending:
            return True
        below_minimum = fleet.strength < fleet.config.min_workers
        return below_minimum and self._has_come(self._resting_until, self._clock.now())

    def _taken_soon(self) -> int:
        """The waiting calls that need no further worker."""
        fleet, now = self._fleet, self._clock.now()
        if not fleet.batch_size:
            return len(fleet.pending) * fleet.concurrency
        # Waiting is what fills a batch, unless the one before it is slow.
        slow = sum(
            self._has_come(worker.last_active + limits.BATCH_WAIT_SECONDS, now)
            for worker in fleet.serving
            if worker.calls
        )
        return (fleet.strength - slow) * fleet.batch_size

    def _start(self) -> bool:
        """Returns False if it must wait before the next try."""
        fleet, now = self._fleet, self._clock.now()
        if self.breaker.failures and fleet.pending:
            return False
        if not self._has_come(max(self.breaker.open_until, self._refused_until), now):
            return False
        if not self._quota.take(fleet, self._ask_again):
            self._refused_until = now + _ASK_AGAIN_SECONDS
            self._alarm.ring_by(self._refused_until)
            return False
        try:
            fleet.workers.append(Worker(self._program, self, self._clock, self._start_process))
        except OSError as error:
            self._quota.give_back(fleet)
            self._fail_start(f"cannot start a worker: {error}")
        self._alarm.ring_by(now + fleet.config.ready_timeout)
        return True

    def _ask_again(self) -> None:
        self._refused_until = 0.0
        self._on_changed()

    def _has_come(self, when: float, now: float) -> bool:
        """Whether that time has come. If not, it sets the alarm for then."""
        if now < when:
            self._alarm.ring_by(when)
        return now >= when

    def _retire_one_outdated(self) -> None:
        self._outdated = [worker for worker in self._outdated if worker.accepting]
        if self._outdated:
            min(self._outdated, key=lambda worker: len(worker.calls)).retire()

    def _fail_start(self, reason: str, *, timed_out: bool = False) -> None:
        self._stats.startups["timeout" if timed_out else "error"] += 1
        self.breaker.record(reason, self._clock.now(), timed_out=timed_out)
        self._program.say(reason)

    def _crash(self, worker: Worker, cause: str) -> None:
        self._stats.crashes += 1
        log.warning(cause, extra=dict(self._program.about))
        worker.fail_calls(WorkerCrashed, cause)
        self._program.say(cause)
        if not worker.served:
            # Replacing at once a worker that dies by itself would be a busy loop.
            self._resting_until = worker.born + self.breaker.base_delay

    def _cause(self, code: int) -> str:
        if code == -signal.SIGKILL and self._quota.memory.explains_a_kill():
            return f"the worker ran out of memory, and {describe_exit(code)}"
        return f"the worker {describe_exit(code)}"
