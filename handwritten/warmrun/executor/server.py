"""The built-in Runtime Server, as plain calls in one process."""

import asyncio
from collections.abc import AsyncGenerator, Coroutine, Sequence
from contextlib import AsyncExitStack
from dataclasses import replace
from pathlib import Path
from typing import Self

from warmrun.contracts.dataplane import LogQuery
from warmrun.contracts.features import OWN_FEATURES
from warmrun.contracts.functions import Functions
from warmrun.contracts.invoker import Call, Reply, Stream
from warmrun.contracts.runtime_server import (
    FunctionWorkload,
    Isolator,
    Progress,
    Registration,
    RegistrationStatus,
    RuntimeServer,
    TaskBoard,
    TaskResult,
    TaskStatus,
    TaskWorkload,
)
from warmrun.contracts.spawned import AttemptReport, AttemptRequest
from warmrun.executor.homes import FunctionExists
from warmrun.executor.logs.book import LogBook
from warmrun.executor.programs import Programs, inherited_env
from warmrun.executor.registrations import Registrations
from warmrun.executor.spawned_calls import SpawnedCalls
from warmrun.executor.tasks import Tasks
from warmrun.pool.manager import Manager
from warmrun_api import limits
from warmrun_api.models import Language, LogLine, Pool, RuntimeMetrics
from warmrun_api.settings import HostSettings, PoolSettings


class Executor(RuntimeServer, TaskBoard):
    """An async context manager. Leaving it gives calls in flight `drain_seconds` to finish.

    Every working folder must be under `workspace_root`. `data_dir` holds what outlives a Run:
    environments, homes and uploads. Settings that are not given come from the environment.
    Handlers' calls to Functions go to `functions`. Without an `isolator` it refuses isolated Runs,
    and with bubblewrap it hides the `private` folders from them, wherever those are.
    """

    features = OWN_FEATURES

    def __init__(
        self,
        language: Language,
        workspace_root: Path,
        data_dir: Path,
        *,
        pool: PoolSettings | None = None,
        host: HostSettings | None = None,
        drain_seconds: float = limits.DRAIN_SECONDS,
        function_exists: FunctionExists | None = None,
        functions: Functions | None = None,
        logs: LogBook | None = None,
        isolator: Isolator | None = None,
        private: Sequence[Path] = (),
    ) -> None:
        host = host or HostSettings.from_env()
        self._drain_seconds = drain_seconds
        self._logs = logs or LogBook()
        self._manager = Manager(pool, inherited_env(host))
        templates = self._manager.templates
        self._programs = Programs(
            Language(language),
            workspace_root,
            data_dir.absolute(),
            host,
            templates,
            self._logs,
            function_exists,
            functions,
            isolator,
            [data_dir, *private],
        )
        self._stack = AsyncExitStack()
        self._functions = Registrations(self._manager, self._programs)
        self._spawned = SpawnedCalls(self._functions.service)
        self._tasks = Tasks(templates, self._programs)

    async def __aenter__(self) -> Self:
        # Started now and never released, so that no first Run waits for an interpreter.
        self._manager.templates.hold(self._programs.python)
        self._manager.templates.get(self._programs.python)
        await self._stack.enter_async_context(self._manager)
        await self._stack.enter_async_context(self._programs.tidying())
        return self

    async def __aexit__(self, *_: object) -> None:
        try:
            # Their outcomes would be lost with this process, so there is no use in waiting.
            await self._spawned.cancel_all()
            await asyncio.gather(
                self._functions.remove_all(self._drain_seconds), self._tasks.discard_all()
            )
        finally:
            await self._stack.aclose()
            await self._logs.flush()

    async def prepare(self, workload: FunctionWorkload, progress: Progress) -> None:
        async with self._programs.prepared(workload, progress):
            pass

    async def register(self, workload: FunctionWorkload, progress: Progress) -> Registration:
        return await self._functions.add(workload, progress)

    async def configure(self, registration: Registration, pool: Pool | None) -> Registration:
        return self._functions.configure(registration, pool)

    async def status(self, registration: Registration) -> RegistrationStatus:
        status = self._functions.status(registration)
        held = self._spawned.held_by(registration.run_uid)
        return replace(status, in_flight=max(status.in_flight, held))

    def invoke(self, call: Call) -> Coroutine[None, None, Reply | Stream]:
        service = self._functions.service(call.target.uid, call.registration_id)
        return service.invoke(call.envelope, call.caller, span=call.span)

    def spawned(self, request: AttemptRequest) -> Coroutine[None, None, AttemptReport]:
        return self._spawned.answer(request)

    async def unregister(self, registration: Registration, drain_seconds: float) -> None:
        await self._functions.remove(registration, drain_seconds)
        self._spawned.forget_run(registration.run_uid)

    async def execute(self, workload: TaskWorkload, progress: Progress) -> None:
        await self._tasks.start(workload, progress)

    async def result(self, run_uid: str) -> TaskResult:
        return await self._tasks.result(run_uid)

    async def discard(self, run_uid: str) -> None:
        await self._tasks.discard(run_uid)

    def task_status(self, run_uid: str) -> TaskStatus:
        return self._tasks.status(run_uid)

    def list_tasks(self) -> list[TaskStatus]:
        return self._tasks.statuses()

    def forget(self, run_uid: str) -> None:
        self._tasks.forget(run_uid)

    def logs(self, run_uid: str, query: LogQuery) -> AsyncGenerator[LogLine, None]:
        return self._logs.read(run_uid, query)

    async def metrics(self) -> RuntimeMetrics:
        await self._manager.measure_memory()
        return self._manager.metrics()

    async def disturbed(self) -> None:
        """Never returns: in process no registration is lost, and a pool mends itself."""
        await asyncio.Event().wait()
