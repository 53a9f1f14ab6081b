"""Follows docs/extending.md."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

from tests.support.local import LocalServer
from tests.support.objects import function_run, inline
from tests.support.runs import NS, ended
from tests.support.waiting import async_eventually
from warmrun.apps.local.runtimes import ensure_runtime
from warmrun.common.endpoints import Endpoints
from warmrun.common.tasks import running
from warmrun.contracts.invoker import Call, Envelope
from warmrun.control.plane import ControlPlane
from warmrun.runtimed.daemon import Runtimed
from warmrun.security.token import TokenAuthorizer
from warmrun.transport.rpc.runtime_client import RemoteRuntimeServer
from warmrun_api.models import Language
from warmrun_api.resources import RUN

PROJECT = Path(__file__).parents[2]
DIFFS = re.findall(
    r"```diff\n--- (\S+)\n(.*?)```", (PROJECT / "docs/extending.md").read_text(), re.S
)


def apply_diffs(root, folder):
    for path, diff in DIFFS:
        if path.startswith(folder):
            lines = diff.splitlines(keepends=True)
            old, new = ("".join(line[1:] for line in lines if line[0] != sign) for sign in "+-")
            text = (root / path).read_text()
            assert text.count(old) == 1, f"{path} should hold this once:\n{old}"
            (root / path).write_text(text.replace(old, new))


def test_a_field_a_transition_and_a_route(tmp_path):
    for folder in ("spec", "handwritten"):
        shutil.copytree(PROJECT / folder, tmp_path / folder)
    apply_diffs(tmp_path, "spec")
    subprocess.run([sys.executable, "-m", "codegen", "--root", tmp_path], cwd=PROJECT, check=True)
    search_path = f"{tmp_path / 'generated'}:{tmp_path / 'handwritten'}"
    server = LocalServer(tmp_path / "home", env={"PYTHONPATH": search_path})

    unfilled = server.krt("dev", "--port", "0", check=False)
    assert unfilled.returncode and re.search("abstract method '?gave_up", unfilled.stderr)

    apply_diffs(tmp_path, "handwritten")
    with server:
        server.api.create_run(NS, function_run("late", runtime="none", pendingTimeout="1s"))
        server.api.create_run(NS, function_run("unwanted"))
        script = "import warmrun; warmrun.Client().api.cancel_run('default', 'unwanted')"
        subprocess.run([sys.executable, "-c", script], env=server.env, check=True)
        assert "pendingTimeout (1s)" in ended(server, "late").status.message
        assert ended(server, "unwanted").status.phase == "Cancelled"


async def test_a_runtime_server_of_ones_own(tmp_path, sqlite_store):
    address, endpoints = f"unix:{tmp_path}/s", Endpoints("", bytes)
    example = subprocess.Popen(
        [sys.executable, PROJECT / "docs/examples/runtime_server.py", address]
    )
    try:
        async with RemoteRuntimeServer(address) as remote:
            daemon = Runtimed(
                store=sqlite_store,
                pod=await ensure_runtime(sqlite_store, Language.PYTHON, ()),
                server=remote,
                workspace_root=tmp_path / "workspaces",
                authorizer=TokenAuthorizer("token"),
                endpoints=endpoints,
                heartbeats=False,
            )
            control = ControlPlane(sqlite_store, endpoints, heartbeats=False)
            async with daemon.running(), running(control.run()):
                assert await greeting(sqlite_store, daemon) == b'"Hello, Ada"'
    finally:
        example.kill()
        example.wait()


async def greeting(store, daemon):
    spec = {"mode": {"function": {"handler": "hi.txt"}}, "source": inline("Hello, $name", "hi.txt")}
    uid = (await store.create(RUN, NS, function_run("hi", **spec)))["metadata"]["uid"]

    async def is_ready():
        return (await store.get(RUN, NS, "hi"))["status"]["phase"] == "Ready"

    await async_eventually(is_ready)
    call = Call(daemon.directory.resolve(uid), Envelope(b'{"name": "Ada"}', "id"), token="token")
    reply = await daemon.dispatcher.invoke(call)
    await store.delete(RUN, NS, "hi")
    await async_eventually(lambda: not daemon.directory.runs.items)
    return reply.output
