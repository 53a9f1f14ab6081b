"""What the INTERNAL status of a kruntimes Runtime Server shows about a call."""

import subprocess
import sys

import grpc
import pytest

from warmrun.contracts.invoker import Call, Envelope
from warmrun.transport.executor_v1.service import target_of_uid
from warmrun.transport.rpc.runtime_client import RemoteRuntimeServer
from warmrun_api.errors import HandlerError, WarmrunError, WorkerCrashed
from warmrun_api.grpc import executor_v1_pb2_grpc as stubs


class Failing(stubs.FunctionRuntimeServicer):
    async def InvokeFunction(self, request, context):
        await context.abort(grpc.StatusCode.INTERNAL, request.input.decode())


@pytest.fixture
async def failure():
    server = grpc.aio.server()
    stubs.add_FunctionRuntimeServicer_to_server(Failing(), server)
    port = server.add_insecure_port("127.0.0.1:0")
    await server.start()
    async with RemoteRuntimeServer(f"127.0.0.1:{port}") as remote:

        async def failure(message):
            with pytest.raises(WarmrunError) as raised:
                await remote.invoke(Call(target_of_uid("uid"), Envelope(message.encode())))
            return raised.value

        yield failure
    await server.stop(0)


async def test_a_traceback_shows_that_the_handler_raised(failure):
    script = (
        "import sys, json; print('before', file=sys.stderr)\ntry: {}['a']\n"
        "except KeyError: raise json.JSONDecodeError('Expecting value', '', 0)"
    )
    stderr = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr
    error = await failure(f"invoke handler: {stderr}")
    assert (type(error), error.executed) == (HandlerError, "yes")
    assert (error.error_type, error.logs) == ("JSONDecodeError", "before\n")
    assert "Expecting value" in error.detail
    assert "KeyError" in error.traceback

    cut = await failure(f"invoke handler: {stderr[: stderr.index('line 2')]}")
    assert (type(cut), cut.error_type) == (HandlerError, None)


async def test_an_exit_status_shows_that_a_bash_handler_failed(failure):
    error = await failure("invoke handler: exit status 3: no such\nfile\n")
    assert (type(error), error.logs) == (HandlerError, "no such\nfile")
    assert error.detail == "the handler exited with code 3"


async def test_any_other_message_proves_nothing(failure):
    for message in (
        "invoke handler: ",
        "invoke handler: [Errno 7] Argument list too long",
        "invoke handler: exit status -1: ",
        "the server broke\nTraceback (most recent call last):\nKeyError: 1",
    ):
        assert type(await failure(message)) is WorkerCrashed
