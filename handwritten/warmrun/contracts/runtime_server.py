"""What a Runtime Server offers to runtimed, in process or over gRPC.

Failures are `WarmrunError`s: `InvalidRequest` for what cannot be loaded or started, `NotFound` for
an unknown Run, `AlreadyExists` for the same attempt with another digest, `Conflict` for a stale
attempt or ID, and `OwnerUnreachable` or `ConnectionLost` when the server is away.
"""

from collections.abc import AsyncGenerator, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from pathlib import Path
from typing import Any, Protocol

from warmrun.contracts.dataplane import LogQuery
from warmrun.contracts.features import Features
from warmrun.contracts.invoker import Invoker
from warmrun.contracts.spawned import Keeper
from warmrun_api.models import LogLine, Pool, RuntimeMetrics

# Told, in words for people, of each slow step as it begins.
Progress = Callable[[str], None]


@dataclass(frozen=True, slots=True, kw_only=True)
class Workload:
    """What functions and tasks have in common. The names serve logs, metrics and home folders."""

    run_uid: str
    working_dir: Path
    env: Mapping[str, str] = field(default_factory=dict, repr=False)
    namespace: str = ""
    run_name: str = ""
    # The names in `env` whose values come from Secrets, and so are masked.
    secret_variables: Sequence[str] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class FunctionWorkload(Workload):
    attempt: int
    digest: str
    handler: str
    idle_timeout_seconds: int = 0
    function_name: str = ""
    revision: str = ""
    # Not part of the digest: registering again with another pool applies it.
    pool: Pool | None = None
    # The fields of the Run that the spec sends to its workers.
    options: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True, kw_only=True)
class TaskWorkload(Workload):
    entrypoint: str = ""
    args: Sequence[str] = ()
    handler: str = ""
    timeout_seconds: int = 0


@dataclass(frozen=True, slots=True)
class Registration:
    run_uid: str
    id: str
    # The definitions of the handler's tools, if it has any.
    tools_json: str = field(default="", compare=False, repr=False)
    # The calls that its pool can run at once, or 0 if the server does not say.
    concurrency: int = field(default=0, compare=False)


class Isolator(StrEnum):
    """What keeps an isolated Run apart from all else."""

    BUBBLEWRAP = auto()
    POD = auto()


class RegistrationState(Enum):
    REGISTERING = auto()
    READY = auto()
    DRAINING = auto()
    FAILED = auto()


@dataclass(frozen=True, slots=True)
class RegistrationStatus:
    state: RegistrationState
    in_flight: int
    last_activity: float  # Unix seconds
    fatal_error: str = ""


@dataclass(frozen=True, slots=True)
class TaskResult:
    """How a task ended. One that ran out of time has exit code -1 and the error `timeout`."""

    exit_code: int
    error: str = ""


class RuntimeServer(Invoker, Keeper, Protocol):
    """`invoke` finds the registration by `call.target.uid` and `call.registration_id`."""

    @property
    def features(self) -> Features:
        """As last heard. A call or a registration that needs another raises `Unsupported`."""

    async def prepare(self, workload: FunctionWorkload, progress: Progress) -> None:
        """Installs what the handler needs, and runs none of it. `register` then needs no index."""

    async def register(self, workload: FunctionWorkload, progress: Progress) -> Registration:
        """Returns once the handler is loaded. Repeating an attempt gives the same registration."""

    async def configure(self, registration: Registration, pool: Pool | None) -> Registration:
        """Changes the pool's settings, and loses no call. Gives the registration as it is now."""

    async def status(self, registration: Registration) -> RegistrationStatus: ...

    async def unregister(self, registration: Registration, drain_seconds: float) -> None:
        """Answers queued calls `NotReady`, and cancels calls in flight after `drain_seconds`.

        An empty ID stands for whichever registration the Run has, a half-made one included.
        An unknown Run is no error.
        """

    async def execute(self, workload: TaskWorkload, progress: Progress) -> None:
        """Starts a task, whose ID is its Run's UID."""

    async def result(self, run_uid: str) -> TaskResult:
        """Waits for a task to end. Cancelling the wait leaves the task alone."""

    async def discard(self, run_uid: str) -> None:
        """Stops a task if it runs, and forgets it. Its logs stay. An unknown one is no error."""

    def logs(self, run_uid: str, query: LogQuery) -> AsyncGenerator[LogLine, None]:
        """A Run's lines, also for a while after it ended. An unknown Run has none."""

    async def metrics(self) -> RuntimeMetrics: ...

    async def disturbed(self) -> None:
        """Returns when registrations may have been lost or have failed, so they need a check."""


@dataclass(frozen=True, slots=True)
class TaskStatus:
    run_uid: str
    started: bool  # False while its dependencies are being installed.
    result: TaskResult | None  # None until it has ended.
    stdout: str
    stderr: str


class TaskBoard(Protocol):
    """What Status, List and Forget of `executor.v1` need, beyond what runtimed does."""

    def task_status(self, run_uid: str) -> TaskStatus:
        """Raises `NotFound` for an unknown task."""

    def list_tasks(self) -> list[TaskStatus]: ...

    def forget(self, run_uid: str) -> None:
        """Raises `NotFound` for an unknown task, and `Conflict` for one that has not ended."""
