"""Keeps a function registered, until it fails or has been idle for too long.

Once a Run has been Ready, a failure to load it is no failure of the attempt: the code has worked,
and the working folder may hold what it wrote. It is loaded again until that works.
"""

import asyncio
import hashlib
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, replace

from warmrun.common.retries import jittered
from warmrun.common.tasks import spawn, stop
from warmrun.contracts.features import worker_options
from warmrun.contracts.invoker import Call, Envelope, Target
from warmrun.contracts.runtime_server import FunctionWorkload, Registration, RegistrationState
from warmrun.contracts.spawned import Action, AttemptRequest
from warmrun.runtimed.attempt import Attempt, Services, retry_while_away
from warmrun.runtimed.failure import Failure
from warmrun.runtimed.pacing import Load, Urgency
from warmrun.store.runs import owning_function
from warmrun_api import limits, names
from warmrun_api.errors import Busy, Conflict, InvalidRequest, NotFound, WarmrunError
from warmrun_api.models import FunctionMode, Pool, Run, RunReason


class FunctionAttempt(Attempt):
    def __init__(self, run: Run, services: Services, changed: Callable[[], None]) -> None:
        super().__init__(run, services, changed)
        # Calls are dispatched exactly while this is set.
        self.registration: Registration | None = None
        # What the Runtime Server was last asked for, and why it refused, if it did.
        self.pool: Pool | None = None
        self.pool_error: str | None = None
        # Why the last load failed, while a Run that has been Ready is being tried again.
        self.reload_error: Failure | None = None
        self._has_been_ready = run.status.endpoint is not None
        self._load = Load(Urgency.RESTORED if self._has_been_ready else Urgency.NEW)
        self._called = asyncio.Event()
        self._prepared: FunctionWorkload | None = None
        self._mode = run.spec.mode.function or FunctionMode()
        self._is_sandbox = self._mode.handler == names.SANDBOX_HANDLER
        self._in_doubt = asyncio.Event()
        self._retiring = False
        # Set once no spawned call needs the Run any more.
        self.retired = False

    def update(self, run: Run) -> None:
        if run.spec.pool != self.run.spec.pool:
            self.recheck()
        super().update(run)

    def recheck(self) -> None:
        self._in_doubt.set()

    def hurry(self) -> None:
        """A call is waiting for the function to load."""
        self._called.set()
        self._services.pacer.hurry(self._load)

    @property
    def retiring(self) -> bool:
        return self._retiring and not self.retired

    def retire(self) -> None:
        """Takes no more calls, and leaves the function registered for its spawned calls."""
        if not self._retiring:
            self._retiring, self.registration = True, None
            self.task.cancel()
            self.task = spawn(self._outlast_spawned_calls(self.task))

    async def _outlast_spawned_calls(self, working: asyncio.Task[None]) -> None:
        await stop([working])
        meta = self.run.metadata
        target = Target(meta.namespace, self.run.spec.runtime, meta.name, meta.uid, self.number, "")
        request = AttemptRequest(Action.RETIRE, Call(target, Envelope(b"")))
        with suppress(WarmrunError):  # The server is gone, or has never taken spawned calls.
            await retry_while_away(lambda: self._services.server.spawned(request))
        self.retired = True
        self._changed()

    async def _work(self) -> None:
        while True:
            registration = await self._load_until_it_works()
            self.registration, self.progress, self.reload_error = registration, "", None
            self._has_been_ready = True
            self._forget_calls()
            self._changed()
            try:
                with suppress(NotFound, Conflict):  # The Runtime Server has restarted.
                    await self._watch(registration)
            finally:
                self.registration = None
            self._changed()

    async def _load_until_it_works(self) -> Registration:
        backoff: float = limits.FIRST_RELOAD_SECONDS
        idle_limit, idle_since = self._mode.idle_timeout_seconds, time.monotonic()
        while True:
            try:
                return await retry_while_away(self._register)
            except Exception as error:
                if not self._has_been_ready:
                    raise
                self.reload_error, self.progress = self._failure_of(error), ""
            self._changed()
            # If the server was never asked, what it holds is sound, and may have spawned calls.
            if self._prepared:
                self._prepared = None  # A Secret may be mended by then.
                with suppress(WarmrunError):
                    await self._release(0)
            if self._called.is_set():
                idle_since = time.monotonic()
            elif idle_limit and time.monotonic() - idle_since > idle_limit:
                raise _idle_for(idle_limit)
            await self._back_off(backoff)
            backoff = min(2 * backoff, limits.RETRY_BACKOFF_SECONDS)

    async def _back_off(self, seconds: float) -> None:
        """A call cuts a long pause short, so that it finds out whether the cause is gone."""
        self._forget_calls()
        pause = jittered(seconds, limits.RETRY_BACKOFF_SECONDS)
        least = min(pause, limits.CALLED_RELOAD_SECONDS)
        await asyncio.sleep(least)
        with suppress(TimeoutError):
            async with asyncio.timeout(pause - least):
                await self._called.wait()

    def _forget_calls(self) -> None:
        self._called.clear()
        self._load.urgency = Urgency.RESTORED

    async def _release(self, drain_seconds: float) -> None:
        whichever = Registration(self.run.metadata.uid, "")
        await self._services.server.unregister(whichever, drain_seconds)

    async def _workload(self) -> FunctionWorkload:
        if not self._mode.handler:
            raise Failure(RunReason.RUNTIME_EXECUTE, "spec.mode.function.handler is not set")
        workload, function = await self._prepare(), owning_function(self.run)
        if self._is_sandbox:
            self._services.workspaces.offer_keep_alive(self.run)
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
            revision=self.run.metadata.labels.get(names.REVISION_LABEL, ""),
            options=worker_options(self.run.spec),
        )

    def _first_pool(self) -> Pool | None:
        """A minimum that was refused must not keep a function from coming back after a restart."""
        pool = self.run.spec.pool
        if pool and self.run.status.pool_error:
            self.recheck()
            return pool.model_copy(update={"min_workers": 0})
        return pool

    async def _register(self) -> Registration:
        """The same attempt gives the same registration, so this is safe after any restart."""
        workload = self._prepared = self._prepared or await self._workload()
        await self._go_offline(workload)
        pool = self.run.spec.pool
        self._load.workers = (pool.min_workers if pool else None) or 1
        async with self._services.pacer.turn(self._load):
            self.pool, self.pool_error = self._first_pool(), None
            return await self._services.server.register(
                replace(workload, pool=self.pool), self._report
            )

    async def _go_offline(self, workload: FunctionWorkload) -> None:
        """After its packages have come, and before any of its code runs."""
        isolation, offline = self._mode.isolation, self._services.offline
        if isolation and not isolation.network and offline and not offline.proven:
            await self._services.server.prepare(workload, self._report)
            self._report("Turning the Pod's network off")
            await offline.cut_off(self.run)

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
            self.registration = await retry_while_away(
                lambda: self._services.server.configure(registration, pool)
            )
        except (InvalidRequest, Busy) as error:
            self.pool_error = error.detail
        else:
            self.pool_error = None
        self.pool = pool
        self._changed()

    async def _idle_time_left(self, registration: Registration) -> float | None:
        status = await retry_while_away(lambda: self._services.server.status(registration))
        if status.state is RegistrationState.FAILED:
            raise Failure(RunReason.RUNTIME_EXECUTE, status.fatal_error)
        limit = self._mode.idle_timeout_seconds
        if limit is None or status.in_flight:
            return limit
        last_use = status.last_activity
        if self._is_sandbox:
            # Its own code can set that time, so it is believed only up to a limit.
            latest = last_use + limits.LONGEST_SANDBOX_PROCESS_SECONDS
            last_use = max(last_use, min(self._services.workspaces.alive_until(self.run), latest))
        if (left := last_use + limit - time.time()) > 0:
            return min(left, limit)
        raise _idle_for(limit)


def _idle_for(seconds: int) -> Failure:
    return Failure(RunReason.IDLE_TIMEOUT, f"No call came for idleTimeoutSeconds ({seconds} s)")
