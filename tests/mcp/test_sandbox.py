"""`krt mcp --sandbox`, with the official client."""

import base64
import signal

import psutil
import pytest

from tests.support.mcp_clients import MODES, names_of, over_stdio
from tests.support.waiting import async_eventually
from warmrun_api import limits, names

PLOT = "import matplotlib.pyplot as plt; plt.plot([1, 3, 2]); plt.savefig('a.png'); plt.show()"


def sandboxes(server):
    runs = server.api.list_runs("default", label_selector=names.SANDBOX_LABEL).items
    return [run for run in runs if not run.metadata.deletion_timestamp]


async def use(client, tool, fails=False, **arguments):
    result = await client.call_tool(tool, arguments)
    text = "\n".join(part.text for part in result.content if part.type == "text")
    assert result.is_error == fails, text
    return text


@pytest.mark.parametrize("mode", MODES.values())
async def test_the_tools_share_one_isolated_sandbox_that_ends_with_the_client(server, mode):
    async with over_stdio(server.env, "--sandbox", mode=mode) as client:
        assert {"run_code", "run_command", "install", "read_file"} < {*await names_of(client)}
        assert not sandboxes(server)
        await use(client, "write_file", path="data/n.txt", content="41")
        await use(client, "run_code", code="n = int(open('data/n.txt').read())")
        assert await use(client, "run_code", code="n + 1") == "42"
        assert await use(client, "list_files", path="data") == "n.txt\t2"
        assert await use(client, "read_file", path="data/n.txt") == "41"
        token = await use(client, "run_command", True, command=f"cat {server.home}/token")
        assert "No such file" in token and "Exit code 1" in token
        assert [run.status.isolation for run in sandboxes(server)] == ["bubblewrap"]
    await async_eventually(lambda: not sandboxes(server))


async def test_a_chart_comes_back_as_an_image(server, tmp_path):
    (tmp_path / "given.csv").write_text("a,b")
    options = ["--with", "matplotlib", "--no-network", "--upload", str(tmp_path / "given.csv")]
    async with over_stdio(server.env, "--sandbox", *options) as client:
        assert "install" not in await names_of(client)
        assert await use(client, "run_command", command="cat given.csv") == "a,b"
        for tool, arguments in (("run_code", {"code": PLOT}), ("read_file", {"path": "a.png"})):
            image = (await client.call_tool(tool, arguments)).content[-1]
            assert (image.type, image.mime_type) == ("image", "image/png")
            assert base64.b64decode(image.data).startswith(b"\x89PNG")


async def test_the_model_is_told_the_cause_of_each_failure(server):
    async with over_stdio(server.env, "--sandbox") as client:
        assert "ZeroDivisionError" in await use(client, "run_code", True, code="1 / 0")
        assert "killed" in await use(client, "run_command", True, command="sleep 600", timeout=0.1)
        assert "timeout" in await use(client, "run_code", True, code="1", timeout=0)
        assert "No such file" in await use(client, "read_file", True, path="absent")
        assert "cannot install" in await use(client, "install", True, packages=["./absent.whl"])
        await use(client, "run_command", command="truncate -s 1G big; ln -s big link")
        for path in ("big", "link"):
            refusal = await use(client, "read_file", True, path=path)
            assert str(limits.SANDBOX_OUTPUT_BYTES) in refusal

        [run] = sandboxes(server)
        server.client.delete(f"run/{run.metadata.name}")
        assert "new sandbox" in await use(client, "list_files", True)
        assert await use(client, "list_files") == "No output."


async def test_a_signal_closes_the_sandbox(server):
    async with over_stdio(server.env, "--sandbox") as client:
        await use(client, "list_files")
        [krt] = [each for each in psutil.Process().children() if "--sandbox" in each.cmdline()]
        assert sandboxes(server)
        krt.send_signal(signal.SIGTERM)
        await async_eventually(lambda: not sandboxes(server))


def test_a_sandboxs_options_are_not_ignored_without_it(server):
    assert "need --sandbox" in server.krt("mcp", "--no-network", check=False).stderr
