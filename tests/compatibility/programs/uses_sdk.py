"""A user's program, written against the first release. Never adapt it to a later one.

Usage: python uses_sdk.py EXAMPLES NAME
"""

import asyncio
import sys
from pathlib import Path

from warmrun import Client, Sandbox
from warmrun.sdk.errors import DeployFailed, SandboxGone
from warmrun_api.async_client import AsyncClient
from warmrun_api.errors import HandlerError, NotFound

EXAMPLES, NAME = Path(sys.argv[1]), sys.argv[2]
HANDLER = """
import os

def handler(event, context):
    print("called with", event)
    if event == "fail":
        raise ValueError("as asked")
    return b"\\xff" if event == "bytes" else [os.environ["PLAIN"], os.environ["SECRET"]]
"""


def failure(kind, action, *arguments):
    try:
        action(*arguments)
    except kind as error:
        return error
    raise AssertionError(f"{action.__name__}{arguments} raised no {kind.__name__}")


def functions(client):
    Path("app.py").write_text(HANDLER)
    Path("values.env").write_text("SECRET=hidden\n")
    options = {"env": {"PLAIN": "shown"}, "env_file": "values.env", "pool": {"maxWorkers": 2}}
    function = client.deploy(NAME, "app.py", replicas=2, **options)
    assert (function.status.ready_replicas, function.spec.pool.max_workers) == (2, 2)
    assert client.invoke(NAME, "bytes", timeout=30) == b"\xff"
    result = client.call(NAME, 1, invocation_id="order-1")
    assert (result.output, result.invocation_id) == (["shown", "hidden"], "order-1")
    logs = client.logs(NAME, invocation_id="order-1")
    assert [line.message for line in logs] == ["called with 1"]
    error = failure(HandlerError, client.invoke, NAME, "fail")
    assert (error.error_type, error.executed) == ("ValueError", "yes")
    assert "as asked" in error.traceback

    Path("broken.py").write_text("import absent\ndef handler(event): ...")
    assert "absent" in failure(DeployFailed, client.deploy, NAME, "broken.py").detail
    assert client.invoke(f"run/{client.get(NAME).status.runs[0].name}") == ["shown", "hidden"]


async def streams(client):
    client.deploy(NAME, EXAMPLES / "countdown.py")
    event, items = {"from": 1, "pause": 0}, [{"left": 1}, "liftoff"]
    assert list(client.stream(NAME, event)) == client.invoke(NAME, event) == items
    async with AsyncClient(client.server) as api:
        assert (await api.invoke_function("default", NAME, event)).output == items
        events = [each.type async for each in api.stream_function("default", NAME, event)]
        assert events == ["item", "item", "end"]
        listed = {each.metadata.name: each for each in (await api.list_functions("default")).items}
        assert listed[NAME].spec == client.get(NAME).spec
    client.delete(NAME)
    assert failure(NotFound, client.invoke, NAME).executed == "no"


def tasks(client):
    result = client.run(EXAMPLES / "primes.py", ["10"])
    assert (result.exit_code, result.stdout, result.outputs) == (0, "2\n3\n5\n7\n", {"count": "4"})
    Path("run.yaml").write_text(
        f"apiVersion: kruntimes.io/v1alpha1\nkind: Run\nmetadata: {{name: {NAME}}}\n"
        "spec: {runtime: bash, mode: {task: {}}, source: {inline: sleep 600}}\n"
    )
    client.apply("run.yaml")
    client.wait(NAME, "Running", timeout=60)
    assert client.cancel(NAME).status.phase == "Cancelled"


def sandboxes(client):
    with Sandbox.create(NAME + "-box", client=client) as sandbox:
        sandbox.run_code("x = 41")
        assert Sandbox.connect(NAME + "-box", client=client).run_code("x + 1").value == "42"
        sandbox.write_file("data/in.txt", "one\ntwo\n")
        assert sandbox.run("wc -l < data/in.txt").stdout == "2\n"
        assert sandbox.read_file("data/in.txt") == b"one\ntwo\n"
    failure(SandboxGone, sandbox.run, "true")


with Client() as client:
    functions(client)
    asyncio.run(streams(client))
    tasks(client)
    sandboxes(client)
