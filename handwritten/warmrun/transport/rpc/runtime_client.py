"""Reaches a Runtime Server: the built-in one, or any that speaks `executor.v1`."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterable
from contextlib import aclosing, suppress
from typing import TYPE_CHECKING, Self

from grpc import StatusCode, aio

from warmrun.common.pool_metrics import summed
from warmrun.contracts.dataplane import LogQuery
from warmrun.contracts.features import Features, needed_by_handler, needed_by_options, require
from warmrun.contracts.invoker import Call, Reply, Stream
from warmrun.contracts.runtime_server import (
    FunctionWorkload,
    Progress,
    Registration,
    RegistrationStatus,
    TaskResult,
    TaskWorkload,
)
from warmrun.contracts.spawned import AttemptReport, AttemptRequest
from warmrun.transport.connections.destinations import Neighbour
from warmrun.transport.connections.link import Link
from warmrun.transport.connections.session import Session
from warmrun.transport.executor_v1.functions import UpstreamFunctions
from warmrun.transport.executor_v1.service import target_of_uid
from warmrun.transport.executor_v1.tasks import UpstreamTasks
from warmrun.transport.rpc.messages import FUNCTION, REGISTRATION, TASK, TASK_RESULT, pack_pool
from warmrun.transport.rpc.observations import read_logs, read_metrics
from warmrun.transport.rpc.statuses import translated
from warmrun_api.errors import WarmrunError
from warmrun_api.features import Feature
from warmrun_api.grpc import warmrun_v1_pb2 as pb
from warmrun_api.grpc.warmrun_v1_pb2_grpc import WorkloadsStub
from warmrun_api.models import LogLine, Pool, RuntimeMetrics

if TYPE_CHECKING:
    from warmrun_api.grpc.warmrun_v1_pb2_grpc import WorkloadsAsyncStub

_RECHECK_SECONDS = 0.5
_UPSTREAM_RECHECK_SECONDS = 2


class RemoteRuntimeServer:
    """Each time that it connects, it learns whether the server has our own services.

    Without them there are no pools, no progress, no function logs and no metrics.
    """

    def __init__(self, address: str) -> None:
        self._link = Link(Neighbour(address))
        self._functions = UpstreamFunctions(self._link)
        self._tasks = UpstreamTasks(self._link)
        self._checked: Session | None = None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self._link.close()

    @property
    def features(self) -> Features:
        return self._link.features

    async def invoke(self, call: Call) -> Reply | Stream:
        session = await self._link.session()
        return await (session.calls or self._functions).invoke(call)

    async def spawned(self, request: AttemptRequest) -> AttemptReport:
        calls = (await self._link.session()).calls
        require([Feature.SPAWNED_CALLS], calls.features if calls else set(), "the Runtime Server")
        assert calls is not None
        return await calls.spawned(request)

    async def prepare(self, workload: FunctionWorkload, progress: Progress) -> None:
        ours = await self._workloads()
        require(needed_by_options(workload.options), self.features, "the Runtime Server")
        if ours is not None:
            with translated():
                await _follow(ours.Prepare(FUNCTION.pack(workload)), progress)

    async def register(self, workload: FunctionWorkload, progress: Progress) -> Registration:
        ours = await self._workloads()
        needs = needed_by_options(workload.options) | needed_by_handler(workload.handler)
        require(needs, self.features, "the Runtime Server")
        if ours is None:
            return await self._functions.register(workload)
        with translated():
            made = await _follow(ours.Register(FUNCTION.pack(workload)), progress)
        return REGISTRATION.unpack(made)

    async def configure(self, registration: Registration, pool: Pool | None) -> Registration:
        if ours := await self._workloads():
            request = pb.ConfigureRequest(
                registration=REGISTRATION.pack(registration), pool_json=pack_pool(pool)
            )
            with translated():
                try:
                    return REGISTRATION.unpack(await ours.Reconfigure(request))
                except aio.AioRpcError as error:
                    if error.code() is not StatusCode.UNIMPLEMENTED:
                        raise
                await ours.Configure(request)  # An older server does not know its concurrency.
        return registration

    async def status(self, registration: Registration) -> RegistrationStatus:
        return await self._functions.status(registration)

    async def unregister(self, registration: Registration, drain_seconds: float) -> None:
        if (ours := await self._workloads()) is None:
            await self._functions.unregister(registration, drain_seconds)
            return
        request = pb.UnregisterRequest(
            registration=REGISTRATION.pack(registration), drain_seconds=drain_seconds
        )
        with translated():
            await ours.Unregister(request)

    async def execute(self, workload: TaskWorkload, progress: Progress) -> None:
        if (ours := await self._workloads()) is None:
            await self._tasks.execute(workload)
            return
        with translated():
            await _follow(ours.StartTask(TASK.pack(workload)), progress)

    async def result(self, run_uid: str) -> TaskResult:
        if (ours := await self._workloads()) is None:
            return await self._tasks.result(run_uid)
        with translated():
            ended = await ours.AwaitTask(pb.TaskId(run_uid=run_uid))
        return TASK_RESULT.unpack(ended)

    async def discard(self, run_uid: str) -> None:
        if (ours := await self._workloads()) is None:
            await self._tasks.discard(run_uid)
            return
        with translated():
            await ours.DiscardTask(pb.TaskId(run_uid=run_uid))

    async def logs(self, run_uid: str, query: LogQuery) -> AsyncGenerator[LogLine, None]:
        session = await self._link.session()
        if session.calls is None:
            lines = self._tasks.logs(run_uid, query)
        else:
            lines = read_logs(session.channel, target_of_uid(run_uid), query)
        async with aclosing(lines):
            async for line in lines:
                yield line

    async def metrics(self) -> RuntimeMetrics:
        session = await self._link.session()
        if session.calls is None:
            return summed([])
        return await read_metrics(session.channel)

    async def disturbed(self) -> None:
        """Also returns on each new connection, since the server may have restarted before it."""
        with suppress(WarmrunError), translated():
            session = await self._link.session()
            if session is not self._checked:
                self._checked = session
            elif session.calls is None:
                await asyncio.sleep(_UPSTREAM_RECHECK_SECONDS)
            else:
                await WorkloadsStub(session.channel).AwaitDisturbance(pb.Nothing())
            return
        await asyncio.sleep(_RECHECK_SECONDS)

    async def _workloads(self) -> "WorkloadsAsyncStub | None":
        session = await self._link.session()
        return None if session.calls is None else WorkloadsStub(session.channel)


async def _follow(steps: AsyncIterable[pb.Step], progress: Progress) -> pb.Registration:
    step = pb.Step()
    async for step in steps:
        if step.progress:
            progress(step.progress)
    return step.registration
