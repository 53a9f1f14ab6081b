"""A streamed body over two hops, as on a cluster, to a real worker."""

import asyncio
import json
import tempfile
from contextlib import AsyncExitStack

import pytest

from tests.support.scripted import settled
from tests.support.waiting import async_eventually
from warmrun.contracts.invoker import Call, Envelope, Form
from warmrun.contracts.runtime_server import FunctionWorkload
from warmrun.executor.server import Executor
from warmrun.transport.executor_v1.service import target_of_uid
from warmrun.transport.rpc.runtime_client import RemoteRuntimeServer
from warmrun.transport.rpc.runtime_service import serving_runtime
from warmrun.transport.stream import service
from warmrun_api import limits
from warmrun_api.errors import Busy, InputInterrupted, RequestTooLarge, Unsupported
from warmrun_api.models import Language

HANDLER = """
import os, time

def handler(stream):
    size = len(stream.read(1))
    open("began", "w").close()
    while not os.path.exists("release"):
        time.sleep(0.005)
    try:
        return size + sum(map(len, stream))
    except ConnectionAbortedError:
        open("aborted", "w").close()
        raise
"""
CHUNK = 50_000


class Source:
    def __init__(self, chunks, then=None):
        self.read, self._chunks, self._then = 0, chunks, then

    def __aiter__(self):
        return self

    async def __anext__(self):
        if self.read == self._chunks:
            if self._then == "hang":
                await asyncio.Event().wait()
            raise self._then or StopAsyncIteration
        self.read += 1
        return b"x" * CHUNK


@pytest.fixture
async def send(tmp_path):
    """The first hop is gRPC over TCP, and the second a plain socket."""
    (tmp_path / "app.py").write_text(HANDLER)
    async with AsyncExitStack() as stack:
        enter = stack.enter_async_context
        address = f"unix:{stack.enter_context(tempfile.TemporaryDirectory(dir='/tmp'))}/s"
        executor = await enter(Executor(Language.PYTHON, tmp_path, tmp_path, drain_seconds=0))
        await enter(serving_runtime(executor, address))
        middle = await enter(RemoteRuntimeServer(address))
        port = await enter(serving_runtime(middle, "127.0.0.1:0"))
        near = await enter(RemoteRuntimeServer(f"127.0.0.1:{port}"))
        workload = FunctionWorkload(
            run_uid="uid", working_dir=tmp_path, attempt=1, digest="d", handler="app.handler"
        )
        registration = await executor.register(workload, print)

        def send(source):
            envelope = Envelope(source, "id", form=Form.BYTES)
            call = Call(target_of_uid("uid"), envelope, registration_id=registration.id)
            return asyncio.create_task(near.invoke(call))

        yield send


async def test_each_hop_holds_one_window_and_a_refused_call_is_not_read(send, tmp_path):
    first, second = Source(200), Source(3)
    running = send(first)
    await async_eventually((tmp_path / "began").exists)
    assert await settled(lambda: first.read) * CHUNK <= 3 * (limits.STREAM_WINDOW_BYTES + 2 * CHUNK)
    with pytest.raises(Busy):
        await send(second)
    assert second.read == 0

    (tmp_path / "release").touch()
    assert json.loads((await running).output) == 200 * CHUNK
    assert json.loads((await send(second)).output) == 3 * CHUNK


async def test_a_body_that_breaks_off_is_not_a_refusal(send, tmp_path):
    (tmp_path / "release").touch()
    with pytest.raises(InputInterrupted, match="too much") as raised:
        await send(Source(20, RequestTooLarge("too much")))
    assert raised.value.executed == "yes"
    await async_eventually((tmp_path / "aborted").exists)


async def test_a_caller_that_leaves_frees_the_handler(send, tmp_path):
    (tmp_path / "release").touch()
    running = send(Source(1, "hang"))
    await async_eventually((tmp_path / "began").exists)
    running.cancel()
    await async_eventually((tmp_path / "aborted").exists)


async def test_a_server_that_advertises_nothing_is_sent_no_stream(send, monkeypatch):
    monkeypatch.setattr(service, "OWN_FEATURES", frozenset())
    source = Source(1)
    with pytest.raises(Unsupported, match="lacks the feature `streamedBody`") as raised:
        await send(source)
    assert (raised.value.executed, source.read) == ("no", 0)
