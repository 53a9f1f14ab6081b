"""How much memory families of processes use. It needs no cgroup, and no special right."""

import os
from collections.abc import Collection
from contextlib import suppress

import psutil

from warmrun.worker import kernel


class Meter:
    """Remembers what it can between readings. Use it from one thread at a time."""

    def __init__(self) -> None:
        # For each process: itself, and then those that it may belong to, nearest first.
        self._lineages: dict[int, tuple[int, ...]] = {}
        # For each group: what its processes had done when it was last measured, and the result.
        self._last: dict[frozenset[int], tuple[object, dict[int, int]]] = {}

    def read(
        self, groups: Collection[frozenset[int]], afresh: bool = False
    ) -> list[dict[int, int]]:
        """The bytes of each process of each group, with those of its descendants.

        A page that several processes share is divided among them, so a sum counts it once.
        """
        families: dict[int, list[int]] = {root: [] for group in groups for root in group}
        self._refresh_lineages()
        if afresh:
            self._last = {}
        for pid, lineage in self._lineages.items():
            if root := next(filter(families.__contains__, lineage), 0):
                families[root].append(pid)
        self._last = {
            group: self._measure(group, {root: families[root] for root in group})
            for group in groups
        }
        return [self._last[group][1] for group in groups]

    def _measure(
        self, group: frozenset[int], families: dict[int, list[int]]
    ) -> tuple[object, dict[int, int]]:
        # The kernel walks every page for an exact figure, so an idle group keeps its last one.
        activity = {pid: _activity(pid) for family in families.values() for pid in family}
        if group in self._last and self._last[group][0] == activity:
            return self._last[group]
        return activity, {root: sum(map(_share, family)) for root, family in families.items()}

    def _refresh_lineages(self) -> None:
        alive = set(psutil.pids())
        # A dead process's ID may be given to a worker, which must not inherit its family.
        if ended := self._lineages.keys() - alive:
            self._lineages = {
                pid: tuple(each for each in lineage if each not in ended)
                for pid, lineage in self._lineages.items()
                if pid not in ended
            }
        for pid in alive - self._lineages.keys():
            self._trace(pid, alive)

    def _trace(self, pid: int, alive: set[int]) -> tuple[int, ...]:
        if pid not in self._lineages:
            self._lineages[pid] = (pid,)
            with suppress(psutil.Error, OSError):
                parent = psutil.Process(pid).ppid()
                # A daemon has left its parent, but keeps its worker's mark or its session.
                relatives = [pid, kernel.owner_of(pid) or pid, os.getsid(pid)]
                relatives += self._trace(parent, alive) if parent in alive else ()
                self._lineages[pid] = tuple(filter(alive.__contains__, dict.fromkeys(relatives)))
        return self._lineages[pid]


def _activity(pid: int) -> object:
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        return process.memory_info().rss, process.cpu_times()
    return None


def _share(pid: int) -> int:
    """Its proportional set size. Where the system keeps that to itself, an estimate."""
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        with suppress(psutil.AccessDenied, AttributeError):
            info = process.memory_full_info()
            if info.pss < info.rss:  # gVisor only repeats the resident size.
                return int(info.pss)
        return _beyond_its_parent(process)
    return 0


def _beyond_its_parent(process: psutil.Process) -> int:
    """A fork that has not started another program is taken to share all that its parent has."""
    resident, parent = process.memory_info().rss, process.parent()
    with suppress(psutil.Error):
        if parent and parent.cmdline() == process.cmdline():
            return max(0, int(resident - parent.memory_info().rss))
    return int(resident)
