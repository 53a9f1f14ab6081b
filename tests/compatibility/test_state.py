"""A state folder that a release has just written, opened by today's server."""

import signal

import pytest

from tests.local.states.record import COUNTER, fill
from tests.support.local import LocalServer
from tests.support.projects import write_files
from tests.support.runs import NS, call, function_when, run_when
from warmrun import Sandbox

# What a restart may not change in a status.
LASTING = ("phase", "attempt", "outputs", "exitCode", "revision", "readyReplicas", "endpoint")


def objects(server):
    found = [*server.api.list_functions(NS).items, *server.api.list_runs(NS).items]
    return {
        (each.kind, each.metadata.name): {
            "uid": each.metadata.uid,
            "labels": each.metadata.labels,
            "spec": each.spec.document(),
            **{field: each.status.document().get(field) for field in LASTING},
        }
        for each in found
    }


def fill_with_projects(server, release, folder):
    """Through the release's own `krt`, so that it is the release that packs and names them."""
    files = {"main.py": COUNTER, "data/kept.bin": bytes(range(256)), ".env": "WORD=secret"}
    write_files(folder, files)
    server.krt("deploy", "folder", folder, "--env-file", folder / ".env")
    server.krt("deploy", "nearest", release.examples / "nearest")
    server.krt("deploy", "bash", release.examples / "hello.sh", "--replicas", 2)
    assert server.krt("invoke", "folder").stdout == "1\n"


def working_files(home):
    files = (path for path in home.glob("runtimes/*/workspaces/**/*") if path.is_file())
    return {path: path.read_bytes() for path in files if path.suffix != ".pyc"}


@pytest.mark.filterwarnings("ignore:There is no isolation")
@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL], ids=lambda each: each.name)
def test_it_opens_with_the_same_runs_urls_and_files(release, run, tmp_path, ending):
    home = tmp_path / "home"
    old = LocalServer(home, krt=release.bin / "krt").start()
    try:
        fill(old)
        fill_with_projects(old, release, tmp_path / "project")
        sandbox = "import warmrun; warmrun.Sandbox.create('box').write_file('notes.txt', 'kept')"
        run(release.bin / "python", "-c", sandbox, env=old.env)
        before, files = objects(old), working_files(home)
    finally:
        old.stop(ending)
    assert {"marks", "kept.bin", "notes.txt"} <= {path.name for path in files}

    with LocalServer(home, port=None) as new:
        assert (new.url, new.token, new.ca_file) == (old.url, old.token, old.ca_file)
        for (kind, name), was in before.items():
            if kind == "Run" and was["phase"] == "Ready":
                run_when(new, name, lambda run: run.status.phase == "Ready")
        for name in ("greeter", "folder", "nearest", "bash"):
            function_when(new, name, "RolledOut")
        assert objects(new) == before
        assert files.items() <= working_files(home).items()

        assert new.client.invoke("greeter") == "good morning"
        assert new.client.invoke("folder") == 2
        assert new.client.invoke("nearest", {"latitude": 60, "longitude": 11})["city"] == "Oslo"
        assert new.client.invoke("bash", {"name": "Ada"}) == {"greeting": "Hello, Ada!"}
        assert call(new, new.api.get_run(NS, "counter")) == 2
        assert Sandbox.connect("box", client=new.client).read_file("notes.txt") == b"kept"
