import json
from base64 import b64encode

import httpx
import pytest

from warmrun.store.kinds import SECRET
from warmrun_api.errors import OwnerUnreachable
from warmrun_api.names import GRANT_LABEL_PREFIX, GRANT_LABEL_VALUE
from warmrun_api.resources import FUNCTION, RUN

BASE = "/v1/namespaces/default"


async def take(lines, count, field):
    return [json.loads(await anext(lines))[field] for _ in range(count)]


async def test_an_object_is_created_changed_listed_and_deleted(rig):
    document = rig.document(FUNCTION, "new", {"runtime": "python", "handler": "f.handler"})
    assert (await rig.client.post(f"{BASE}/functions", json=document)).status_code == 201
    assert (await rig.client.post(f"{BASE}/functions", json=document)).status_code == 409
    await rig.client.patch(f"{BASE}/functions/new", json={"metadata": {"labels": {"team": "a"}}})
    listing = await rig.client.get(f"{BASE}/functions", params={"labelSelector": "team=a"})
    assert [item["metadata"]["name"] for item in listing.json()["items"]] == ["new"]
    assert (await rig.client.delete(f"{BASE}/functions/new")).status_code == 204
    assert (await rig.client.get(f"{BASE}/functions/new")).json()["code"] == "NotFound"


async def test_a_watch_starts_with_what_exists_and_goes_on(rig):
    async with rig.client.stream("GET", f"{BASE}/runs?watch=true") as reply:
        lines = reply.aiter_lines()
        assert await take(lines, 1, "type") == ["ADDED"]
        await rig.add_run("later")
        assert await take(lines, 2, "type") == ["ADDED", "MODIFIED"]


async def test_a_watch_ends_at_its_timeout(rig):
    query = {"watch": "true", "timeoutSeconds": 1, "labelSelector": "no=match"}
    reply = await rig.client.get(f"{BASE}/runs", params=query)
    assert (reply.status_code, reply.text) == (200, "")


async def test_a_watch_that_cannot_start_fails_with_its_status(rig):
    query = {"watch": "true", "resourceVersion": "1", "labelSelector": "a b c"}
    assert (await rig.client.get(f"{BASE}/runs", params=query)).status_code == 400


async def test_a_secret_is_replaced_whole_and_its_version_follows_its_content(rig):
    async def put(runtime, values):
        body = {"runtimes": [runtime], "values": values}
        reply = await rig.client.put(f"{BASE}/secrets/keys", json=body)
        assert "hunter2" not in reply.text
        return reply.json()["version"]

    first = await put("python", {"OLD": "1"})
    assert await put("python", {"OLD": "1"}) == first
    assert await put("bash", {"NEW": "hunter2"}) != first
    stored = await rig.store.get(SECRET, "default", "keys")
    assert stored["data"] == {"NEW": b64encode(b"hunter2").decode()}
    assert stored["metadata"]["labels"] == {f"{GRANT_LABEL_PREFIX}bash": GRANT_LABEL_VALUE}


@pytest.mark.parametrize("key", ["a b", "é", ".", "..a"])
async def test_a_key_that_kubernetes_refuses_is_refused(rig, key):
    reply = await rig.client.put(f"{BASE}/secrets/keys", json={"runtimes": [], "values": {key: ""}})
    assert reply.status_code == 400


@pytest.mark.parametrize("selector", ["a" * 64, "a=" + "b" * 64, "a/b/c", "a in (b, -c)"])
async def test_a_selector_that_kubernetes_refuses_is_refused(rig, selector):
    reply = await rig.client.get(f"{BASE}/runs", params={"labelSelector": selector})
    assert "is not a label selector" in reply.json()["detail"]


async def test_a_functions_logs_merge_its_runs_in_order_of_time(rig):
    first, second, away = await rig.add_function("three", replicas=3)
    rig.dataplane.refusals[away] = OwnerUnreachable("its Pod is gone")
    for uid, message in [(first, "a"), (second, "b"), (first, "c"), (second, "d")]:
        rig.dataplane.print(uid, message)
    for query, expected in [("", "abcd"), ("tail=3", "bcd"), ("tail=0", "")]:
        reply = await rig.client.get(f"{BASE}/functions/three/logs?{query}")
        assert [json.loads(line)["message"] for line in reply.text.splitlines()] == list(expected)


async def test_following_a_function_crosses_a_redeploy_and_repeats_nothing(rig):
    rig.dataplane.print(rig.uid, "skipped")
    rig.dataplane.print(rig.uid, "old")
    async with rig.client.stream("GET", f"{BASE}/functions/echo/logs?follow=true&tail=1") as reply:
        lines = reply.aiter_lines()
        assert await take(lines, 1, "message") == ["old"]
        successor = await rig.add_run("successor")
        rig.dataplane.print(successor, "loading")
        rig.dataplane.print(successor, "new")
        await rig.route("echo", [successor])
        assert await take(lines, 2, "message") == ["loading", "new"]
        for kind, name in [(FUNCTION, "echo"), (RUN, "echo-0"), (RUN, "successor")]:
            await rig.store.delete(kind, "default", name)
        assert [line async for line in lines] == []


async def test_following_a_run_ends_after_its_last_line(rig):
    rig.dataplane.print(rig.uid, "first")
    async with rig.client.stream("GET", f"{BASE}/runs/echo-0/logs?follow=true") as reply:
        lines = reply.aiter_lines()
        assert await take(lines, 1, "message") == ["first"]
        rig.dataplane.print(rig.uid, "last")
        await rig.store.patch_status(RUN, "default", "echo-0", {"status": {"phase": "Cancelled"}})
        assert [json.loads(line)["message"] async for line in lines] == ["last"]


async def test_a_log_that_fails_halfway_does_not_pass_for_whole(rig):
    async def failing(target, query, token):
        yield rig.dataplane.lines[rig.uid][0]
        raise OwnerUnreachable("its Pod is gone")

    rig.dataplane.print(rig.uid, "first")
    rig.dataplane.logs = failing
    async with rig.client.stream("GET", f"{BASE}/runs/echo-0/logs") as reply:
        lines = reply.aiter_lines()
        assert await take(lines, 1, "message") == ["first"]
        with pytest.raises(httpx.RemoteProtocolError):
            await anext(lines)


async def test_metrics_need_the_right_to_list_runs(rig):
    assert (await rig.client.get("/api/runtime/metrics")).json()["totalWorkers"] == 2
    rig.authorizer.denies = True
    for path in ("/api/runtime/metrics", "/metrics"):
        assert (await rig.client.get(path)).status_code == 403
