"""The memory that workers may take: of the container or the machine, and of one pool."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from warmrun.formats.quantities import describe_bytes

# Growth leaves this share of the limit free, for other pools' first workers and for the server.
_SPARE_SHARE = 0.1


@dataclass(frozen=True, slots=True)
class _Files:
    controller: str
    limit: str
    usage: str
    reclaimable: str
    events: str


_CGROUP_VERSIONS = (
    _Files("", "memory.max", "memory.current", "inactive_file", "memory.events"),
    _Files(
        "memory",
        "memory.limit_in_bytes",
        "memory.usage_in_bytes",
        "total_inactive_file",
        "memory.oom_control",
    ),
)


class Memory:
    def __init__(self, cgroup: Path = Path("/sys/fs/cgroup")) -> None:
        self._folders = {files: _own_folder(cgroup, files.controller) for files in _CGROUP_VERSIONS}
        self.forget_kills()

    def room(self) -> int:
        """The bytes that more workers may take."""
        room = psutil.virtual_memory().available
        for files, folder in self._folders.items():
            with suppress(OSError, ValueError):  # No such version, or a limit of `max`.
                limit = int((folder / files.limit).read_text())
                used = int((folder / files.usage).read_text())
                used -= _counter(folder / "memory.stat", files.reclaimable)
                room = min(room, int(limit * (1 - _SPARE_SHARE)) - used)
        return room

    def total(self) -> int:
        """The bytes that there are, in use or not."""
        total = psutil.virtual_memory().total
        for files, folder in self._folders.items():
            with suppress(OSError, ValueError):
                total = min(total, int((folder / files.limit).read_text()))
        return total

    def explains_a_kill(self) -> bool:
        """Whether there is an out-of-memory kill that no earlier call of this accounted for."""
        if self._kills() <= self._explained_kills:
            return False
        self._explained_kills += 1
        return True

    def forget_kills(self) -> None:
        """Those so far were of other processes, and must not be blamed for a later death."""
        self._explained_kills = self._kills()

    def _kills(self) -> int:
        counters = [folder / files.events for files, folder in self._folders.items()]
        for file in (*counters, Path("/proc/vmstat")):
            with suppress(OSError, ValueError):
                return _counter(file, "oom_kill")
        return 0


@dataclass(slots=True)
class Budget:
    """One pool's memory, in bytes. A `MemoryWatch` keeps it current."""

    # 0 if there is none.
    limit: int = 0
    say: Callable[[str], None] = lambda message: None
    # Where the limit comes from.
    setting: str = "--memory"
    used: int = 0
    kills: int = 0
    # Words for the last time that it was past its limit.
    last_excess: str = ""
    _refusal_told: bool = False

    @property
    def is_exceeded(self) -> bool:
        return 0 < self.limit < self.used

    def allows(self, expected: int) -> bool:
        """Whether the pool may start a worker that brings it to that size."""
        if expected <= self.limit * (1 - _SPARE_SHARE):
            return True
        if not self._refusal_told:
            self._refusal_told = True
            self.say(
                f"no further worker starts, since the Run would then use about "
                f"{describe_bytes(expected)} of its memory limit of {describe_bytes(self.limit)}"
            )
        return False


def size_of(pid: int) -> int:
    """About what another process like this one would take. 0 if there is none."""
    if not pid:
        return 0
    try:
        info = psutil.Process(pid).memory_info()
    except psutil.Error:
        return 0
    return int(info.rss - getattr(info, "shared", 0))


def _own_folder(cgroup: Path, controller: str) -> Path:
    """This process's cgroup. A container may have that very one mounted as the root."""
    root = cgroup / controller
    with suppress(OSError):
        for line in Path("/proc/self/cgroup").read_text().splitlines():
            _, controllers, path = line.split(":", 2)
            if controller in controllers.split(",") and (own := root / path.lstrip("/")).is_dir():
                return own
    return root


def _counter(file: Path, name: str) -> int:
    words = file.read_text().split()
    return int(words[words.index(name) + 1])
