"""Follows docs/extending.md."""

import os
import re
import shutil
import ssl
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.support.local import LocalServer
from tests.support.objects import function, function_run, inline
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
PAGE = (PROJECT / "docs/extending.md").read_text()


def diffs(text):
    """For each diff: its file, and the text before and after."""
    for path, diff in re.findall(r"```diff\n--- (\S+)\n(.*?)```", text, re.S):
        lines = diff.splitlines(keepends=True)
        yield path, *("".join(line[1:] for line in lines if line[0] != sign) for sign in "+-")


def apply_diffs(root, folder):
    for path, old, new in diffs(PAGE):
        if path.startswith(folder):
            text = (root / path).read_text() if old else ""
            edited, count = re.subn(f"(?m)^{re.escape(old)}", new, text)
            assert count == 1, f"{path} should hold this once:\n{old}"
            (root / path).write_text(edited)


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    """A copy of the project with the page's spec, and none of its code yet."""
    root = tmp_path_factory.mktemp("extended")
    for folder in ("spec", "handwritten"):
        shutil.copytree(PROJECT / folder, root / folder)
    spec = root / "spec/warmrun.yaml"
    spec.write_text(spec.read_text().replace("runFields: {}", "runFields:"))
    apply_diffs(root, "spec")
    subprocess.run([sys.executable, "-m", "codegen", "--root", root], cwd=PROJECT, check=True)
    return root


def server_in(root, code):
    search_path = f"{root / 'generated'}:{root / code / 'handwritten'}"
    return LocalServer(root / code / "home", env={"PYTHONPATH": search_path})


@pytest.fixture(scope="module")
def server(root):
    shutil.copytree(root / "handwritten", root / "filled/handwritten")
    apply_diffs(root / "filled", "handwritten")
    with server_in(root, "filled") as server:
        yield server


def read(server, path):
    """Without this process's client, which does not know the new kind."""
    return httpx.get(
        f"{server.url}/v1/namespaces/{NS}/{path}",
        headers={"Authorization": f"Bearer {server.token}"},
        verify=ssl.create_default_context(cafile=server.ca_file),
    )


def test_a_missing_reconciler_fails_the_type_check_and_the_start(root):
    command = [sys.executable, "-m", "mypy", "--follow-imports=skip", "required_classes.py"]
    environment = os.environ | {"MYPYPATH": str(root / "handwritten")}
    typed = subprocess.run(
        command, cwd=root / "generated", env=environment, capture_output=True, text=True
    )
    assert re.findall(r'"(warmrun\S+)"  \[import', typed.stdout) == ["warmrun.control.reminders"]
    started = server_in(root, ".").krt("dev", "--port", "0", check=False)
    assert started.returncode
    assert "needs the reconciler warmrun.control.reminders:Clock" in started.stderr


def test_a_kind_takes_a_few_lines_and_one_class():
    section = PAGE.split("\n## ")[1]
    spec = "".join(new for path, _, new in diffs(section) if path.startswith("spec"))
    frame = re.sub(r"(?m)^(    (?:fields|transitions):\n)(?:      .*\n)+", r"\1", spec)
    assert "plural: reminders" in frame and len(frame.splitlines()) <= 30
    (code,) = (new for path, _, new in diffs(section) if not path.startswith("spec"))
    assert len(re.findall(r"(?m)^(class|def) ", code)) == 1


def test_a_new_kind_works_from_krt(server, root):
    manifest = re.search(r"```yaml\n(# tea.yaml\n.*?)```", PAGE, re.S)[1]
    assert "reminder/tea created" in server.krt("apply", "-f", "-", input=manifest).stdout
    for state in ([], ["--for", "condition=Rung"]):
        assert server.krt("wait", "reminder/tea", *state).stdout == "reminder/tea is Rung\n"
    for state, refusal in [("Waiting", "ended as Rung"), ("Ready", "Use Rung, Waiting")]:
        assert refusal in server.krt("wait", "reminder/tea", "--for", state, check=False).stderr
    headings, row = (line.split() for line in server.krt("get", "reminders").stdout.splitlines())
    assert headings == ["REMINDER", "PHASE", "AFTER", "AGE"] and row[:3] == ["tea", "Rung", "1s"]
    described = server.krt("describe", "reminder/tea").stdout
    assert "text: The tea is ready" in described and re.search(r"Rung +True +Rang", described)
    edited = server.krt("apply", "-f", "-", input=manifest.replace("1s", "2s"))
    assert "reminder/tea configured" in edited.stdout
    assert "reminder/tea deleted" in server.krt("delete", "reminder/tea").stdout
    assert read(server, "reminders/tea").status_code == 404

    chart = root / "charts/warmrun/templates"
    assert "name: reminders.kruntimes.io" in (chart / "crds.yaml").read_text()
    assert "[reminders/status], verbs: [patch]" in (chart / "controller.yaml").read_text()


def test_a_new_field_reaches_the_worker_and_its_edit_rolls_out(server):
    code = "import os\ndef handler(event):\n    return os.nice(0)\n"
    server.api.create_function(
        NS, function("nice", handler="f.handler", source=inline(code, "f.py"))
    )
    for niceness in (0, 1, 2):
        server.api.patch_function(NS, "nice", {"spec": {"niceness": niceness or None}})
        server.client.wait("nice")
        assert server.client.invoke("nice") == min(os.nice(0) + niceness, 19)


def test_a_new_transition_and_a_new_route(server):
    server.api.create_run(NS, function_run("late", runtime="none", pendingTimeout="1s"))
    assert "pendingTimeout (1s)" in ended(server, "late").status.message
    script = "import warmrun; print(warmrun.Client().api.read_run_status('default', 'late').phase)"
    assert subprocess.check_output([sys.executable, "-c", script], env=server.env) == b"Timeout\n"


def test_the_readme_shows_the_same_edit():
    shown = re.search(r"```diff\n(.*?)```", (PROJECT / "README.md").read_text(), re.S)[1]
    assert [line for line in shown.splitlines() if line not in PAGE] == []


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
