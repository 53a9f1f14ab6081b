"""A release's end of the call stream, against today's. Every hop between Pods uses that stream."""

import asyncio
import json
import subprocess
import tempfile
from dataclasses import replace
from pathlib import Path

import pytest

from warmrun.contracts import features
from warmrun.contracts.invoker import Call, Envelope, Form, Reply
from warmrun.contracts.runtime_server import FunctionWorkload
from warmrun.executor.server import Executor
from warmrun.transport.executor_v1.service import target_of_uid
from warmrun.transport.rpc.runtime_client import RemoteRuntimeServer
from warmrun.transport.rpc.runtime_service import serving_runtime
from warmrun_api.errors import Unsupported
from warmrun_api.features import Feature, RunField
from warmrun_api.models import Language

PROGRAMS = Path(__file__).with_name("programs")
HANDLER = """
def handler(count, context):
    yield [context.invocation_id, context.traceparent, 0 < context.remaining_seconds() <= 7]
    yield from range(count)
"""
# More than one window of the stream.
EXPECTED = [["id", "trace", True], *range(100)]


@pytest.fixture
def address(tmp_path):
    (tmp_path / "app.py").write_text(HANDLER)
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:  # a socket's path must be short
        yield f"unix:{folder}/runtime.sock"


@pytest.fixture
async def old_server(release, address, tmp_path):
    command = [release.bin / "python", PROGRAMS / "runtime_server.py", address, tmp_path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"serving\n"
        async with RemoteRuntimeServer(address) as server:
            yield server


def workload_in(folder):
    return FunctionWorkload(
        run_uid="uid", working_dir=folder, attempt=1, digest="d", handler="app.handler"
    )


async def test_the_release_calls_todays_server(release, run, address, tmp_path):
    command = [release.bin / "python", PROGRAMS / "runtime_client.py", address, tmp_path]
    async with (
        Executor(Language.PYTHON, tmp_path, tmp_path / "data") as executor,
        serving_runtime(executor, address),
    ):
        assert json.loads(await asyncio.to_thread(run, *command)) == EXPECTED


async def test_today_calls_the_releases_server(old_server, tmp_path):
    registration = await old_server.register(workload_in(tmp_path), str)
    envelope = Envelope(b"100", "id", timeout=7, traceparent="trace")
    call = Call(target_of_uid("uid"), envelope, registration_id=registration.id)
    elements = [element async for element in await old_server.invoke(call)]
    assert [json.loads(each.output) for each in elements if isinstance(each, Reply)] == EXPECTED


async def test_what_the_release_would_ignore_is_refused_by_name(old_server, tmp_path, monkeypatch):
    registration = await old_server.register(workload_in(tmp_path), str)
    tool = Envelope(b"{}", form=Form.TOOL, tool="refund")
    with pytest.raises(Unsupported, match=r"the Runtime Server .* lacks the feature `tools`"):
        await old_server.invoke(Call(target_of_uid("uid"), tool, registration_id=registration.id))
    assert (await old_server.metrics()).total_requests == 0

    monkeypatch.setattr(features, "RUN_FIELDS", [RunField(("new",), None, (Feature.WEB,), "new")])
    with pytest.raises(Unsupported, match="lacks the feature `web`"):
        await old_server.register(replace(workload_in(tmp_path), options={"new": 1}), str)
