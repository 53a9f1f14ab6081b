"""Keeps a function registered, until it fails or has been idle for too long."""

import asyncio
import hashlib
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, replace

from warmrun.contracts.runtime_server import FunctionWorkload, Registration, RegistrationState
from warmrun.runtimed.attempt import Attempt, Host, patiently
from warmrun.runtimed.failure import Failure
from warmrun.store.runs import owning_function
from warmrun_api.errors import Busy, Conflict, InvalidRequest, NotFound
from warmrun_api.models import FunctionMode, Pool, Run, RunReason


class FunctionAttempt(Attempt):
    def __init__(self, run: Run, host: Host, changed: Callable[[], None]) -> None:
        super().__init__(run, host, changed)
        # Calls are dispatched exactly while this is set.
        self.registration: Registration | None = None
        # What the Runtime Server was last asked for, and why it refused, if it did.
        self.pool: Pool | None = None
        self.pool_error: str | None = None
        self._mode = run.spec.mode.function or FunctionMode()
        self._in_doubt = asyncio.Event()

    def update(self, run: Run) -> None:
        if run.spec.pool != self.run.spec.pool:
            self.recheck()
        super().update(run)

    def recheck(self) -> None:
        self._in_doubt.set()

    async def _work(self) -> None:
        workload = await self._workload()
        while True:
            self.pool, self.pool_error = self._first_pool(), None
            # The same attempt gives the same registration, so this is safe after any restart.
            registration = await self._register(replace(workload, pool=self.pool))
            self.registration, self.progress = registration, ""
            self._changed()
            try:
                with suppress(NotFound, Conflict):  # The Runtime Server has restarted.
                    await self._watch(registration)
            finally:
                self.registration = None
            self._changed()

    async def _release(self, drain_seconds: float) -> None:
        whichever = Registration(self.run.metadata.uid, "")
        await self._host.server.unregister(whichever, drain_seconds)

    async def _workload(self) -> FunctionWorkload:
        if not self._mode.handler:
            raise Failure(RunReason.RUNTIME_EXECUTE, "spec.mode.function.handler is not set")
        workload, function = await self._prepare(), owning_function(self.run)
        inputs = self.run.spec.model_dump_json(
            include={"source", "mode", "env"}, exclude_unset=True
        )
        return FunctionWorkload(
            **asdict(workload),
            attempt=self.number,
            digest=f"sha256:{hashlib.sha256(inputs.encode()).hexdigest()}",
            handler=self._mode.handler,
            idle_timeout_seconds=self._mode.idle_timeout_seconds or 0,
            function_name=function.name if function else "",
        )

    def _first_pool(self) -> Pool | None:
        """A minimum that was refused must not keep a function from coming back after a restart."""
        pool = self.run.spec.pool
        if pool and self.run.status.pool_error:
            self.recheck()
            return pool.model_copy(update={"min_workers": 0})
        return pool

    async def _register(self, workload: FunctionWorkload) -> Registration:
        return await patiently(lambda: self._host.server.register(workload, self._report))

    async def _watch(self, registration: Registration) -> None:
        """Sleeps until there is a reason to look, so an idle Run costs nothing."""
        look_in: float | None = self._mode.idle_timeout_seconds
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(look_in):
                    await self._in_doubt.wait()
            self._in_doubt.clear()
            if self.pool != self.run.spec.pool:
                await self._configure(registration, self.run.spec.pool)
            look_in = await self._idle_time_left(registration)

    async def _configure(self, registration: Registration, pool: Pool | None) -> None:
        try:
            await patiently(lambda: self._host.server.configure(registration, pool))
        except (InvalidRequest, Busy) as error:
            self.pool_error = error.detail
        else:
            self.pool_error = None
        self.pool = pool
        self._changed()

    async def _idle_time_left(self, registration: Registration) -> float | None:
        status = await patiently(lambda: self._host.server.status(registration))
        if status.state is RegistrationState.FAILED:
            raise Failure(RunReason.RUNTIME_EXECUTE, status.fatal_error)
        limit = self._mode.idle_timeout_seconds
        if limit is None or status.in_flight:
            return limit
        if (left := status.last_activity + limit - time.time()) > 0:
            return left
        raise Failure(RunReason.IDLE_TIMEOUT, f"No call came for idleTimeoutSeconds ({limit} s)")
