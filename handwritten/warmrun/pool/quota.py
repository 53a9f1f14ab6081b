"""Shares a server's workers and memory between its pools."""

from typing import TYPE_CHECKING

from warmrun.pool.memory import Memory
from warmrun.pool.worker import Worker
from warmrun_api.errors import Busy
from warmrun_api.machines.worker import TERMINAL

if TYPE_CHECKING:
    from warmrun.pool.fleet import Fleet


class Quota:
    """Every process counts against the cap, from its fork until its exit.

    A pool is entitled to its `minWorkers`, and to one worker at least. What it holds beyond that
    is lent, and goes to a pool that needs it more.
    """

    def __init__(self, cap: int, memory: Memory) -> None:
        self.used = 0
        self.memory = memory
        self._cap = cap
        self._reserved: dict[Fleet, int] = {}
        self._occupied: set[Fleet] = set()
        self._empty: set[Fleet] = set()
        # The pools that were refused, each with the worker that is leaving for its sake.
        self._waiting: dict[Fleet, Worker | None] = {}

    def reserve(self, fleet: "Fleet", min_workers: int) -> None:
        if min_workers > self._reserved.get(fleet, 0):
            others = sum(self._reserved.values()) - self._reserved.get(fleet, 0)
            if others + min_workers > self._cap:
                raise Busy(
                    f"minWorkers {min_workers} does not fit: other Runs keep {others} of this "
                    f"server's {self._cap} workers (POOL_MAX_TOTAL_PODS)"
                )
        self._reserved[fleet] = min_workers
        self._file(fleet)

    def leave(self, fleet: "Fleet") -> None:
        self._reserved.pop(fleet, None)
        self._empty.discard(fleet)
        self.withdraw(fleet)

    def take(self, fleet: "Fleet") -> bool:
        """Grants one more worker, or notes the wish and makes room if that is fair."""
        if self._may_grow(fleet):
            self.used += 1
            self._occupied.add(fleet)
            self._empty.discard(fleet)
            self.withdraw(fleet)
            return True
        leaving = self._waiting.get(fleet)
        if leaving is None or leaving.phase in TERMINAL:
            self._waiting[fleet] = self._evict_for(fleet)
        return False

    def withdraw(self, fleet: "Fleet") -> None:
        self._waiting.pop(fleet, None)

    def give_back(self, fleet: "Fleet") -> None:
        self.used -= 1
        self._file(fleet)

    def offer_around(self) -> None:
        """Lets the neediest pools have what has come free."""
        for waiting in sorted(self._waiting, key=lambda each: (not each.starved, each.strength)):
            if self.used < self._cap:
                waiting.offer_room()

    def _file(self, fleet: "Fleet") -> None:
        if not fleet.workers:
            self._occupied.discard(fleet)
            if fleet in self._reserved:
                self._empty.add(fleet)

    def _may_grow(self, fleet: "Fleet") -> bool:
        free = self._cap - self.used
        if fleet.starved and not fleet.strength:
            return free > 0
        if not fleet.starved:
            # A pool that has no worker should not have to wait for another's long call to end.
            free -= min(len(self._empty), self._cap // 10 + 1)
        return free > 0 and self._fits_in_memory(fleet)

    def _fits_in_memory(self, fleet: "Fleet") -> bool:
        promised = sum(each.pending * each.worker_bytes for each in self._occupied)
        return promised + fleet.measure_workers() <= self.memory.room()

    def _evict_for(self, needy: "Fleet") -> Worker | None:
        lenders = [each for each in self._occupied if each is not needy and _yields(each, needy)]
        if not lenders:
            return None
        worker = max(lenders, key=_dispensability).least_needed()
        worker.retire()
        return worker


def _yields(lender: "Fleet", needy: "Fleet") -> bool:
    if len(lender.serving) <= lender.config.min_workers:
        return False
    if needy.starved or lender.strength > needy.strength + 1:
        return True
    return len(lender.serving) > 1 and not lender.least_needed().calls


def _dispensability(fleet: "Fleet") -> tuple[bool, bool, int, float]:
    """A pool's last worker goes last, and an idle worker before one that must first finish."""
    worker = fleet.least_needed()
    return (fleet.strength > 1, not worker.calls, fleet.strength, -worker.last_active)
