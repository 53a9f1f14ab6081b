"""What the pools of one server share, and the rules for sharing its workers and memory."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from warmrun.pool.clock import Clock
from warmrun.pool.fleet import Fleet
from warmrun.pool.memory import Memory
from warmrun.pool.program import Program
from warmrun.pool.queue import Tally
from warmrun.pool.worker import StartProcess, Worker
from warmrun_api import limits
from warmrun_api.errors import Busy
from warmrun_api.machines.worker import TERMINAL
from warmrun_api.settings import PoolSettings

# How long a pool with no worker waits for another's call to end, while a third is idle.
_PATIENCE_SECONDS = 1.0


class _Reservation(NamedTuple):
    # The Function, or the pool itself if it has none.
    owner: object
    revision: str
    workers: int
    say: Callable[[str], None]


@dataclass(slots=True)
class _Request:
    on_room: Callable[[], None]
    # When it last had a worker evicted.
    since: float = 0.0
    # The worker of another pool that is being stopped to make room for this request.
    evicted: Worker | None = None


class Quota:
    """Every process counts against the cap, from its fork until its exit.

    A pool is entitled to its `minWorkers`, and to one worker at least. What it holds beyond that
    is lent, and goes to a pool that needs it more. If that is not enough, a pool that has no
    worker for a waiting call borrows one from a Function's minimum. The minimum of any other Run is
    never touched: a sandbox keeps its state there.
    """

    def __init__(self, cap: int, memory: Memory, clock: Clock) -> None:
        self.used = 0
        self.memory = memory
        self._cap, self._clock = cap, clock
        self._reservations: dict[Fleet, _Reservation] = {}
        self._occupied: dict[Fleet, None] = {}
        self._requests: dict[Fleet, _Request] = {}

    def reserve(self, fleet: Fleet, program: Program, min_workers: int) -> None:
        about, held = program.about, self._reservations.get(fleet)
        function = about.get("function_name")
        owner = (about.get("namespace"), function) if function else fleet
        wanted = _Reservation(owner, program.revision, min_workers, program.say)
        if min_workers > (held.workers if held else 0):
            total = _reserved(self._reservations | {fleet: wanted})
            if total > self._cap:
                raise Busy(
                    f"minWorkers {min_workers} does not fit: other Runs keep {total - min_workers} "
                    f"of this server's {self._cap} workers (POOL_MAX_TOTAL_PODS)"
                )
        self._reservations[fleet] = wanted

    def leave(self, fleet: Fleet) -> None:
        self._reservations.pop(fleet, None)
        self.withdraw(fleet)

    def take(self, fleet: Fleet, on_room: Callable[[], None]) -> bool:
        """Grants one more worker, or notes the request and makes room if that is fair."""
        if self._may_grow(fleet):
            self.used += 1
            self._occupied[fleet] = None
            self.withdraw(fleet)
            return True
        if fleet.strength and not fleet.has_memory_to_grow():
            return False  # No other pool's worker could make room under its own limit.
        request = self._requests.setdefault(fleet, _Request(on_room))
        if lender := self._victim(fleet, request):
            self._explain_loss(lender)
            request.evicted, request.since = lender.least_needed(), self._clock.now()
            request.evicted.retire()
        return False

    def withdraw(self, fleet: Fleet) -> None:
        self._requests.pop(fleet, None)

    def give_back(self, fleet: Fleet) -> None:
        self.used -= 1
        if not fleet.workers:
            self._occupied.pop(fleet, None)

    def offer_around(self) -> None:
        """Lets the neediest pools have what has come free. Among equals, the first to ask."""
        for fleet in sorted(self._requests, key=_need):
            if self.used < self._cap and fleet in self._requests:
                self._requests[fleet].on_room()

    def _may_grow(self, fleet: Fleet) -> bool:
        free = self._cap - self.used
        if not fleet.strength:
            return free > 0
        if not fleet.starved:
            # A pool that has no worker should not have to wait for another's long call to end.
            empty = len(self._reservations.keys() - self._occupied.keys())
            free -= min(empty, self._cap // 10 + 1)
        return free > 0 and self._fits_in_memory(fleet)

    def _fits_in_memory(self, fleet: Fleet) -> bool:
        size = fleet.measure_workers()
        promised = sum(len(each.pending) * each.worker_bytes for each in self._occupied)
        return promised + size <= self.memory.room() and fleet.has_memory_to_grow()

    def _victim(self, needy: Fleet, request: _Request) -> Fleet | None:
        """The pool that gives up a worker for the request now, if any."""
        others = [each for each in self._occupied if each is not needy and each.serving]
        lenders = [each for each in others if self._yields(each, needy)]
        functions = [each for each in others if needy.blocked and self._function_of(each)]
        idle = _idle(lenders) or _idle(functions)
        if request.evicted and request.evicted.phase not in TERMINAL:
            if not (needy.blocked and request.evicted.calls):
                return None
            impatient = self._clock.now() - request.since >= _PATIENCE_SECONDS
            candidates = idle if impatient else _idle(lenders)
        else:
            # A redeploy costs its own Function a worker before it costs another.
            own = [each for each in idle if self._function_of(each) == self._function_of(needy)]
            candidates = lenders or own or idle or functions
        return max(candidates, key=_dispensability, default=None)

    def _explain_loss(self, lender: Fleet) -> None:
        """Whoever set `minWorkers` expects those workers to stay, with their globals."""
        reservation = self._reservations.get(lender)
        if reservation and len(lender.serving) <= reservation.workers:
            reservation.say(
                f"a warm worker is stopped to make room, since all {self._cap} of this server's "
                "workers are in use (POOL_MAX_TOTAL_PODS). The handler will be loaded again"
            )

    def _function_of(self, fleet: Fleet) -> object:
        reservation = self._reservations.get(fleet)
        return reservation.owner if reservation and reservation.owner is not fleet else None

    def _yields(self, lender: Fleet, needy: Fleet) -> bool:
        serving, worker = len(lender.serving), lender.least_needed()
        if serving <= lender.config.min_workers:
            return False
        if serving == 1 and not needy.wanted:
            # Without this wait, a pool that lent a worker would take it back between any two calls.
            rested = self._clock.now() - worker.last_active >= limits.BORROWED_IDLE_SECONDS
            return rested and not worker.calls
        if needy.starved or lender.strength > needy.strength + 1:
            return True
        return serving > 1 and not worker.calls


@dataclass(frozen=True, slots=True)
class SharedState:
    settings: PoolSettings
    clock: Clock
    start_process: StartProcess
    quota: Quota
    queued: Tally = field(default_factory=Tally)


def _reserved(reservations: Mapping[Fleet, _Reservation]) -> int:
    """A Function's revisions replace each other, so only the largest of them counts."""
    revisions: Counter[tuple[object, str]] = Counter()
    for owner, revision, workers, _ in reservations.values():
        revisions[owner, revision] += workers
    largest: dict[object, int] = {}
    for (owner, _), workers in revisions.items():
        largest[owner] = max(workers, largest.get(owner, 0))
    return sum(largest.values())


def _idle(fleets: list[Fleet]) -> list[Fleet]:
    """Those that have an idle worker."""
    return [fleet for fleet in fleets if not fleet.least_needed().calls]


def _need(fleet: Fleet) -> tuple[bool, bool, int]:
    """Sorts the neediest first."""
    return not fleet.blocked, not fleet.starved, fleet.strength


def _dispensability(fleet: Fleet) -> tuple[bool, bool, int, float]:
    """A pool's last worker goes last, and an idle worker before one that must first finish."""
    worker = fleet.least_needed()
    return (fleet.strength > 1, not worker.calls, fleet.strength, -worker.last_active)
