"""What Status, List and Forget of `executor.v1` need, beyond what runtimed does."""

from dataclasses import dataclass
from typing import Protocol

from warmrun.contracts.runtime_server import TaskResult


@dataclass(frozen=True, slots=True)
class TaskStatus:
    run_uid: str
    started: bool  # False while its dependencies are being installed.
    result: TaskResult | None  # None until it has ended.
    stdout: str
    stderr: str


class TaskBoard(Protocol):
    def task_status(self, run_uid: str) -> TaskStatus:
        """Raises `NotFound` for an unknown task."""

    def list_tasks(self) -> list[TaskStatus]: ...

    def forget(self, run_uid: str) -> None:
        """Raises `NotFound` for an unknown task, and `Conflict` for one that has not ended."""
