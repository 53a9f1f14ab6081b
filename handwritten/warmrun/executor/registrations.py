"""The functions that are registered, one generation for each Run."""

import asyncio
import time
import uuid
from contextlib import AsyncExitStack
from dataclasses import replace

from warmrun.common.tasks import spawn
from warmrun.contracts.runtime_server import (
    FunctionWorkload,
    Progress,
    Registration,
    RegistrationState,
    RegistrationStatus,
)
from warmrun.executor.programs import Programs
from warmrun.pool.config import Config
from warmrun.pool.manager import Manager
from warmrun.pool.service import Service
from warmrun_api import limits
from warmrun_api.errors import (
    AlreadyExists,
    Conflict,
    InvalidRequest,
    NotFound,
    NotReady,
    StartupFailed,
)
from warmrun_api.models import Pool


class _Generation:
    loading: asyncio.Task[None]

    def __init__(self, workload: FunctionWorkload) -> None:
        self.id = f"reg_{uuid.uuid4().hex}"
        self.workload = workload
        self.state = RegistrationState.REGISTERING
        self.service: Service | None = None
        self.resources = AsyncExitStack()


class Registrations:
    def __init__(self, manager: Manager, programs: Programs) -> None:
        self._manager = manager
        self._programs = programs
        self._current: dict[str, _Generation] = {}
        self._ending: set[asyncio.Task[None]] = set()

    async def add(self, workload: FunctionWorkload, progress: Progress) -> Registration:
        self._check(workload)
        generation = self._current.get(workload.run_uid)
        if generation is None or generation.workload.attempt < workload.attempt:
            previous, generation = generation, _Generation(workload)
            self._current[workload.run_uid] = generation
            # A task of its own: a caller that gives up can ask again, and find the work done.
            generation.loading = spawn(self._load(generation, previous, progress), awaited=True)
        else:
            _check_repeat(generation.workload, workload)
        await asyncio.wait([generation.loading])
        if generation.state is RegistrationState.DRAINING:
            raise Conflict("the registration was ended or replaced")
        generation.loading.result()
        tools_json = self.service(workload.run_uid, generation.id).fleet.tools_json
        registration = Registration(workload.run_uid, generation.id, tools_json)
        return self.configure(registration, workload.pool)

    def service(self, run_uid: str, registration_id: str) -> Service:
        service = self._find(run_uid, registration_id).service
        if service is None:
            raise NotReady("the handler is still being loaded")
        return service

    def configure(self, registration: Registration, pool: Pool | None) -> Registration:
        service = self.service(registration.run_uid, registration.id)
        service.configure(Config.of(pool, self._manager.settings))
        return replace(registration, concurrency=service.fleet.capacity)

    def status(self, registration: Registration) -> RegistrationStatus:
        generation = self._find(registration.run_uid, registration.id)
        stats = generation.service.stats if generation.service else None
        in_flight = stats.unfinished if stats else 0
        quiet = time.monotonic() - stats.last_active if stats else 0.0
        return RegistrationStatus(generation.state, in_flight, time.time() - quiet)

    async def remove(self, registration: Registration, drain_seconds: float) -> None:
        if generation := self._current.get(registration.run_uid):
            if registration.id:
                self._find(registration.run_uid, registration.id)
            await self._end(generation, drain_seconds)

    async def remove_all(self, drain_seconds: float) -> None:
        ends = [self._end(generation, drain_seconds) for generation in self._current.values()]
        await asyncio.gather(*ends, *self._ending)

    def _find(self, run_uid: str, registration_id: str) -> _Generation:
        generation = self._current.get(run_uid)
        if generation is None:
            raise NotFound(f"no function is registered for Run {run_uid}")
        if generation.id != registration_id:
            raise Conflict(f"{registration_id!r} is not the current registration of Run {run_uid}")
        return generation

    def _check(self, workload: FunctionWorkload) -> None:
        self._programs.check(workload)
        if workload.attempt < 1:
            raise InvalidRequest(f"the attempt is {workload.attempt}, but attempts count from 1")
        if not 0 < len(workload.digest.encode()) <= limits.REGISTRATION_DIGEST_BYTES:
            raise InvalidRequest(
                f"the digest must be 1 to {limits.REGISTRATION_DIGEST_BYTES} bytes"
            )

    async def _load(
        self, generation: _Generation, previous: _Generation | None, progress: Progress
    ) -> None:
        workload = generation.workload
        try:
            if previous:
                await self._end(previous, 0)
            async with AsyncExitStack() as stack:
                program = await stack.enter_async_context(
                    self._programs.prepared(workload, progress)
                )
                # An older runtimed names no revision.
                revision = workload.revision or workload.digest
                program = replace(program, revision=revision, options=workload.options)
                config = Config.of(workload.pool, self._manager.settings)
                generation.service = await self._manager.open(program, config)
                generation.resources = stack.pop_all()
        except BaseException as error:
            self._forget(generation)
            if isinstance(error, StartupFailed):
                raise InvalidRequest(error.detail) from None
            raise
        if generation.state is RegistrationState.REGISTERING:
            generation.state = RegistrationState.READY

    def _end(self, generation: _Generation, drain_seconds: float) -> asyncio.Future[None]:
        """Goes on to the end even if the caller stops waiting."""
        if generation.state is RegistrationState.REGISTERING:
            # Not at once: a task that is cancelled before its first step cleans up nothing.
            asyncio.get_running_loop().call_soon(generation.loading.cancel)
        generation.state = RegistrationState.DRAINING
        ending = spawn(self._release(generation, drain_seconds))
        self._ending.add(ending)
        ending.add_done_callback(self._ending.discard)
        return asyncio.shield(ending)

    async def _release(self, generation: _Generation, drain_seconds: float) -> None:
        if not generation.loading.done():
            await asyncio.wait([generation.loading])
        if generation.service:
            await self._manager.close(generation.service, drain_seconds)
        await generation.resources.aclose()
        self._forget(generation)

    def _forget(self, generation: _Generation) -> None:
        if self._current.get(generation.workload.run_uid) is generation:
            del self._current[generation.workload.run_uid]


def _check_repeat(known: FunctionWorkload, repeat: FunctionWorkload) -> None:
    if repeat.attempt < known.attempt:
        raise Conflict(f"attempt {repeat.attempt} is stale: attempt {known.attempt} is registered")
    if repeat.digest != known.digest:
        raise AlreadyExists(f"attempt {known.attempt} is registered with another digest")
