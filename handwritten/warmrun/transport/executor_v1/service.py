"""Serves the `Runtime` and `FunctionRuntime` services of kruntimes' `executor.v1`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from warmrun.contracts.invoker import Target
from warmrun.contracts.runtime_server import (
    FunctionWorkload,
    Registration,
    RegistrationState,
    RuntimeServer,
    TaskBoard,
    TaskStatus,
    TaskWorkload,
)
from warmrun.transport.executor_v1.unary_invoke import invoke_function
from warmrun_api.errors import InvalidRequest
from warmrun_api.grpc import executor_v1_pb2 as v1
from warmrun_api.grpc.executor_v1_pb2_grpc import FunctionRuntimeServicer, RuntimeServicer
from warmrun_api.limits import DRAIN_SECONDS, LONGEST_DRAIN_SECONDS

STATE_NUMBERS = {
    state: v1.FunctionRegistrationState.Value(f"FUNCTION_REGISTRATION_STATE_{state.name}")
    for state in RegistrationState
}


class TaskServer(RuntimeServer, TaskBoard, Protocol):
    """A Runtime Server that can also answer all that `executor.v1` asks about tasks."""


def _ignore(progress: str) -> None:
    """`executor.v1` has no way to report progress."""


@dataclass(frozen=True)
class TaskService(RuntimeServicer):
    runtime: TaskServer

    async def Execute(self, request: v1.ExecuteRequest, context: object) -> v1.ExecuteResponse:
        workload = TaskWorkload(
            run_uid=request.id,
            working_dir=Path(request.working_dir),
            env=dict(request.env),
            entrypoint=request.entrypoint,
            args=tuple(request.args),
            handler=request.handler,
            timeout_seconds=request.timeout_seconds,
        )
        await self.runtime.execute(workload, _ignore)
        return v1.ExecuteResponse(id=request.id)

    async def Status(self, request: v1.StatusRequest, context: object) -> v1.StatusResponse:
        return _task_status(self.runtime.task_status(request.id))

    async def List(self, request: v1.ListRequest, context: object) -> v1.ListResponse:
        return v1.ListResponse(entries=map(_task_status, self.runtime.list_tasks()))

    async def Cancel(self, request: v1.CancelRequest, context: object) -> v1.CancelResponse:
        self.runtime.task_status(request.id)  # an unknown task is an error here
        await self.runtime.discard(request.id)
        return v1.CancelResponse()

    async def Forget(self, request: v1.ForgetRequest, context: object) -> v1.ForgetResponse:
        self.runtime.forget(request.id)
        return v1.ForgetResponse()

    async def Health(self, request: v1.HealthRequest, context: object) -> v1.HealthResponse:
        return v1.HealthResponse(healthy=True)


def _task_status(task: TaskStatus) -> v1.StatusResponse:
    status = v1.StatusResponse(id=task.run_uid, stdout=task.stdout, stderr=task.stderr)
    if task.result is None:
        status.state = v1.EXECUTION_STATE_RUNNING if task.started else v1.EXECUTION_STATE_PENDING
    else:
        status.exit_code, status.error_message = task.result.exit_code, task.result.error
        failed = status.exit_code or status.error_message
        status.state = v1.EXECUTION_STATE_FAILED if failed else v1.EXECUTION_STATE_SUCCEEDED
    return status


@dataclass(frozen=True)
class FunctionService(FunctionRuntimeServicer):
    runtime: RuntimeServer

    async def RegisterFunction(
        self, request: v1.RegisterFunctionRequest, context: object
    ) -> v1.RegisterFunctionResponse:
        workload = FunctionWorkload(
            run_uid=request.run_uid,
            working_dir=Path(request.working_dir),
            env=dict(request.env),
            attempt=request.registration_attempt,
            digest=request.registration_digest,
            handler=request.handler,
            idle_timeout_seconds=request.idle_timeout_seconds,
        )
        made = await self.runtime.register(workload, _ignore)
        return v1.RegisterFunctionResponse(
            registration=v1.FunctionRegistration(run_uid=made.run_uid, registration_id=made.id),
            state=v1.FUNCTION_REGISTRATION_STATE_READY,
        )

    async def FunctionStatus(
        self, request: v1.FunctionStatusRequest, context: object
    ) -> v1.FunctionStatusResponse:
        status = await self.runtime.status(_complete(request.registration))
        return v1.FunctionStatusResponse(
            registration=request.registration,
            state=STATE_NUMBERS[status.state],
            in_flight=status.in_flight,
            last_activity_unix_nano=int(status.last_activity * 1e9),
            fatal_error=status.fatal_error,
        )

    async def InvokeFunction(
        self, request: v1.InvokeFunctionRequest, context: object
    ) -> v1.InvokeFunctionResponse:
        run_uid = _complete(request.registration).run_uid
        return await invoke_function(self.runtime, request, target_of_uid(run_uid))

    async def UnregisterFunction(
        self, request: v1.UnregisterFunctionRequest, context: object
    ) -> v1.UnregisterFunctionResponse:
        asked = request.drain_timeout_millis / 1000
        seconds = min(asked, LONGEST_DRAIN_SECONDS) if asked > 0 else DRAIN_SECONDS
        registration = _complete(request.registration)
        await self.runtime.unregister(registration, 0 if request.cancel_in_flight else seconds)
        return v1.UnregisterFunctionResponse(registration=request.registration)


def target_of_uid(run_uid: str) -> Target:
    """A Runtime Server knows a Run by its UID alone."""
    return Target(namespace="", runtime="", name="", uid=run_uid, attempt=0, pod_uid="")


def _complete(registration: v1.FunctionRegistration) -> Registration:
    if not registration.run_uid or not registration.registration_id:
        raise InvalidRequest("the registration must have a run_uid and a registration_id")
    return Registration(registration.run_uid, registration.registration_id)
