"""Runs a task once, and collects its result."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, replace
from time import monotonic

from warmrun.contracts.runtime_server import TaskWorkload
from warmrun.runtimed.attempt import Attempt, Services, retry_while_away
from warmrun.runtimed.environment import environment_of
from warmrun.runtimed.failure import Failure
from warmrun.runtimed.lifetime import lifetime_left, lifetime_over
from warmrun_api.errors import ConnectionLost, NotFound, OwnerUnreachable
from warmrun_api.limits import LATE_RESULT_SECONDS
from warmrun_api.models import Run, RunReason, TaskMode
from warmrun_api.names import INLINE_TASK_FILE, OUTPUTS_VARIABLE


class TaskAttempt(Attempt):
    """An `inherited` attempt was begun before a restart, so it is awaited and never started."""

    def __init__(
        self, run: Run, services: Services, changed: Callable[[], None], *, inherited: bool
    ) -> None:
        super().__init__(run, services, changed)
        # Set once the task has succeeded.
        self.outputs: dict[str, str] | None = None
        self._inherited = inherited
        self._result_due: float | None = None

    def result_wait_left(self, late: float) -> float:
        """How much longer to wait for the result, now that the timeout passed `late` seconds ago.

        If this process was paused or away, a result that came in time may still be unread.
        """
        if self._result_due is None:
            self._result_due = monotonic() + min(late, LATE_RESULT_SECONDS)
        return self._result_due - monotonic()

    async def _work(self) -> None:
        if self._inherited:
            with suppress(Failure):  # It is read only so that its secrets can be masked.
                self._environment = await environment_of(self.run, self._services.store)
        else:
            await self._start()
        await self._await_success()
        outputs = self._services.workspaces.outputs(self.run)
        masked = self._environment.masked
        self.outputs = {masked(key): masked(value) for key, value in outputs.items()}

    async def _release(self, drain_seconds: float) -> None:
        await self._services.server.discard(self.run.metadata.uid)

    async def _start(self) -> None:
        run, base = self.run, await self._prepare()
        mode = run.spec.mode.task or TaskMode()
        inline = run.spec.source and run.spec.source.inline is not None
        outputs_file = {OUTPUTS_VARIABLE: str(self._services.workspaces.fresh_outputs_file(run))}
        left = lifetime_left(run)
        workload = TaskWorkload(
            **asdict(replace(base, env={**base.env, **outputs_file})),
            entrypoint=INLINE_TASK_FILE if inline else mode.entrypoint or INLINE_TASK_FILE,
            args=mode.args,
            # The owner ends it on time. This is for when the owner is away.
            timeout_seconds=0 if left is None else min(max(math.ceil(left), 1), 2**31),
        )
        # A request that may have arrived is not sent again: the result will tell.
        with suppress(ConnectionLost):
            await retry_while_away(
                lambda: self._services.server.execute(workload, self._report),
                despite=(OwnerUnreachable,),
            )
        if self.progress:
            self._report("The task has started")

    async def _await_success(self) -> None:
        try:
            result = await retry_while_away(
                lambda: self._services.server.result(self.run.metadata.uid)
            )
        except NotFound:
            raise Failure(RunReason.EXECUTION_LOST, "The task was lost in a restart") from None
        if result.error == "timeout":
            raise lifetime_over(self.run)
        if result.exit_code or result.error:
            message = result.error or f"The task exited with code {result.exit_code}"
            raise Failure(RunReason.RUNTIME_ERROR, message, result.exit_code)
