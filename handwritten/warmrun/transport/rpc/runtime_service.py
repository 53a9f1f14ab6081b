"""Serves a `RuntimeServer`: all of `executor.v1`, and our own services beside it."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

from warmrun.common.tasks import spawn
from warmrun.contracts.runtime_server import Progress, Registration, RuntimeServer
from warmrun.transport.executor_v1.service import FunctionService, TaskServer, TaskService
from warmrun.transport.rpc.grpc_server import new_server, serving
from warmrun.transport.rpc.messages import FUNCTION, REGISTRATION, TASK, TASK_RESULT, unpack_pool
from warmrun.transport.rpc.observations import ObservationService
from warmrun.transport.stream.socket_rpc import path_beside, unix_listener
from warmrun_api.grpc import executor_v1_pb2_grpc as upstream
from warmrun_api.grpc import warmrun_v1_pb2 as pb
from warmrun_api.grpc import warmrun_v1_pb2_grpc as ours
from warmrun_api.limits import DRAIN_SECONDS


@asynccontextmanager
async def serving_runtime(
    runtime: TaskServer, address: str, *, grace: float = DRAIN_SECONDS
) -> AsyncIterator[int]:
    """Listens in plain text on `unix:PATH` or `HOST:PORT`, and gives the port."""
    observations = ObservationService(
        logs=lambda target, query, token: runtime.logs(target.uid, query),
        metrics=lambda namespace, token: runtime.metrics(),
    )
    server = new_server()
    upstream.add_RuntimeServicer_to_server(TaskService(runtime), server)
    upstream.add_FunctionRuntimeServicer_to_server(FunctionService(runtime), server)
    ours.add_WorkloadsServicer_to_server(_WorkloadService(runtime), server)
    ours.add_ObservationsServicer_to_server(observations, server)
    port = server.add_insecure_port(address)
    path = path_beside(address)
    async with serving(server, unix_listener(path) if path else None, runtime, grace):
        yield port


@dataclass(frozen=True)
class _WorkloadService(ours.WorkloadsServicer):
    runtime: RuntimeServer

    def Register(self, request: pb.RegisterRequest, context: object) -> AsyncIterator[pb.Step]:
        return _steps(lambda progress: self.runtime.register(FUNCTION.unpack(request), progress))

    def Prepare(self, request: pb.RegisterRequest, context: object) -> AsyncIterator[pb.Step]:
        return _steps(lambda progress: self.runtime.prepare(FUNCTION.unpack(request), progress))

    async def Configure(self, request: pb.ConfigureRequest, context: object) -> pb.Nothing:
        await self.Reconfigure(request, context)
        return pb.Nothing()

    async def Reconfigure(self, request: pb.ConfigureRequest, context: object) -> pb.Registration:
        registration = await self.runtime.configure(
            REGISTRATION.unpack(request.registration), unpack_pool(request.pool_json)
        )
        return REGISTRATION.pack(registration)

    async def Unregister(self, request: pb.UnregisterRequest, context: object) -> pb.Nothing:
        await self.runtime.unregister(
            REGISTRATION.unpack(request.registration), request.drain_seconds
        )
        return pb.Nothing()

    def StartTask(self, request: pb.StartTaskRequest, context: object) -> AsyncIterator[pb.Step]:
        return _steps(lambda progress: self.runtime.execute(TASK.unpack(request), progress))

    async def AwaitTask(self, request: pb.TaskId, context: object) -> pb.AwaitTaskResponse:
        return TASK_RESULT.pack(await self.runtime.result(request.run_uid))

    async def DiscardTask(self, request: pb.TaskId, context: object) -> pb.Nothing:
        await self.runtime.discard(request.run_uid)
        return pb.Nothing()

    async def AwaitDisturbance(self, request: pb.Nothing, context: object) -> pb.Nothing:
        await self.runtime.disturbed()
        return pb.Nothing()


async def _steps(
    work: Callable[[Progress], Coroutine[Any, Any, Registration | None]],
) -> AsyncIterator[pb.Step]:
    reports: asyncio.Queue[str | None] = asyncio.Queue()
    working = spawn(work(reports.put_nowait), awaited=True)
    working.add_done_callback(lambda _: reports.put_nowait(None))
    try:
        while (report := await reports.get()) is not None:
            yield pb.Step(progress=report)
    finally:
        working.cancel()
    if made := working.result():
        yield pb.Step(registration=REGISTRATION.pack(made))
