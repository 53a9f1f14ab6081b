"""Keeps functions on a Runtime Server through `executor.v1` alone."""

import asyncio
import math
import re
from base64 import b64encode
from contextlib import suppress

import orjson
from grpc import StatusCode, aio

from warmrun.contracts.features import needed_by_call, require
from warmrun.contracts.invoker import BYTES, JSON, Call, Reply
from warmrun.contracts.runtime_server import (
    FunctionWorkload,
    Registration,
    RegistrationState,
    RegistrationStatus,
)
from warmrun.transport.connections.link import Link
from warmrun.transport.executor_v1.service import STATE_NUMBERS
from warmrun.transport.rpc.statuses import translated
from warmrun_api import limits
from warmrun_api.errors import (
    Busy,
    ConnectionLost,
    ExecutionTimeout,
    HandlerError,
    InvalidOutput,
    InvalidRequest,
    WarmrunError,
    WorkerCrashed,
)
from warmrun_api.grpc import executor_v1_pb2 as v1
from warmrun_api.grpc.executor_v1_pb2_grpc import FunctionRuntimeStub

# How much longer than it was given a server may take to answer.
_SLACK_SECONDS = limits.PEER_SILENCE_SECONDS
_POLL_SECONDS = 0.1
_HANDLER_FAILED = "invoke handler:"
_EXIT_STATUS = re.compile(r"exit status ([1-9][0-9]*):(.*)", re.DOTALL)
_TRACEBACK = "Traceback (most recent call last):"
_EXCEPTION_LINE = re.compile(r"^(?:[\w<>]+\.)*(\w+)(?:: .*)?$", re.MULTILINE)
_STATES = {number: state for state, number in STATE_NUMBERS.items()}


class UpstreamFunctions:
    """A gRPC status cannot prove that a call did not run.

    So an overlapping call is refused here, before it is sent, and a failure is `unknown` unless
    its message shows that the handler ran.
    """

    def __init__(self, link: Link) -> None:
        self._link = link
        self._ids: dict[str, str] = {}
        self._busy: set[str] = set()

    async def register(self, workload: FunctionWorkload) -> Registration:
        request = v1.RegisterFunctionRequest(
            run_uid=workload.run_uid,
            registration_attempt=workload.attempt,
            working_dir=str(workload.working_dir),
            handler=workload.handler,
            env=workload.env,
            idle_timeout_seconds=workload.idle_timeout_seconds,
            registration_digest=workload.digest,
        )
        stub = FunctionRuntimeStub((await self._link.session()).channel)
        with translated():
            made = await stub.RegisterFunction(request, timeout=limits.UNARY_CALL_SECONDS)
        registration = Registration(workload.run_uid, made.registration.registration_id)
        self._ids[workload.run_uid] = registration.id
        if made.state != v1.FUNCTION_REGISTRATION_STATE_READY:
            await self._until_loaded(registration)
        return registration

    async def _until_loaded(self, registration: Registration) -> None:
        for _ in range(int(limits.UNARY_CALL_SECONDS / _POLL_SECONDS)):
            status = await self.status(registration)
            if status.state is RegistrationState.READY:
                return
            if status.state is not RegistrationState.REGISTERING:
                raise InvalidRequest(status.fatal_error or "the handler could not be loaded")
            await asyncio.sleep(_POLL_SECONDS)
        raise InvalidRequest(f"the handler did not load within {limits.UNARY_CALL_SECONDS} s")

    async def status(self, registration: Registration) -> RegistrationStatus:
        request = v1.FunctionStatusRequest(
            registration=_packed(registration.run_uid, registration.id)
        )
        stub = FunctionRuntimeStub((await self._link.session()).channel)
        with translated():
            status = await stub.FunctionStatus(request, timeout=_SLACK_SECONDS)
        return RegistrationStatus(
            _STATES.get(status.state, RegistrationState.REGISTERING),
            status.in_flight,
            status.last_activity_unix_nano / 1e9,
            status.fatal_error[: limits.MESSAGE_CHARS],
        )

    async def unregister(self, registration: Registration, drain_seconds: float) -> None:
        run_uid = registration.run_uid
        if registration_id := registration.id or self._ids.get(run_uid):
            request = v1.UnregisterFunctionRequest(
                registration=_packed(run_uid, registration_id),
                drain_timeout_millis=int(drain_seconds * 1000),
            )
            stub = FunctionRuntimeStub((await self._link.session()).channel)
            if request.drain_timeout_millis:
                with suppress(ConnectionLost), translated():  # also if the drain ran out of time
                    await stub.UnregisterFunction(request, timeout=drain_seconds + _SLACK_SECONDS)
            request.cancel_in_flight = True
            with translated():
                await stub.UnregisterFunction(request, timeout=_SLACK_SECONDS)
        self._ids.pop(run_uid, None)

    async def invoke(self, call: Call) -> Reply:
        envelope = call.envelope
        require(needed_by_call(envelope), frozenset(), "the Runtime Server")
        assert isinstance(envelope.body, bytes), "a stream is a feature"
        stub = FunctionRuntimeStub((await self._link.session()).channel)
        if call.target.uid in self._busy:
            raise Busy("the Run has a call in flight, and its Runtime Server takes one at a time")
        seconds = min(envelope.timeout or limits.CALL_SECONDS, limits.UNARY_CALL_SECONDS)
        request = v1.InvokeFunctionRequest(
            registration=_packed(call.target.uid, call.registration_id),
            invocation_id=envelope.invocation_id,
            input=envelope.body,
            content_type=JSON,
            timeout_millis=math.ceil(seconds * 1000),
        )
        self._busy.add(call.target.uid)
        try:
            with translated(lambda error: _call_failure(error, seconds)):
                return _reply(await stub.InvokeFunction(request, timeout=seconds + _SLACK_SECONDS))
        finally:
            self._busy.remove(call.target.uid)


def _packed(run_uid: str, registration_id: str) -> v1.FunctionRegistration:
    return v1.FunctionRegistration(run_uid=run_uid, registration_id=registration_id)


def _call_failure(error: aio.AioRpcError, seconds: float) -> WarmrunError:
    if error.code() == StatusCode.DEADLINE_EXCEEDED:
        return ExecutionTimeout(f"the call ran past its execution timeout of {seconds:g} s")
    if error.code() == StatusCode.INTERNAL and (raised := _handler_error(error.details() or "")):
        return raised
    failure = ConnectionLost if error.code() == StatusCode.UNAVAILABLE else WorkerCrashed
    return failure(f"the Runtime Server answered {error.code().name}: {error.details()}")


def _handler_error(details: str) -> HandlerError | None:
    """kruntimes gives the same status for a handler that could not start, or was killed.

    Only a Python traceback, or the exit status of Bash, shows that the handler ran and failed.
    """
    if not details.startswith(_HANDLER_FAILED):
        return None
    printed = details.removeprefix(_HANDLER_FAILED).strip()
    if exited := _EXIT_STATUS.fullmatch(printed):
        return HandlerError(f"the handler exited with code {exited[1]}", logs=exited[2].strip())
    logs, heading, rest = printed.partition(_TRACEBACK)
    if not heading:
        return None
    # The message is cut short, so a long traceback may have lost its last line.
    raised = _EXCEPTION_LINE.search(rest.rpartition(_TRACEBACK)[2])
    return HandlerError(
        raised[0] if raised else "the handler raised an exception",
        error_type=raised[1] if raised else None,
        traceback=heading + rest,
        logs=logs,
    )


def _reply(response: v1.InvokeFunctionResponse) -> Reply:
    """Such a server does not check that its output is JSON, or keep it on one line."""
    output, outputs = response.output, dict(response.outputs)
    if len(output) > limits.OUTPUT_BYTES:
        raise InvalidOutput(f"the output is over the limit of {limits.OUTPUT_BYTES} bytes")
    if response.content_type == BYTES:
        return Reply(b'"%b"' % b64encode(output), BYTES, outputs)
    try:
        orjson.loads(output)
    except orjson.JSONDecodeError:
        return Reply(
            orjson.dumps(output.decode(errors="replace").removesuffix("\n")), JSON, outputs
        )
    return Reply(output.translate(None, b"\r\n"), JSON, outputs)
