"""The asyncio SDK against a real server."""

import asyncio
import threading
from contextlib import aclosing

import pytest

from tests.support.projects import write_files
from warmrun import AsyncClient
from warmrun.sdk.errors import DeployFailed
from warmrun_api import errors
from warmrun_api.models import RunPhase

APP = """
    def handler(event):
        print("called")
        return (item for item in [b"\\xff", 2]) if event == "items" else event
"""


@pytest.fixture
async def client(server):
    async with AsyncClient(server.url, token=server.token, ca_file=server.ca_file) as client:
        yield client


async def test_a_function_from_deploy_to_delete(client, name, tmp_path):
    await client.deploy(name, write_files(tmp_path, {"app.py": APP}) / "app.py")
    numbers = list(range(300))
    assert await asyncio.gather(*(client.invoke(name, n) for n in numbers)) == numbers
    assert [item async for item in client.stream(name, "items")] == [b"\xff", 2]
    result = await client.call(name, invocation_id="mine")
    assert (result.invocation_id, result.logs) == ("mine", "called\n")

    async with aclosing(client.logs(name, follow=True, invocation_id="mine")) as lines:
        line = await anext(lines)
        assert line.message == "called"
    assert await client.invoke(line.run, 1) == 1

    assert (await client.delete(name)).metadata.name == name
    for missing in (client.get(name), client.invoke(name)):
        with pytest.raises(errors.NotFound, match="no Function or Run"):
            await missing


async def test_a_failed_deploy_raises(client, name, tmp_path):
    app = write_files(tmp_path, {"app.py": "def handler(event): ...\n1 / 0"}) / "app.py"
    with pytest.raises(DeployFailed, match="ZeroDivisionError"):
        await client.deploy(name, app)
    await client.delete(name)


async def test_callbacks_run_on_the_loop_and_cancelling_a_run_ends_its_task(client, name, tmp_path):
    script = write_files(tmp_path, {"job.sh": "echo begun; sleep 600"}) / "job.sh"
    seen = asyncio.Queue()

    async def on_line(line):
        await seen.put((line.message, threading.current_thread()))

    async with asyncio.TaskGroup() as group:
        running = group.create_task(client.run(script, name=name, on_line=on_line, progress=print))
        assert await seen.get() == ("begun", threading.current_thread())
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(client.wait(name), 0.1)
        running.cancel()
    assert (await client.wait(name, "Cancelled")).status.phase is RunPhase.CANCELLED
