"""What Linux adds to process groups, so that no child outlives its worker. Elsewhere: nothing."""

import ctypes
import os
import re
import resource
import signal
import sys
from collections.abc import Container
from contextlib import suppress
from pathlib import Path

# A worker marks its descendants with its process ID, twice. A daemon may clear its environment or
# write its title over it, but it keeps its limit on file locks, which Linux does not enforce. The
# variable serves where that limit cannot be set.
WORKER_VARIABLE = "KRUNTIME_WORKER_PID"
_RLIMIT_LOCKS = 10
_MARK_OFFSET = 1 << 30

_SET_PARENT_DEATH_SIGNAL = 1
_SET_CHILD_SUBREAPER = 36
_prctl = ctypes.CDLL(None).prctl if sys.platform == "linux" else None


def adopt_orphans() -> None:
    """Makes this process the parent of orphans, which a container's first process may not reap."""
    if _prctl:
        _prctl(_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def mark_as_worker() -> None:
    """Marks this process, and makes it die with the template, or first when memory runs out."""
    if _prctl:
        _prctl(_SET_PARENT_DEATH_SIGNAL, int(signal.SIGKILL), 0, 0, 0)
        with suppress(OSError, ValueError):
            _, hard = resource.getrlimit(_RLIMIT_LOCKS)
            resource.setrlimit(_RLIMIT_LOCKS, (_MARK_OFFSET + os.getpid(), hard))
        with suppress(OSError):
            # The same share of the CPU, but waking no longer pushes the server off its core.
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
        with suppress(OSError):
            score = os.open("/proc/self/oom_score_adj", os.O_WRONLY)
            try:
                os.write(score, b"1000")
            finally:
                os.close(score)


def strays(workers: Container[int]) -> list[int]:
    """The adopted processes that descend from none of these workers."""
    try:
        children = Path(f"/proc/self/task/{os.getpid()}/children").read_text().split()
    except OSError:
        return []
    return [pid for pid in map(int, children) if not _descends(pid, workers)]


def descendants(workers: Container[int]) -> list[int]:
    """Every process that bears the mark of one of these workers, whoever its parent is now."""
    pids = (int(process.name) for process in Path("/proc").glob("[0-9]*"))
    return [pid for pid in pids if owner_of(pid) in workers]


def owner_of(pid: int) -> int | None:
    """The worker whose mark any process of this machine bears."""
    with suppress(OSError):
        # In another namespace, the same number stands for another process.
        if Path(f"/proc/{pid}/ns/pid").samefile("/proc/self/ns/pid"):
            return _mark_of(pid)
    return None


def _descends(pid: int, workers: Container[int]) -> bool:
    return pid in workers or os.getsid(pid) in workers or _mark_of(pid) in workers


def _mark_of(pid: int) -> int | None:
    with suppress(OSError):
        limit = re.search(r"Max file locks +(\d+)", Path(f"/proc/{pid}/limits").read_text())
        if limit and int(limit[1]) > _MARK_OFFSET:
            return int(limit[1]) - _MARK_OFFSET
    with suppress(OSError, ValueError):
        for entry in Path(f"/proc/{pid}/environ").read_bytes().split(b"\0"):
            name, _, value = entry.partition(b"=")
            if name == WORKER_VARIABLE.encode():
                return int(value)
    return None
