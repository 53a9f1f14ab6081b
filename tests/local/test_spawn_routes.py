"""Spawned calls over HTTP, on the shared server."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.support.objects import function
from tests.support.waiting import PATIENCE, eventually
from warmrun_api.errors import IdempotencyKeyReused, InvalidRequest, NotFound, NotReplayable
from warmrun_api.limits import CALL_ATTEMPTS, CALL_DELAY_SECONDS

NS = "default"
CODE = """
import os, pathlib, time

def handler(event):
    if "ledger" in event:
        with open(event["ledger"], "a") as ledger:
            ledger.write("x")
        if len(pathlib.Path(event["ledger"]).read_text()) <= event.get("failures", 0):
            raise ValueError("not yet")
    if "exit" in event:
        os._exit(1)
    time.sleep(event.get("sleep", 0))
    return (n for n in range(3)) if "stream" in event else event
"""


class Deployed:
    def __init__(self, server, name, code=CODE, **spec):
        self.api, self.name = server.api, name
        self.api.create_function(NS, function(name, code, **spec))

    def spawn(self, event, **options):
        return self.api.spawn_function(NS, self.name, event, **options)

    def get(self, call, **options):
        return self.api.get_call(NS, self.name, call.id, **options)

    def ended(self, call):
        return self.get(call, wait=PATIENCE)


@pytest.fixture(scope="module")
def work(server):
    yield Deployed(server, "spawn-routes", pool={"maxWorkers": 2})
    server.api.delete_function(NS, "spawn-routes")


def in_seconds(seconds):
    return (datetime.now(UTC) + timedelta(seconds=seconds)).isoformat()


def test_a_spawned_call_runs_and_leaves_its_result(work):
    call = work.spawn({"n": 1}, invocation_id="order-1")
    assert (call.phase, call.invocation_id) == ("Queued", "order-1")
    done = work.ended(call)
    assert (done.phase, done.output, done.attempts, done.input) == ("Succeeded", {"n": 1}, 1, None)
    assert work.get(call, with_input=True).input == {"n": 1}
    assert work.ended(work.spawn({"stream": True})).output == [0, 1, 2]


@pytest.mark.parametrize(
    ("event", "phase", "code"),
    [
        ({"failures": 1}, "Failed", "HandlerError"),
        ({"exit": True}, "Unknown", "WorkerCrashed"),
        ({"sleep": 1000}, "Unknown", "ExecutionTimeout"),
    ],
)
def test_a_call_that_may_have_run_is_not_repeated(work, tmp_path, event, phase, code):
    timeout = 1 if "sleep" in event else None
    done = work.ended(work.spawn(event | {"ledger": str(tmp_path / "ledger")}, timeout=timeout))
    assert (done.phase, done.error.code, done.attempts) == (phase, code, 1)
    assert (tmp_path / "ledger").read_text() == "x"
    assert done.id in [each.id for each in work.api.list_calls(NS, work.name, phase=phase).items]


def test_attempts_repeat_a_failure_and_keep_the_revision(server, name, tmp_path):
    flaky = Deployed(server, name)
    revision = server.client.wait(name).status.revision
    server.api.patch_function(NS, name, {"spec": {"attempts": 2, "keepInputs": True}})
    events = [{"ledger": str(tmp_path / str(n)), "failures": n} for n in (1, 2)]
    lucky, hopeless = map(flaky.ended, [*map(flaky.spawn, events)])
    assert (lucky.phase, lucky.attempts, lucky.error) == ("Succeeded", 2, None)
    assert (hopeless.phase, hopeless.attempts) == ("Failed", 2)
    assert "not yet" in hopeless.error.traceback and lucky.revision == revision
    server.api.delete_function(NS, name)


def test_a_key_names_one_call(work, name):
    first = work.spawn({"n": 1}, idempotency_key=name)
    again = work.spawn({"n": 1}, idempotency_key=name)
    assert (again.id, again.invocation_id) == (first.id, first.invocation_id)
    with pytest.raises(IdempotencyKeyReused):
        work.spawn({"n": 2}, idempotency_key=name)


def test_a_start_time_is_kept_and_checked(work):
    done = work.ended(work.spawn({}, start_time=in_seconds(0.2)))
    assert done.dispatch_time >= done.start_time
    for wrong in ("2030-02-30T00:00:00Z", "9999-12-31T23:59:59-23:00", "2030-01-01T00:00:00"):
        with pytest.raises(InvalidRequest):
            work.spawn({}, start_time=wrong)


def test_a_start_time_or_attempts_beyond_the_limit_are_refused_with_its_value(work):
    with pytest.raises(InvalidRequest, match=f"over {CALL_DELAY_SECONDS} s ahead"):
        work.spawn({}, start_time=in_seconds(CALL_DELAY_SECONDS + 3600))
    with pytest.raises(InvalidRequest, match=rf"attempts.*\b{CALL_ATTEMPTS}\b"):
        work.api.patch_function(NS, work.name, {"spec": {"attempts": CALL_ATTEMPTS + 1}})


def test_long_calls_leave_room_for_live_callers_and_can_be_cancelled(work, tmp_path):
    ledger = tmp_path / "ledger"
    running = work.spawn({"sleep": 1000, "ledger": str(ledger)})
    eventually(ledger.exists)
    waiting = work.spawn({"sleep": 1000, "ledger": str(ledger)})
    assert work.api.invoke_function(NS, work.name, {}).output == {}
    with pytest.raises(NotReplayable, match="still Running"):
        work.api.replay_call(NS, work.name, running.id)
    for call, executed in ((waiting, "no"), (running, "unknown")):
        work.api.cancel_call(NS, work.name, call.id)
        done = work.ended(call)
        assert (done.phase, done.error.executed) == ("Cancelled", executed)
    assert ledger.read_text() == "x"


def test_a_replay_is_a_new_call_with_the_same_input(work, tmp_path):
    event = {"ledger": str(tmp_path / "ledger"), "failures": 1}
    failed = work.ended(work.spawn(event))
    again = work.ended(work.api.replay_call(NS, work.name, failed.id))
    assert (again.phase, again.output, again.replay_of) == ("Succeeded", event, failed.id)
    assert work.get(failed).phase == "Failed"


def test_a_tool_that_refuses_its_input_fails_at_once(server, name):
    code = "import warmrun\n@warmrun.tool\ndef double(n: int) -> int:\n    return 2 * n\n"
    tools = Deployed(server, name, code, handler="main.*", attempts=3)
    assert tools.ended(tools.spawn({"n": 2}, tool="double")).output == 4
    refused = tools.ended(tools.spawn({"n": "two"}, tool="double"))
    assert (refused.phase, refused.error.code, refused.attempts) == ("Failed", "InvalidInput", 0)
    server.api.delete_function(NS, name)


def test_calls_say_why_they_wait_page_and_end_with_their_function(server, name):
    stopped = Deployed(server, name, replicas=0)
    calls = [stopped.spawn(n, idempotency_key=str(n)) for n in range(3)]
    eventually(lambda: "`replicas` is 0" in (stopped.get(calls[0]).obstacle or ""))
    first = server.api.list_calls(NS, name, limit=2)
    rest = server.api.list_calls(NS, name, continue_token=first.metadata.continue_)
    assert [each.id for each in first.items + rest.items] == [each.id for each in calls[::-1]]
    assert rest.metadata.continue_ is None

    server.api.delete_function(NS, name)
    namesake = Deployed(server, name, replicas=0)
    assert "Function was deleted" in stopped.ended(calls[0]).error.detail
    assert namesake.spawn(0, idempotency_key="0").id != calls[0].id
    server.api.delete_function(NS, name)
    with pytest.raises(NotFound):
        server.api.list_calls(NS, f"{name}-typo")
