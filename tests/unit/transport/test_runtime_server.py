"""A real Runtime Server over gRPC: with our services, and with those of kruntimes alone."""

import asyncio
import json
import tempfile
from contextlib import asynccontextmanager, suppress

import grpc
import pytest

from tests.support.waiting import async_eventually
from warmrun.contracts.dataplane import LogQuery
from warmrun.contracts.invoker import BYTES, JSON, Call, Envelope, Reply
from warmrun.contracts.runtime_server import (
    FunctionWorkload,
    Registration,
    RegistrationState,
    TaskWorkload,
)
from warmrun.executor.server import Executor
from warmrun.transport.executor_v1.service import FunctionService, TaskService, target_of_uid
from warmrun.transport.rpc.grpc_server import new_server
from warmrun.transport.rpc.runtime_client import RemoteRuntimeServer
from warmrun.transport.rpc.runtime_service import _WorkloadService, serving_runtime
from warmrun_api import errors, limits
from warmrun_api.grpc import executor_v1_pb2 as v1
from warmrun_api.grpc import executor_v1_pb2_grpc as stubs
from warmrun_api.grpc.warmrun_v1_pb2 import Nothing
from warmrun_api.models import Language, Pool

HANDLER = """
import os, time
def handler(event):
    print("called")
    if event == "raise":
        raise KeyError("missing")
    while event == "wait" and not os.path.exists("release"):
        time.sleep(0.01)
    return b"\\x00\\xff" if event == "bytes" else [event, os.environ["GREETING"]]
"""
TASK = """
import sys, time
print("out")
print("err", file=sys.stderr)
time.sleep(int(sys.argv[1]))
sys.exit(3)
"""


@asynccontextmanager
async def serving_upstream_only(executor, address):
    server = new_server()
    stubs.add_RuntimeServicer_to_server(TaskService(executor), server)
    stubs.add_FunctionRuntimeServicer_to_server(FunctionService(executor), server)
    server.add_insecure_port(address)
    await server.start()
    try:
        yield
    finally:
        await server.stop(0)


either_kind = pytest.mark.parametrize("serve", [serving_runtime, serving_upstream_only])


@pytest.fixture
def serve():
    return serving_runtime


@pytest.fixture
def address():
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:  # a socket's path must be short
        yield f"unix:{folder}/runtime.sock"


@pytest.fixture
def work(tmp_path):
    folder = tmp_path / "workspace" / "uid"
    folder.mkdir(parents=True)
    (folder / "app.py").write_text(HANDLER)
    (folder / "task.py").write_text(TASK)
    return folder


@pytest.fixture
async def executor(tmp_path, work):
    async with Executor(Language.PYTHON, work.parent, tmp_path / "data") as executor:
        yield executor


@pytest.fixture
async def remote(serve, executor, address):
    async with serve(executor, address), RemoteRuntimeServer(address) as remote:
        yield remote


@pytest.fixture
async def channel(executor, address):
    async with serving_runtime(executor, address), grpc.aio.insecure_channel(address) as channel:
        yield channel


async def register(remote, work, **changes):
    given = {"attempt": 1, "digest": "a", "handler": "app.handler", "env": {"GREETING": "hi"}}
    workload = FunctionWorkload(run_uid="uid", working_dir=work, **given | changes)
    return await remote.register(workload, print)


async def invoke(remote, registration, event):
    body = json.dumps(event).encode()
    return await remote.invoke(
        Call(target_of_uid("uid"), Envelope(body, "id"), registration_id=registration.id)
    )


async def code_of(rpc):
    with suppress(grpc.aio.AioRpcError):
        await rpc
    return (await rpc.code()).name


@either_kind
async def test_a_function_is_registered_called_and_released(remote, work):
    registration = await register(remote, work)
    assert await register(remote, work) == registration
    with pytest.raises(errors.AlreadyExists):
        await register(remote, work, digest="b")
    assert json.loads((await invoke(remote, registration, 1)).output) == [1, "hi"]
    reply = await invoke(remote, registration, "bytes")
    assert (reply.output, reply.content_type) == (b'"AP8="', BYTES)
    status = await remote.status(registration)
    assert (status.state, status.in_flight) == (RegistrationState.READY, 0)
    await remote.unregister(Registration("uid", ""), 1)
    with pytest.raises(errors.NotFound):
        await remote.status(registration)


@either_kind
async def test_a_handler_that_cannot_load_says_why(remote, work):
    with pytest.raises(errors.InvalidRequest, match="nothing"):
        await register(remote, work, handler="app.nothing")


@either_kind
async def test_a_task_gives_its_result_and_keeps_its_logs(remote, work):
    task = TaskWorkload(run_uid="uid", working_dir=work, entrypoint="task.py", args=["0"])
    await remote.execute(task, print)
    assert (await remote.result("uid")).exit_code == 3
    await remote.discard("uid")
    await remote.discard("uid")
    lines = {
        (line.stream, line.message) async for line in remote.logs("uid", LogQuery(follow=True))
    }
    assert lines >= {("stdout", "out"), ("stderr", "err")}
    with pytest.raises(errors.NotFound):
        await remote.result("uid")


@pytest.mark.parametrize("serve", [serving_upstream_only])
async def test_a_plain_server_gets_one_call_at_a_time_and_its_failures_are_unknown(remote, work):
    registration = await register(remote, work)
    waiting = asyncio.create_task(invoke(remote, registration, "wait"))

    async def in_flight():
        return (await remote.status(registration)).in_flight

    await async_eventually(in_flight)
    with pytest.raises(errors.Busy):
        await invoke(remote, registration, 1)
    (work / "release").touch()
    assert isinstance(await waiting, Reply)
    for stale, event in [(registration, "raise"), (Registration("uid", "reg_old"), 1)]:
        with pytest.raises(errors.WarmrunError) as raised:
            await invoke(remote, stale, event)
        assert raised.value.executed == "unknown"


async def test_the_pool_of_a_server_without_reconfigure_is_still_edited(
    executor, address, work, monkeypatch
):
    async def configure(service, request, context):
        await reconfigure(service, request, context)
        return Nothing()

    reconfigure = _WorkloadService.Reconfigure
    monkeypatch.setattr(_WorkloadService, "Configure", configure)
    monkeypatch.delattr(_WorkloadService, "Reconfigure")
    async with serving_runtime(executor, address), RemoteRuntimeServer(address) as remote:
        await remote.configure(await register(remote, work), Pool(max_workers=3))
        assert (await remote.metrics()).services[0].max_workers == 3


async def test_our_own_server_also_gives_pools_logs_metrics_and_whole_errors(remote, work):
    registration = await register(remote, work, pool=Pool(max_workers=2), function_name="fn")
    edited = await remote.configure(registration, Pool(max_workers=3))
    assert (registration.concurrency, edited.concurrency) == (2, 3)
    with pytest.raises(errors.HandlerError) as raised:
        await invoke(remote, registration, "raise")
    assert (raised.value.error_type, raised.value.logs) == ("KeyError", "called\n")
    [pool] = (await remote.metrics()).services
    assert (pool.function, pool.max_workers, pool.total_requests) == ("fn", 3, 1)
    lines = [line.message async for line in remote.logs("uid", LogQuery(invocation_id="id"))]
    assert "called" in lines


@either_kind
async def test_a_restart_disturbs_and_an_absent_server_ran_nothing(serve, executor, address, work):
    async with RemoteRuntimeServer(address) as remote:
        async with serve(executor, address):
            registration = await register(remote, work)
            await remote.disturbed()  # for the first connection
            disturbed = asyncio.create_task(remote.disturbed())
            await remote.status(registration)
            assert not disturbed.done()
        await disturbed
        with pytest.raises(errors.OwnerUnreachable):
            await invoke(remote, registration, 1)

        async def works():
            with suppress(errors.OwnerUnreachable):
                return await invoke(remote, registration, 1)

        async with serve(executor, address):
            await async_eventually(works)
            await remote.disturbed()


async def test_function_runtime_answers_with_the_codes_of_kruntimes(channel, work):
    stub = stubs.FunctionRuntimeStub(channel)
    request = {"run_uid": "uid", "working_dir": str(work), "handler": "app.handler"}
    request |= {"registration_attempt": 2, "registration_digest": "a", "env": {"GREETING": ""}}
    made = await stub.RegisterFunction(v1.RegisterFunctionRequest(**request))
    assert made.state == v1.FUNCTION_REGISTRATION_STATE_READY
    for change, code in [
        ({"registration_attempt": 1}, "FAILED_PRECONDITION"),
        ({"registration_attempt": 0}, "INVALID_ARGUMENT"),
        ({"registration_digest": "b"}, "ALREADY_EXISTS"),
    ]:
        rpc = stub.RegisterFunction(v1.RegisterFunctionRequest(**request | change))
        assert await code_of(rpc) == code, change

    call = {"registration": made.registration, "input": b"1", "content_type": JSON}
    assert (await stub.InvokeFunction(v1.InvokeFunctionRequest(**call))).invocation_id[:4] == "inv_"
    for change, code in [
        ({"invocation_id": "i" * (limits.INVOCATION_ID_BYTES + 1)}, "INVALID_ARGUMENT"),
        ({"content_type": "text/plain"}, "INVALID_ARGUMENT"),
        ({"input": b""}, "INVALID_ARGUMENT"),
        ({"input": b"{"}, "INVALID_ARGUMENT"),
        ({"registration": {"run_uid": "uid"}}, "INVALID_ARGUMENT"),
        ({"registration": {"run_uid": "uid", "registration_id": "old"}}, "FAILED_PRECONDITION"),
        ({"registration": {"run_uid": "other", "registration_id": "old"}}, "NOT_FOUND"),
        ({"input": b'"raise"'}, "INTERNAL"),
        ({"input": b'"wait"', "timeout_millis": 50}, "DEADLINE_EXCEEDED"),
    ]:
        rpc = stub.InvokeFunction(v1.InvokeFunctionRequest(**call | change))
        assert await code_of(rpc) == code, change


async def test_runtime_lists_cancels_and_forgets_tasks(channel, work):
    stub = stubs.RuntimeStub(channel)
    assert (await stub.Health(v1.HealthRequest())).healthy
    task = v1.ExecuteRequest(id="uid", working_dir=str(work), entrypoint="task.py", args=["600"])
    await stub.Execute(task)
    assert await code_of(stub.Execute(task)) == "ALREADY_EXISTS"
    assert await code_of(stub.Forget(v1.ForgetRequest(id="uid"))) == "FAILED_PRECONDITION"
    [entry] = (await stub.List(v1.ListRequest())).entries
    assert (entry.id, entry.state) == ("uid", v1.EXECUTION_STATE_RUNNING)
    assert [await code_of(stub.Cancel(v1.CancelRequest(id="uid"))) for _ in "12"] == [
        "OK",
        "NOT_FOUND",
    ]
