import asyncio
import json
import logging

import pytest

from tests.support.waiting import async_eventually
from warmrun.routing import balancer
from warmrun_api.errors import (
    ConnectionLost,
    HandlerError,
    NotReady,
    OwnerUnreachable,
    QueueFull,
    StartupFailed,
)
from warmrun_api.limits import JSON_DEPTH
from warmrun_api.resources import FUNCTION

ID = "X-Kruntime-Invocation-ID"
TRACE = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01"


def run_path(uid, runtime="python", segment="functions"):
    return f"/v1/namespaces/default/runtimes/{runtime}/{segment}/{uid}:invoke"


async def test_a_call_passes_its_bytes_and_headers_on(rig):
    headers = {
        ID: 'a"b\\c',
        "X-Kruntime-Timeout": "1.5",
        "X-Kruntime-Priority": "-3",
        "traceparent": TRACE,
    }
    reply = await rig.client.post(rig.path(), content=b'{"n":  1.10}', headers=headers)
    assert reply.json() == {"invocationId": 'a"b\\c', "output": {"n": 1.1}}
    assert reply.headers[ID] == 'a"b\\c'
    [call] = rig.dataplane.calls
    assert (call.envelope.body, call.envelope.timeout, call.envelope.priority) == (
        b'{"n":  1.10}',
        1.5,
        -3,
    )
    assert (call.envelope.traceparent, call.function, call.target.uid) == (TRACE, "echo", rig.uid)


async def test_a_malformed_trace_context_is_ignored(rig):
    assert (await rig.call(1, headers={"traceparent": "00-xyz"})).is_success
    assert rig.dataplane.calls[0].envelope.traceparent == ""


async def test_bytes_outputs_and_logs_reach_the_caller(rig):
    reply = await rig.call({"bytes": True})
    assert reply.json() == {
        "invocationId": reply.headers[ID],
        "output": "AP8=",
        "contentType": "application/octet-stream",
        "outputs": {"rows": "3"},
        "logs": "printed\n",
    }


async def test_a_body_is_taken_if_it_is_json_whatever_its_label(rig):
    form = "application/x-www-form-urlencoded"
    nested = b"[" * JSON_DEPTH + b"]" * JSON_DEPTH
    for body, label, status in [
        (b"", "", 200),
        (b"\xef\xbb\xbf{}", "application/json; charset=utf-8", 200),
        (b"{}", form, 200),
        (b"a=1", form, 415),
        (nested, "application/json", 200),
        (b"[%b]" % nested, "application/json", 400),
    ]:
        reply = await rig.client.post(rig.path(), content=body, headers={"Content-Type": label})
        assert reply.status_code == status, (body, reply.text)
    assert [call.envelope.body for call in rig.dataplane.calls] == [b"null", b"{}", b"{}", nested]


async def test_a_failure_is_a_problem_that_names_the_call(rig):
    reply = await rig.call({"fail": "QueueFull"}, headers={ID: "order-7"})
    assert (reply.status_code, reply.headers["Retry-After"]) == (429, "1")
    assert reply.headers["Content-Type"] == "application/problem+json"
    expected = {"code": "QueueFull", "executed": "no", "invocationId": "order-7"}
    assert reply.json().items() >= expected.items()


async def test_our_own_fault_is_logged_and_not_shown(rig, caplog):
    reply = await rig.call({"bug": True})
    assert (reply.json()["code"], reply.json()["executed"]) == ("Internal", "unknown")
    assert "ZeroDivisionError" in caplog.text
    assert "ZeroDivisionError" not in reply.text


async def test_only_a_failed_call_is_logged_and_without_the_handlers_words(rig, caplog):
    caplog.set_level(logging.INFO, "warmrun")
    await rig.call(1)
    await rig.call({"fail": "HandlerError"}, headers={ID: "order-7"})
    [record] = caplog.records
    assert (record.runtime, record.run_uid, record.invocation_id) == ("python", rig.uid, "order-7")
    assert "scripted" not in record.getMessage()


async def test_a_runs_url_reaches_that_run_alone(rig):
    starting = await rig.add_run("starting", phase="Running")
    for path, status in [
        (run_path(rig.uid), 200),
        (run_path(rig.uid, segment="runs"), 200),
        (run_path(rig.uid, runtime="bash"), 404),
        (run_path(rig.uid).replace("default", "other"), 404),
        (run_path("no-such-uid"), 404),
        (run_path(starting), 503),
    ]:
        assert (await rig.client.post(path)).status_code == status, path
    assert [(call.target.uid, call.function) for call in rig.dataplane.calls] == [(rig.uid, "")] * 2


async def test_a_forbidden_caller_cannot_tell_what_exists(rig):
    rig.authorizer.denies = True
    paths = [run_path(rig.uid), run_path("no-such-uid")]
    real, absent = [await rig.client.post(path, headers={ID: "x"}) for path in paths]
    assert (real.status_code, real.text) == (403, absent.text)
    assert {(await rig.call(name=name)).status_code for name in ("echo", "absent")} == {403}
    assert not rig.dataplane.calls


async def test_calls_by_name_take_turns_and_avoid_a_busy_run(rig):
    uids = await rig.add_function("pair", replicas=2)
    for _ in range(2):
        await rig.call(name="pair")
    assert {call.target.uid for call in rig.dataplane.calls} == set(uids)
    waiting = asyncio.create_task(rig.call({"wait": True}, name="pair"))
    await async_eventually(lambda: len(rig.dataplane.calls) == 3)
    for _ in range(3):
        await rig.call(name="pair")
    busy, *others = [call.target.uid for call in rig.dataplane.calls[2:]]
    assert busy not in others
    rig.dataplane.release.set()
    assert (await waiting).is_success


@pytest.mark.parametrize(
    ("error", "statuses"),
    [
        (NotReady, {200}),
        (OwnerUnreachable, {200}),
        (ConnectionLost, {200, 502}),
        (QueueFull, {200}),
        (StartupFailed, {200}),
        (HandlerError, {200, 500}),
    ],
)
async def test_only_a_call_that_provably_did_not_run_goes_to_another_run(rig, error, statuses):
    first, _ = await rig.add_function("pair", replicas=2)
    rig.dataplane.refusals[first] = error("not here")
    assert {(await rig.call(name="pair")).status_code for _ in range(2)} == statuses


async def test_a_run_that_fails_fast_is_tried_last(rig, monkeypatch):
    monkeypatch.setattr(balancer, "_TRIED_LAST_SECONDS", 3600)
    broken, healthy = await rig.add_function("pair", replicas=2)
    rig.dataplane.refusals[broken] = StartupFailed("its breaker is open")
    for _ in range(2):
        await rig.call(name="pair")
    del rig.dataplane.refusals[broken]
    for _ in range(2):
        await rig.call(name="pair")
    assert [call.target.uid for call in rig.dataplane.calls] == [healthy] * 4


async def test_a_call_that_every_run_refuses_gets_the_refusal_and_is_not_held(rig):
    draining, full = await rig.add_function("pair", replicas=2)
    rig.dataplane.refusals |= {draining: NotReady("draining"), full: QueueFull("full")}
    assert [(await rig.call(name="pair")).json()["code"] for _ in range(2)] == ["QueueFull"] * 2


async def test_a_call_is_held_until_a_successor_serves(rig):
    rig.dataplane.refusals[rig.uid] = NotReady("draining")
    held = asyncio.create_task(rig.call(1))
    await async_eventually(lambda: in_flight(rig, "echo"))
    successor = await rig.add_run("successor")
    await rig.route("echo", [successor])
    assert (await held).is_success
    assert [call.target.uid for call in rig.dataplane.calls] == [successor]


async def in_flight(rig, name):
    series = f'warmrun_invocations_in_flight{{function="{name}",namespace="default"}} 1.0'
    return series in (await rig.client.get("/metrics")).text


async def test_holding_has_a_limit_that_the_error_names(rig, monkeypatch):
    monkeypatch.setattr(balancer, "HOLD_SECONDS", 0.05)
    rig.dataplane.refusals[rig.uid] = OwnerUnreachable("no route to the Pod")
    problem = (await rig.call()).json()
    assert (problem["code"], problem["executed"]) == ("NotReady", "no")
    assert "hold limit of 0.05 s: no route to the Pod" in problem["detail"]


async def test_a_function_scaled_to_zero_says_so(rig):
    await rig.add_function("off", replicas=0)
    assert "`replicas` is 0" in (await rig.call(name="off")).json()["detail"]


@pytest.mark.parametrize("reason", ["RevisionFailed", "Unschedulable"])
async def test_a_function_that_cannot_start_says_why_and_holds_no_call(rig, reason):
    condition = {"type": "Ready", "status": "False", "reason": reason, "message": "the cause"}
    condition["lastTransitionTime"] = "2030-01-01T00:00:00Z"
    status = {"observedGeneration": 1, "runs": [], "conditions": [condition]}
    await rig.store.patch_status(FUNCTION, "default", "echo", {"status": status})
    assert (await rig.call()).json()["detail"].endswith(": the cause")


async def test_a_functions_metrics_come_with_its_calls_and_go_with_it(rig):
    await rig.add_function("counted")
    for script in (1, 2, {"fail": "HandlerError"}):
        await rig.call(script, name="counted")
    text = (await rig.client.get("/metrics")).text
    labels = 'function="counted",namespace="default"'
    assert f'warmrun_invocations_total{{code="OK",{labels}}} 2.0' in text
    assert f'warmrun_invocations_total{{code="HandlerError",{labels}}} 1.0' in text
    await rig.store.delete(FUNCTION, "default", "counted")

    async def gone():
        return labels not in (await rig.client.get("/metrics")).text

    await async_eventually(gone)


async def test_a_stream_is_items_and_then_an_end(rig):
    reply = await rig.call({"items": 2}, headers={ID: "s"})
    assert reply.headers["Content-Type"] == "application/x-ndjson"
    assert [json.loads(line) for line in reply.text.splitlines()] == [
        {"type": "item", "output": [0, ""]},
        {"type": "item", "output": [1, ""]},
        {"type": "end", "invocationId": "s", "outputs": {"count": "2"}, "logs": "done\n"},
    ]


async def test_server_sent_events_end_with_the_error_of_a_failed_stream(rig):
    reply = await rig.call({"items": 1, "fail": True}, headers={"Accept": "text/event-stream"})
    assert reply.headers["Content-Type"] == "text/event-stream"
    item, error, rest = reply.text.split("\n\n")
    assert (item, rest) == ('event: item\ndata: {"type":"item","output":[0, ""]}', "")
    problem = json.loads(error.removeprefix("event: error\ndata: "))["error"]
    assert (problem["code"], problem["executed"]) == ("HandlerError", "yes")
