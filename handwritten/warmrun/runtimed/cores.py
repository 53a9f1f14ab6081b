"""How much CPU the Runtime Server has, and how much of it is unused."""

import math
import os
from contextlib import suppress
from pathlib import Path
from time import monotonic

import psutil

from warmrun.store.interface import Document

# Under cgroup v2 and v1: the files that give a container's quota, and then its period.
_CGROUP = Path("/sys/fs/cgroup")
_QUOTA_FILES = (("cpu.max",), ("cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"))


class Cores:
    """The cores that this process may run on, or `limit` of them if that is less."""

    def __init__(self, limit: float = math.inf) -> None:
        everywhere = range(os.cpu_count() or 1)
        self._usable = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else everywhere
        self.count = min(len(self._usable), limit)
        self._measured_at, self._idle_then = monotonic(), self._idle_seconds()

    def unused(self) -> float:
        """The mean since the last call. Under a limit, others' work counts as if it were ours."""
        now, idle = monotonic(), self._idle_seconds()
        idle_cores = (idle - self._idle_then) / max(now - self._measured_at, 1e-6)
        self._measured_at, self._idle_then = now, idle
        return self.count - (len(self._usable) - idle_cores)

    def _idle_seconds(self) -> float:
        times = psutil.cpu_times(percpu=True)
        return float(sum(core.idle for number, core in enumerate(times) if number in self._usable))


def own_cpu_limit(cgroup: Path = _CGROUP) -> float:
    """That of the container that this process is in, if any."""
    for files in _QUOTA_FILES:
        with suppress(OSError, ValueError):
            quota, period = map(int, " ".join((cgroup / f).read_text() for f in files).split())
            if quota > 0:
                return quota / period
    return math.inf


def server_cpu_limit(pod: Document) -> float:
    """That of a Pod's Runtime Server, which is its first container."""
    resources = pod["spec"]["containers"][0].get("resources", {})
    limit = resources.get("limits", {}).get("cpu", "")
    with suppress(ValueError):  # Kubernetes writes a fraction in thousandths.
        return (int(limit[:-1]) / 1000 if limit.endswith("m") else int(limit)) or math.inf
    return math.inf
