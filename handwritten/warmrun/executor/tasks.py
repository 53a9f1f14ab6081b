"""Tasks: scripts and commands that run once."""

import asyncio
from pathlib import Path

from warmrun.common.tasks import spawn
from warmrun.contracts.runtime_server import Progress, TaskResult, TaskStatus, TaskWorkload
from warmrun.executor.programs import Programs
from warmrun.executor.task_process import TaskProcess
from warmrun.pool.process.templates import Templates
from warmrun.pool.program import Program
from warmrun.worker.failures import describe_exit
from warmrun_api import names
from warmrun_api.errors import AlreadyExists, Conflict, InvalidRequest, NotFound
from warmrun_api.models import Language


class _Task:
    life: asyncio.Task[TaskResult]

    def __init__(self) -> None:
        self.process: TaskProcess | None = None
        # Set when the process has started, or will not.
        self.launched = asyncio.Event()
        self.discarded = False


class Tasks:
    def __init__(self, templates: Templates, programs: Programs) -> None:
        self._templates = templates
        self._programs = programs
        self._tasks: dict[str, _Task] = {}

    async def start(self, workload: TaskWorkload, progress: Progress) -> None:
        self._programs.check(workload)
        if workload.entrypoint.startswith("/") or ".." in Path(workload.entrypoint).parts:
            raise InvalidRequest(f"the entrypoint {workload.entrypoint!r} is outside the source")
        if workload.run_uid in self._tasks:
            raise AlreadyExists(f"a task with the ID {workload.run_uid} exists")
        task = self._tasks[workload.run_uid] = _Task()
        task.life = spawn(self._run(task, workload, progress), awaited=True)
        task.life.add_done_callback(lambda _: task.launched.set())
        await task.launched.wait()
        if task.process is None:
            self._forget(workload.run_uid, task)
            await self._outcome(task)

    async def result(self, run_uid: str) -> TaskResult:
        return await self._outcome(self._find(run_uid))

    async def discard(self, run_uid: str) -> None:
        if task := self._tasks.get(run_uid):
            if not task.discarded:
                task.discarded = True
                task.life.cancel()
            await asyncio.wait([task.life])
            self._forget(run_uid, task)

    async def discard_all(self) -> None:
        await asyncio.gather(*map(self.discard, self._tasks))

    def status(self, run_uid: str) -> TaskStatus:
        task = self._find(run_uid)
        return TaskStatus(
            run_uid,
            started=task.process is not None,
            result=_result_of(task.life) if task.life.done() else None,
            stdout=task.process.printed("stdout") if task.process else "",
            stderr=task.process.printed("stderr") if task.process else "",
        )

    def statuses(self) -> list[TaskStatus]:
        return [self.status(run_uid) for run_uid in self._tasks]

    def forget(self, run_uid: str) -> None:
        if not self._find(run_uid).life.done():
            raise Conflict(f"task {run_uid} has not ended")
        del self._tasks[run_uid]

    def _find(self, run_uid: str) -> _Task:
        if run_uid not in self._tasks:
            raise NotFound(f"there is no task {run_uid}")
        return self._tasks[run_uid]

    def _forget(self, run_uid: str, task: _Task) -> None:
        if self._tasks.get(run_uid) is task:
            del self._tasks[run_uid]

    async def _outcome(self, task: _Task) -> TaskResult:
        await asyncio.wait([task.life])
        if task.life.cancelled():
            raise NotFound("the task was discarded")
        return task.life.result()

    async def _run(self, task: _Task, workload: TaskWorkload, progress: Progress) -> TaskResult:
        async with self._programs.prepared(workload, progress) as program:
            task.process = TaskProcess(self._templates, program, _command(workload, program))
            task.launched.set()
            try:
                code = await task.process.wait(max(workload.timeout_seconds, 0) or None)
            except TimeoutError:
                return TaskResult(-1, "timeout")
            if task.process.load_error:
                program.say(task.process.load_error)
            if code == 0:
                return TaskResult(0)
            # As a shell reports it.
            exit_code = code if code > 0 else 128 - code
            return TaskResult(
                exit_code, task.process.load_error or f"the task {describe_exit(code)}"
            )


def _result_of(life: asyncio.Task[TaskResult]) -> TaskResult:
    if life.cancelled():
        return TaskResult(-1, "cancelled")
    return TaskResult(-1, str(error)) if (error := life.exception()) else life.result()


def _command(workload: TaskWorkload, program: Program) -> list[str]:
    """With a handler there is no command: the arguments are its input."""
    args = list(workload.args)
    if workload.handler:
        return args
    python = f"{program.overlay}/bin/python" if program.overlay else program.python
    interpreter = python if program.language == Language.PYTHON else "bash"
    entrypoint = workload.entrypoint or names.INLINE_TASK_FILE
    if (program.directory / entrypoint).is_file():
        return [interpreter, f"./{entrypoint}" if entrypoint.startswith("-") else entrypoint, *args]
    if not args or entrypoint != names.INLINE_TASK_FILE:
        raise InvalidRequest(f"the source has no file {entrypoint} to run")
    if program.language == Language.PYTHON:
        return [interpreter, *args]
    return args if args[:2] in (["sh", "-c"], ["bash", "-c"]) else ["bash", "-c", "\n".join(args)]
