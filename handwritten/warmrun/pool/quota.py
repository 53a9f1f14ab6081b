"""Shares a server's workers and memory between its pools."""

from collections.abc import Callable
from dataclasses import dataclass

from warmrun.pool.fleet import Fleet
from warmrun.pool.memory import Memory
from warmrun.pool.worker import Worker
from warmrun_api.errors import Busy
from warmrun_api.machines.worker import TERMINAL


@dataclass(slots=True)
class _Wish:
    on_room: Callable[[], None]
    # Another pool's worker that is leaving for its sake.
    evicted: Worker | None = None


class Quota:
    """Every process counts against the cap, from its fork until its exit.

    A pool is entitled to its `minWorkers`, and to one worker at least. What it holds beyond that
    is lent, and goes to a pool that needs it more.
    """

    def __init__(self, cap: int, memory: Memory) -> None:
        self.used = 0
        self.memory = memory
        self._cap = cap
        self._minimums: dict[Fleet, int] = {}
        self._occupied: set[Fleet] = set()
        self._wishes: dict[Fleet, _Wish] = {}

    def reserve(self, fleet: Fleet, min_workers: int) -> None:
        if min_workers > (held := self._minimums.get(fleet, 0)):
            others = sum(self._minimums.values()) - held
            if others + min_workers > self._cap:
                raise Busy(
                    f"minWorkers {min_workers} does not fit: other Runs keep {others} of this "
                    f"server's {self._cap} workers (POOL_MAX_TOTAL_PODS)"
                )
        self._minimums[fleet] = min_workers

    def leave(self, fleet: Fleet) -> None:
        self._minimums.pop(fleet, None)
        self.withdraw(fleet)

    def take(self, fleet: Fleet, on_room: Callable[[], None]) -> bool:
        """Grants one more worker, or notes the wish and makes room if that is fair."""
        if self._may_grow(fleet):
            self.used += 1
            self._occupied.add(fleet)
            self.withdraw(fleet)
            return True
        wish = self._wishes.setdefault(fleet, _Wish(on_room))
        if wish.evicted is None or wish.evicted.phase in TERMINAL:
            wish.evicted = self._evict_for(fleet)
        return False

    def withdraw(self, fleet: Fleet) -> None:
        self._wishes.pop(fleet, None)

    def give_back(self, fleet: Fleet) -> None:
        self.used -= 1
        if not fleet.workers:
            self._occupied.discard(fleet)

    def offer_around(self) -> None:
        """Lets the neediest pools have what has come free."""
        for fleet in sorted(self._wishes, key=lambda each: (not each.starved, each.strength)):
            if self.used < self._cap and fleet in self._wishes:
                self._wishes[fleet].on_room()

    def _may_grow(self, fleet: Fleet) -> bool:
        free = self._cap - self.used
        if not fleet.strength:
            return free > 0
        if not fleet.starved:
            # A pool that has no worker should not have to wait for another's long call to end.
            empty = len(self._minimums) - len(self._minimums.keys() & self._occupied)
            free -= min(empty, self._cap // 10 + 1)
        return free > 0 and self._fits_in_memory(fleet)

    def _fits_in_memory(self, fleet: Fleet) -> bool:
        size = fleet.measure_workers()
        promised = sum(len(each.pending) * each.worker_bytes for each in self._occupied)
        return promised + size <= self.memory.room()

    def _evict_for(self, needy: Fleet) -> Worker | None:
        lenders = [each for each in self._occupied if each is not needy and _yields(each, needy)]
        if not lenders:
            return None
        worker = max(lenders, key=_dispensability).least_needed()
        worker.retire()
        return worker


def _yields(lender: Fleet, needy: Fleet) -> bool:
    if len(lender.serving) <= lender.config.min_workers:
        return False
    if needy.starved or lender.strength > needy.strength + 1:
        return True
    return len(lender.serving) > 1 and not lender.least_needed().calls


def _dispensability(fleet: Fleet) -> tuple[bool, bool, int, float]:
    """A pool's last worker goes last, and an idle worker before one that must first finish."""
    worker = fleet.least_needed()
    return (fleet.strength > 1, not worker.calls, fleet.strength, -worker.last_active)
