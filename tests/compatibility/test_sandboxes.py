"""Sandboxes between a release and today: each of SDK, handler and server may be the older."""

import pytest

from tests.support.local import LocalServer
from tests.support.sandboxes import create
from warmrun import Sandbox
from warmrun_api import limits
from warmrun_api.errors import Unsupported, WarmrunError

LARGE = bytes(range(256)) * (limits.REQUEST_BODY_BYTES // 128)
OLD_CLIENT = """
import sys, warmrun

with warmrun.Sandbox.connect(sys.argv[1]) as box:
    result = box.run_code("class A:\\n def _repr_html_(self): return 'a'\\nprint(x + 1); A()")
    assert result.ok and result.stdout == "42\\n", result
    assert box.run_code("while True: pass", timeout=0.1).timed_out
    box.write_file("copy", box.read_file("large"))
    assert box.run("cmp - copy < large").ok
    try:
        box.read_file("absent")
    except FileNotFoundError:
        print("all worked")
"""


def test_a_releases_sandbox_works_and_names_what_it_lacks(release, server, run, name, tmp_path):
    program = f"import warmrun; warmrun.Sandbox.create({name!r}).run_code('x = 41')"
    run(release.bin / "python", "-c", program, env=server.env)
    with Sandbox.connect(name, client=server.client) as sandbox:
        sandbox.write_file("large", LARGE)
        assert sandbox.read_file("large") == LARGE
        assert sandbox.run("echo hi").stdout == "hi\n"
        lacking = {
            "install": lambda: sandbox.install("idna"),
            "start": lambda: sandbox.start("true"),
            "processes": sandbox.processes,
            "interrupt": sandbox.interrupt,
            "on_output": lambda: sandbox.run("true", on_output=print),
            "rich results": lambda: sandbox.run_code("x").results,
            "list_files": sandbox.list_files,
            "remove": lambda: sandbox.remove("large"),
            "uploads of folders": lambda: sandbox.upload(tmp_path),
            "download": lambda: sandbox.download("large", tmp_path / "large"),
            "a home": lambda: sandbox.write_file("~/note", ""),
        }
        for feature, use in lacking.items():
            with pytest.raises(Unsupported, match=f"older SDK, and lacks {feature}"):
                use()
        assert sandbox.run_code("x + 1").value == "42"


def test_a_releases_client_uses_a_new_sandbox(release, server, run):
    sandbox = create(server)
    sandbox.run_code("x = 41")
    sandbox.write_file("large", LARGE)
    printed = run(release.bin / "python", "-c", OLD_CLIENT, sandbox.name, env=server.env)
    assert printed == "all worked\n"


def test_on_a_releases_server_each_feature_works_or_is_refused_by_name(release, tmp_path):
    with LocalServer(tmp_path / "home", krt=release.bin / "krt") as old, create(old) as sandbox:
        heard = []
        code = "import asyncio\nawait asyncio.sleep(0)\n!echo ~"
        assert sandbox.run_code(code, on_output=heard.append).ok
        assert "/workspaces/" in "".join(heard)
        html = sandbox.run_code("class A:\n def _repr_html_(self): return 'a'\nA()").results
        assert [each.data for each in html] == ["a"]

        sandbox.write_file("data/large", LARGE)
        sandbox.download("data", tmp_path / "data")
        sandbox.upload(tmp_path / "data", "~/again")
        assert sandbox.read_file("~/again/large") == LARGE

        with pytest.warns(UserWarning, match="does not keep its sandbox alive"):
            assert sandbox.start("echo started").wait().stdout == "started\n"
        with pytest.raises(Unsupported, match="install needs a newer server"):
            sandbox.install("idna")
        assert "%pip needs a newer server" in sandbox.run_code("%pip install idna").error


def test_a_released_server_refuses_isolation_by_name(release, tmp_path):
    with LocalServer(tmp_path / "home", krt=release.bin / "krt") as server:
        with pytest.raises(WarmrunError, match="isolation"):
            Sandbox.create(client=server.client, isolated=True)
        assert not server.api.list_runs("default").items
