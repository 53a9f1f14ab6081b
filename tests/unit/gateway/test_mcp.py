"""The MCP route, by raw requests. tests/mcp has the official client and conformance suite."""

import asyncio
import json
import random
import subprocess
import sys

import pytest

from tests.support.waiting import async_eventually
from warmrun.gateway.mcp import content
from warmrun.gateway.routes.tools import Tools
from warmrun_api.errors import Busy, InvalidInput, InvalidOutput, UnknownTool
from warmrun_api.limits import REQUEST_BODY_BYTES
from warmrun_api.resources import FUNCTION

NEW, OLD = "2026-07-28", "2025-11-25"
TRACE = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01"
REGION = {"type": "string", "x-mcp-header": "Region"}
TOOL = {
    "name": "say",
    "description": "",
    "inputSchema": {"type": "object", "properties": {"region": REGION}},
}
IMAGE = {"type": "image", "data": "AP8=", "mimeType": "image/png"}


@pytest.fixture
def front():
    return "fast"


@pytest.fixture(autouse=True)
def a_host(monkeypatch):
    monkeypatch.setenv("KRT_MCP_HOSTS", "Tools.Example.com")


@pytest.fixture
async def post(rig):
    status = {"readyRevision": "1", "toolsJson": json.dumps([TOOL])}
    await rig.store.patch_status(FUNCTION, "default", "echo", {"status": status})

    async def post(method, params, revision=NEW, headers=(), request_id=1):
        usual = {"MCP-Protocol-Version": revision, "Mcp-Method": method}
        if "name" in params:
            usual["Mcp-Name"] = params["name"]
        if revision == NEW:
            meta = {"protocolVersion": NEW, "clientCapabilities": {}}
            meta = {f"io.modelcontextprotocol/{key}": value for key, value in meta.items()}
            params = params | {"_meta": meta | params.get("_meta", {})}
        message = {"jsonrpc": "2.0", "method": method, "params": params}
        return await rig.client.post(
            "/v1/namespaces/default/mcp",
            json=message | ({"id": request_id} if request_id else {}),
            headers=usual | dict(headers),
        )

    return post


@pytest.fixture
def call(post):
    async def call(arguments, name="echo_say", meta=(), **options):
        params = {"name": name, "arguments": arguments, "_meta": dict(meta)}
        reply = await post("tools/call", params, **options)
        assert "mcp-session-id" not in reply.headers
        return json.loads(reply.text.rpartition("data: ")[2])

    return call


def text_of(answer):
    return answer["result"]["content"][0]["text"]


def test_the_sdk_is_not_imported_before_its_first_use():
    code = "import sys, warmrun.gateway.app, warmrun.cli.commands.mcp; exit('mcp' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


async def test_a_call_is_routed_with_its_trace_and_lists_nothing(rig, call, monkeypatch, caplog):
    monkeypatch.setattr(Tools, "list_tools", None)
    answer = await call({"n": 1}, meta={"traceparent": TRACE}, headers={"X-Kruntime-Timeout": "2"})
    assert answer["result"]["structuredContent"] == {"n": 1}
    envelope = rig.dataplane.calls[0].envelope
    assert (envelope.tool, envelope.traceparent, envelope.timeout) == ("say", TRACE, 2)
    assert not caplog.records
    assert 'code="OK",function="echo"' in (await rig.client.get("/metrics")).text


async def test_only_known_hosts_and_origins_are_answered(post):
    for header, value, status in [
        ("Host", "localhost:1", 200),
        ("Host", "tools.example.com", 200),
        ("Origin", "https://tools.example.com:8443", 200),
        ("Host", "other.example.com", 403),
        ("Origin", "https://localhost.example.com", 403),
        ("Origin", "null", 403),
        ("Origin", "http://[", 403),
    ]:
        reply = await post("tools/list", {}, headers={header: value})
        assert reply.status_code == status, value
    assert "KRT_MCP_HOSTS" in reply.json()["detail"]


async def test_a_forbidden_tool_looks_like_an_absent_one(rig, post, call):
    assert "Mcp-Param-Region" in (await call({"region": "eu"}))["error"]["message"]
    rig.authorizer.denies = True
    assert (await post("tools/list", {})).json()["result"]["tools"] == []
    forbidden = await call({"region": "eu"})
    rig.authorizer.denies = False
    await rig.store.delete(FUNCTION, "default", "echo")

    async def is_the_same():
        return await call({"region": "eu"}) == forbidden

    await async_eventually(is_the_same)
    assert not rig.dataplane.calls


async def test_an_error_says_whether_the_tool_ran(call):
    for arguments, words in [
        ({"fail": "QueueFull"}, "The tool did not run."),
        ({"fail": "WorkerCrashed"}, "The tool may have run."),
        ({"items": 1, "fail": "HandlerError"}, "The tool ran"),
        ({"items": 3, "size": 500_000}, "bytes together\nThe tool ran"),
        ({"text": "x" * REQUEST_BODY_BYTES}, f"{REQUEST_BODY_BYTES}\nThe tool did not run."),
        ({"bug": True}, "The tool may have run."),
    ]:
        answer = await call(arguments)
        assert answer["result"]["isError"] and words in text_of(answer)


@pytest.mark.parametrize("revision", [NEW, OLD])
async def test_any_message_is_answered_or_refused_and_breaks_nothing(rig, post, call, revision):
    chance = random.Random(revision)
    methods = ["tools/call"] * 4 + ["tools/list", "initialize", "notifications/cancelled", "?"]
    values = [None, 1, 2**70, "", "echo_say", [], [[]], {}, {"region": []}, {"traceparent": 1}]
    for _ in range(40):
        fields = chance.sample(["arguments", "cursor", "requestId", "protocolVersion"], 2)
        params = {field: chance.choice(values) for field in fields}
        params["name"] = chance.choice(["echo_say", "echo_say", "echo_", "_", "a/b_c"])
        params["_meta"] = {chance.choice(["traceparent", "progressToken"]): chance.choice(values)}
        reply = await post(
            chance.choice(methods), params, revision, request_id=chance.choice(values)
        )
        assert reply.status_code < 500 and "Internal" not in reply.text, reply.request.content
    assert text_of(await call({}, revision=revision)) == "{}"


async def test_a_body_takes_slots_before_it_is_read(rig, post, monkeypatch):
    def full(self, holder, input_bytes):
        raise Busy("no room")

    monkeypatch.setattr("warmrun.routing.slots.Slots.take", full)
    assert (await post("tools/list", {})).json()["code"] == "Busy"


@pytest.mark.parametrize("revision", [NEW, OLD])
async def test_hanging_up_cancels_the_call(rig, call, revision, caplog):
    waiting = asyncio.create_task(call({"wait": True}, revision=revision))
    await async_eventually(lambda: rig.dataplane.calls)
    waiting.cancel()
    await async_eventually(lambda: rig.dataplane.cancelled)
    assert text_of(await call({}, revision=revision)) == "{}"
    assert not caplog.records


async def test_calls_in_flight_finish_while_the_gateway_stops(rig, call):
    calls = [asyncio.create_task(call({"wait": 1}, revision=each)) for each in (NEW, OLD)]
    await async_eventually(lambda: len(rig.dataplane.calls) == 2)
    rig.stopping.set()
    await async_eventually(lambda: rig.listener.fileno() < 0)
    rig.dataplane.release.set()
    assert [text_of(await each) for each in calls] == ['{"wait":1}'] * 2


async def test_a_cancellation_stops_only_a_call_that_is_surely_meant(rig, post, call):
    twins = [asyncio.create_task(call({"wait": 1}, revision=OLD)) for _ in range(2)]
    single = asyncio.create_task(call({"wait": 1}, revision=OLD, request_id=2))
    await async_eventually(lambda: len(rig.dataplane.calls) == 3)

    async def cancel(target, **headers):
        await post("notifications/cancelled", {"requestId": target}, OLD, headers, request_id=None)

    await cancel(1)
    await cancel(2, **{"User-Agent": "another"})
    assert not rig.dataplane.cancelled
    await cancel(2)
    assert "The tool may have run." in text_of(await single)
    rig.dataplane.release.set()
    assert [text_of(await each) for each in twins] == ['{"wait":1}'] * 2


@pytest.mark.parametrize("error", [InvalidInput, UnknownTool])
async def test_what_every_replica_would_refuse_is_sent_to_one(rig, error):
    await rig.add_function("pair", replicas=2)
    assert (await rig.call({"fail": error.code}, name="pair")).json()["code"] == error.code
    assert len(rig.dataplane.calls) == 1


@pytest.mark.parametrize(
    ("value", "kinds"),
    [
        (IMAGE, ["image"]),
        (["before", IMAGE, "after"], ["text", "image", "text"]),
        ({"pages": [IMAGE, IMAGE]}, ["text", "image", "image"]),
        (IMAGE | {"data": "not base64"}, ["text"]),
        ({"type": "image", "url": "a.png"}, ["text"]),
        ({"type": ["image"]}, ["text"]),
        ([], ["text"]),
    ],
)
def test_media_become_content_and_lookalikes_stay_data(value, kinds):
    assert [block.type for block in content.result(TOOL, value).content] == kinds


@pytest.mark.parametrize("output", [b"[" * 300 + b"]" * 300, rb'"\ud800"'])
def test_a_result_that_the_sdk_cannot_send_is_the_tools_error(output):
    with pytest.raises(InvalidOutput):
        content.parse(output)
