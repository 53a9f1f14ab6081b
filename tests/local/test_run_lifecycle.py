import base64
import ssl
from concurrent.futures import ThreadPoolExecutor

import httpx
import psutil
import pytest

from tests.support.objects import function_run
from tests.support.runs import (
    NS,
    call,
    ended,
    is_gone,
    reason,
    run_when,
    settled,
    started,
    workspace,
)
from tests.support.waiting import eventually
from warmrun_api import limits
from warmrun_api.errors import Busy, HandlerError, InvalidRequest, NotFound, NotReady
from warmrun_api.names import CLEANUP_FINALIZER

CANCEL = {"spec": {"cancelRequested": True}}
# Says that it has begun, and returns once the test lets it.
GATED = """
    import os, pathlib, time

    def handler(folder):
        if folder:
            pathlib.Path(folder, "begun").touch()
            while not pathlib.Path(folder, "go").exists():
                time.sleep(0.01)
        return os.getpid()
"""


@pytest.fixture
def call_in_flight(server, tmp_path):
    with ThreadPoolExecutor() as threads:

        def begin(run):
            future = threads.submit(call, server, run, str(tmp_path))
            eventually((tmp_path / "begun").exists)
            return lambda: (tmp_path / "go").touch() or future.result()

        yield begin
        (tmp_path / "go").touch()


def is_refused(server, run):
    try:
        call(server, run)
    except NotReady:
        return True
    except Busy:
        return False


def test_a_function_goes_through_its_phases_to_ready(server, name):
    made = server.api.create_run(NS, function_run(name))
    phases = [made.status.phase]
    for change in server.api.watch_runs(NS, resource_version=made.metadata.resource_version):
        run = change.object
        if run and run.metadata.name == name and run.status.phase != phases[-1]:
            phases.append(run.status.phase)
            if run.status.phase == "Ready":
                break
            assert reason(run) in ("Assigned", "Claimed")
    assert phases == ["Pending", "Scheduled", "Running", "Ready"]
    assert {c.type: (c.status, c.reason) for c in run.status.conditions} == {
        "Scheduled": ("True", "Assigned"),
        "Running": ("True", "Claimed"),
        "Ready": ("True", "FunctionRegistered"),
    }
    assert run.status.start_time and run.status.assigned_pod_uid
    assert run.metadata.finalizers == [CLEANUP_FINALIZER]


def test_the_endpoint_and_its_bundle_are_all_that_a_caller_needs(server, name):
    endpoint = started(server, function_run(name)).status.endpoint
    trust = ssl.create_default_context(cadata=base64.b64decode(endpoint.ca_bundle).decode())
    headers = {"Authorization": f"Bearer {server.token}"}
    assert httpx.post(endpoint.url, json=[1], headers=headers, verify=trust).json()["output"] == [1]


def test_with_no_pool_a_second_call_is_refused(server, name, call_in_flight):
    run = started(server, function_run(name, GATED))
    finish = call_in_flight(run)
    with pytest.raises(Busy):
        call(server, run)
    assert finish() == call(server, run)


def test_a_pool_can_be_added_to_a_ready_run(server, name, call_in_flight):
    run = started(server, function_run(name, GATED))
    finish = call_in_flight(run)
    server.api.patch_run(NS, name, {"spec": {"pool": {"maxWorkers": 2}}})
    assert server.client.api.invoke_run(NS, "python", run.metadata.uid, None).output != finish()


def test_a_failed_call_spends_no_attempt(server, name):
    run = started(server, function_run(name, "def handler(event): 1 / 0"))
    with pytest.raises(HandlerError):
        call(server, run)
    assert server.api.get_run(NS, name) == run


def test_registration_is_tried_again_until_it_works(server, name, tmp_path):
    code = f"open({str(tmp_path / 'mended')!r})\ndef handler(event): return 'up'"
    policy = {"maxAttempts": 100, "backoff": "10ms"}
    server.api.create_run(NS, function_run(name, code, retryPolicy=policy))
    run_when(server, name, lambda run: run.status.attempt > 1)
    (tmp_path / "mended").touch()
    run = settled(server, name)
    assert (call(server, run), reason(run, "Running")) == ("up", "Retrying")


@pytest.mark.parametrize(("retryable", "attempts"), [([], 3), (["PodGone"], 1)])
def test_retries_end_as_the_policy_says(server, name, retryable, attempts):
    policy = {"maxAttempts": 3, "backoff": "1ms", "retryableReasons": retryable}
    run = started(server, function_run(name, "import missing_module", retryPolicy=policy))
    assert (run.status.phase, run.status.attempt) == ("Failed", attempts)
    assert reason(run, "Completed") == "RuntimeExecute"
    assert "missing_module" in run.status.message
    run_when(server, name, lambda run: not run.metadata.finalizers)
    assert not workspace(server, run).exists()


def test_a_function_needs_a_handler(server, name):
    run = started(server, function_run(name, mode={"function": {"handler": None}}))
    assert (run.status.phase, run.status.message) == (
        "Failed",
        "spec.mode.function.handler is not set",
    )


def test_a_run_waits_with_a_reason_and_can_be_withdrawn(server, name):
    server.api.create_run(NS, function_run(name, runtime="cobol"))
    waiting = run_when(server, name, lambda run: reason(run, "Scheduled") == "NoPod")
    assert "Runtime cobol" in waiting.status.message
    server.api.patch_run(NS, name, CANCEL)
    assert ended(server, name).status.phase == "Cancelled"


def test_a_run_that_cannot_fit_names_what_it_lacks(server, name):
    requests = {"runs": limits.LOCAL_RUNS_PER_POD + 1}
    server.api.create_run(NS, function_run(name, resources={"requests": requests}))
    waiting = run_when(server, name, lambda run: reason(run, "Scheduled") == "NoCapacity")
    assert "`runs`" in waiting.status.message


def test_cancelling_lets_the_call_in_flight_end_and_keeps_the_run(server, name, call_in_flight):
    run = started(server, function_run(name, GATED))
    finish = call_in_flight(run)
    server.api.patch_run(NS, name, CANCEL)
    eventually(lambda: is_refused(server, run))
    worker = finish()
    over = ended(server, name)
    assert (over.status.phase, reason(over)) == ("Cancelled", "Cancelled")
    assert not workspace(server, run).exists() and not psutil.pid_exists(worker)


def test_deleting_waits_for_the_call_in_flight_and_leaves_nothing(server, name, call_in_flight):
    run = started(server, function_run(name, GATED))
    finish = call_in_flight(run)
    server.api.delete_run(NS, name)
    eventually(lambda: is_refused(server, run))
    assert workspace(server, run).exists() and not is_gone(server, name)
    worker = finish()
    eventually(lambda: is_gone(server, name))
    assert not workspace(server, run).exists() and not psutil.pid_exists(worker)


def test_a_run_whose_finalizer_was_taken_away_is_still_cleaned_up(server, name, call_in_flight):
    run = started(server, function_run(name, GATED))
    worker = call(server, run)
    server.api.patch_run(NS, name, {"metadata": {"finalizers": None}})
    server.api.delete_run(NS, name)
    eventually(lambda: not workspace(server, run).exists() and not psutil.pid_exists(worker))


def test_an_old_url_never_reaches_a_later_run_of_the_same_name(server, name):
    first = started(server, function_run(name))
    server.api.delete_run(NS, name)
    eventually(lambda: is_gone(server, name))
    assert call(server, started(server, function_run(name)), 1) == 1
    with pytest.raises(NotFound):
        call(server, first)


def test_the_lifetime_ends_a_run_whatever_its_retry_policy(server, name):
    server.api.create_run(NS, function_run(name, timeout="300ms", retryPolicy={"maxAttempts": 5}))
    run = ended(server, name)
    assert (run.status.phase, reason(run), run.status.attempt) == ("Timeout", "Timeout", 1)
    assert "timeout of 300ms" in run.status.message


def test_idleness_counts_from_the_end_of_the_last_call(server, name):
    code = "import time\ndef handler(event): time.sleep(3); return time.time()"
    run = started(server, function_run(name, code, mode={"function": {"idleTimeoutSeconds": 2}}))
    call_ended = call(server, run)
    over = ended(server, name)
    assert (over.status.phase, reason(over)) == ("Timeout", "IdleTimeout")
    assert "idleTimeoutSeconds (2 s)" in over.status.message
    assert over.status.completion_time.timestamp() >= call_ended + 2


def test_a_ttl_deletes_a_run_only_once_it_has_ended(server, name):
    kept, expiring = f"{name}-kept", name
    started(server, function_run(kept, "syntax error", ttlSecondsAfterFinished=0))
    started(server, function_run(f"{name}-ready", ttlSecondsAfterFinished=1))
    started(server, function_run(expiring, "syntax error"))
    server.api.patch_run(NS, expiring, {"spec": {"ttlSecondsAfterFinished": 1}})
    eventually(lambda: is_gone(server, expiring))
    assert not is_gone(server, kept) and not is_gone(server, f"{name}-ready")


def test_what_a_run_executes_cannot_be_changed(server, name):
    started(server, function_run(name))
    with pytest.raises(InvalidRequest, match="source cannot be changed"):
        server.api.patch_run(NS, name, {"spec": {"source": {"inline": "other"}}})
