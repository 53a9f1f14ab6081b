"""The official client against `krt dev`, over HTTP and stdio, at both revisions."""

import asyncio
import ssl
from pathlib import Path

import pytest
from mcp import MCPError

from tests.support.mcp_clients import MODES, over_http, over_stdio
from tests.support.waiting import async_eventually

KIT = Path(__file__).with_name("kit.py")


@pytest.fixture(scope="module")
def kit(server):
    server.client.deploy("kit", KIT)
    yield
    server.client.delete("kit")


@pytest.mark.parametrize("revision", MODES)
@pytest.mark.parametrize("transport", ["http", "stdio"])
async def test_a_client_lists_calls_follows_and_cancels(server, kit, transport, revision, tmp_path):
    """One test, since a bridge takes a second to start."""
    if transport == "http":
        url = f"{server.url}/v1/namespaces/default/mcp"
        trust = ssl.create_default_context(cafile=server.ca_file)
        connection = over_http(url, server.token, trust, mode=MODES[revision])
    else:
        connection = over_stdio(server.env, mode=MODES[revision])
    async with connection as client:
        assert client.protocol_version == revision
        await check_definitions(client)
        await check_results(client)
        await check_errors(client)
        await check_progress(client)
        await check_cancellation(client, tmp_path / "diary")


async def check_definitions(client):
    tools = {tool.name: tool for tool in (await client.list_tools()).tools}
    add = tools["kit_add"]
    assert (add.title, add.description) == ("Add up", "Adds two numbers.")
    assert add.annotations.read_only_hint and add.annotations.idempotent_hint
    assert add.input_schema["required"] == ["a"]
    assert tools["kit_forest"].output_schema["properties"]["result"]["type"] == "array"


async def check_results(client):
    """The client holds each result to the tool's output schema."""
    leaf = {"label": None, "children": []}
    for tool, arguments, structured, text in [
        ("add", {"a": 2**70}, {"result": 2**70 + 1}, str(2**70 + 1)),
        ("forest", {}, {"result": [{"label": "root", "children": [leaf]}]}, None),
        ("tree", None, {"result": leaf}, '{"label":null,"children":[]}'),
        ("nothing", {}, {"result": None}, "null"),
        ("echo", {"value": {"é": None}}, {"é": None}, '{"é":null}'),
        ("echo", {"value": [1, 2]}, None, "[1,2]"),
        ("echo", {"value": "a\u2028b\n" * 50_000}, None, "a\u2028b\n" * 50_000),
    ]:
        result = await client.call_tool(f"kit_{tool}", arguments)
        assert (result.is_error, result.structured_content) == (False, structured)
        assert text in (None, result.content[0].text)

    chart = await client.call_tool("kit_chart")
    text, image = chart.content
    assert text.text == '{"caption":"sales","picture":"[image 1]"}'
    assert (image.data, image.mime_type) == ("cGl4ZWxz", "image/png")
    assert chart.structured_content is None


async def check_errors(client):
    for tool, arguments, cause, verdict in [
        ("kit_add", {"a": "many"}, "InvalidInput: a: ", "The tool did not run."),
        ("kit_fail", {}, "out of stock", "The tool ran"),
    ]:
        result = await client.call_tool(tool, arguments)
        assert result.is_error
        assert cause in result.content[0].text and verdict in result.content[0].text
    for name in ("kit_absent", "absent_add", "kit", "_add", "no such/thing"):
        with pytest.raises(MCPError, match=r"(?s)there is no tool.*did not run"):
            await client.call_tool(name)


async def check_progress(client):
    heard = []

    async def listen(progress, total, message):
        heard.append((progress, message))

    result = await client.call_tool("kit_count", {"to": 2}, progress_callback=listen)
    assert result.structured_content == {"result": ["step 0", "step 1"]}
    await async_eventually(lambda: heard == [(1, "step 0"), (2, "step 1")])


async def check_cancellation(client, diary):
    call = asyncio.create_task(client.call_tool("kit_linger", {"diary": str(diary)}))
    await async_eventually(lambda: diary.exists() and diary.read_text())
    call.cancel()
    await async_eventually(lambda: diary.read_text() == "began\nended\n")
    assert not (await client.call_tool("kit_add", {"a": 1})).is_error
