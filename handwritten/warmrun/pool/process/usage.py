"""How much memory families of processes use. It needs no cgroup, and no special right."""

import os
import time
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

import psutil

from warmrun.worker import kernel

# The share of a core that exact figures may take, for one group of processes.
_EXACT_SHARE = 0.02


class _State(NamedTuple):
    resident_bytes: int
    cpu_seconds: float


class _Exact:
    """The kernel walks every page for an exact figure, which takes long for a large model.

    So one serves for a while, corrected by the change in resident size. That shows new memory at
    once, and misses only the copies of shared pages.
    """

    def __init__(self, states: dict[int, _State]) -> None:
        began = time.thread_time()
        self._states = states
        self._shares = {pid: _share(pid) for pid in states}
        self._stale_at = time.monotonic() + (time.thread_time() - began) / _EXACT_SHARE

    def serves(self, states: dict[int, _State]) -> bool:
        is_recent = time.monotonic() < self._stale_at and states.keys() == self._states.keys()
        return is_recent or states == self._states

    def size(self, pid: int, state: _State) -> int:
        return max(0, self._shares[pid] + state.resident_bytes - self._states[pid].resident_bytes)


class Meter:
    """Remembers what it can between readings. Use it from one thread at a time."""

    def __init__(self) -> None:
        # For each process: itself, and then those that it may belong to, nearest first.
        self._lineages: dict[int, tuple[int, ...]] = {}
        self._exact: dict[frozenset[int], _Exact] = {}

    def read(self, groups: Collection[frozenset[int]], exact: bool = False) -> list[dict[int, int]]:
        """The bytes of each process of each group, with those of its descendants.

        A page that several processes share is divided among them, so a sum counts it once.
        """
        families: dict[int, list[int]] = {root: [] for group in groups for root in group}
        self._refresh_lineages()
        for pid, lineage in self._lineages.items():
            if root := next(filter(families.__contains__, lineage), 0):
                families[root].append(pid)
        earlier, self._exact = ({} if exact else self._exact), {}
        readings = []
        for group in groups:
            states = {pid: _state_of(pid) for root in group for pid in families[root]}
            last = earlier.get(group)
            self._exact[group] = base = last if last and last.serves(states) else _Exact(states)
            readings.append(
                {root: sum(base.size(pid, states[pid]) for pid in families[root]) for root in group}
            )
        return readings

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


def _state_of(pid: int) -> _State:
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        return _State(process.memory_info().rss, sum(process.cpu_times()))
    return _State(0, 0)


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
