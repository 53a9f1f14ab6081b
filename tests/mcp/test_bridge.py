"""`krt mcp` while its server comes and goes."""

import asyncio
import json
import os
import signal
import subprocess
from contextlib import aclosing

import pytest
from mcp import MCPError

from tests.mcp.test_clients import KIT
from tests.support.local import KRT, LocalServer
from tests.support.mcp_clients import names_of, over_stdio
from tests.support.waiting import PATIENCE, async_eventually
from warmrun.cli.mcp.upstream import Upstream


async def test_it_outlasts_its_server_and_repeats_no_call(tmp_path):
    server, diary, heard = LocalServer(tmp_path / "home"), tmp_path / "diary", []

    async def listen(message):
        heard.append(message.method)

    async with over_stdio(server.env, mode="legacy", message_handler=listen) as client:
        listing, call = await asyncio.gather(
            client.list_tools(), client.call_tool("kit_add", {"a": 1}), return_exceptions=True
        )
        assert isinstance(listing, MCPError) and "krt dev" in str(listing)
        assert call.is_error and "The tool did not run." in call.content[0].text

        with server:
            server.client.deploy("kit", KIT)
            await async_eventually(lambda: heard == ["notifications/tools/list_changed"])
            assert "kit_add" in await names_of(client)
            call = asyncio.create_task(client.call_tool("kit_linger", {"diary": str(diary)}))
            await async_eventually(lambda: diary.exists() and diary.read_text())
            token = server.token
            server.stop(signal.SIGKILL)
            assert "The tool may have run." in (await call).content[0].text

        (server.home / "token").unlink()
        with server:
            assert server.token != token
            assert (await client.call_tool("kit_add", {"a": 1})).content[0].text == "2"
            assert diary.read_text().count("began") == 1


async def test_a_newer_client_hears_of_a_deploy(server, name):
    async with over_stdio(server.env) as client, client.listen(tools_list_changed=True) as changes:
        assert f"{name}_add" not in await names_of(client)
        server.client.deploy(name, KIT)
        await asyncio.wait_for(anext(changes), PATIENCE)
        assert f"{name}_add" in await names_of(client)
    server.client.delete(name)


@pytest.mark.parametrize("variables", [{"KRT_CONTEXT": "absent"}, {"KRT_TOKEN": "wrong"}])
def test_stdout_holds_only_protocol_and_it_ends_with_stdin(server, variables, tmp_path):
    place = {"KRT_URL": server.url, "KRT_CA_FILE": str(server.ca_file)}
    env = server.env | {"KUBECONFIG": str(tmp_path / "none")} | variables
    client = {"name": "test", "version": "1"}
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client}
    messages = [
        {"id": 1, "method": "initialize", "params": hello},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/list"},
    ]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    env |= place if "KRT_TOKEN" in variables else {}
    with subprocess.Popen([KRT, "mcp"], env=env, text=True, **pipes) as bridge:
        lines = ["not JSON", *(json.dumps({"jsonrpc": "2.0"} | each) for each in messages)]
        print(*lines, sep="\n", file=bridge.stdin, flush=True)
        reply = next(each for each in map(json.loads, bridge.stdout) if each["id"] == 2)
        rest, log = bridge.communicate(timeout=PATIENCE)
    assert (bridge.returncode, rest) == (0, "")
    assert f"error: {reply['error']['message']}" in log


async def test_a_new_token_or_address_costs_no_request(tmp_path, monkeypatch):
    home = tmp_path / "home"
    monkeypatch.setattr(os, "environ", LocalServer(home).env)
    async with aclosing(Upstream(None, None)) as upstream:
        for port in (0, None, 0):  # None is the one that it had before.
            with LocalServer(home, port=port):
                assert await upstream.ask("tools/list", {}) == {"tools": []}
            (home / "token").unlink()
