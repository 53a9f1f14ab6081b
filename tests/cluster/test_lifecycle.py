"""The life of a function Run on real Pods."""

import base64
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.cluster.harness.cluster import until
from tests.cluster.harness.release import NAMESPACE
from tests.cluster.harness.workloads import inline, reason
from warmrun_api import names
from warmrun_api.resources import RUN

# Runs until the file that its input names is removed.
HELD = """
    import os, time

    def handler(path):
        open(path, "w").close()
        while os.path.exists(path):
            time.sleep(0.02)
        return "released"
"""


@pytest.fixture
def hold(cluster, workloads, caller):
    """Starts a call to a Run of `HELD`. Returns what ends the call and gives its reply."""

    def hold(run):
        pod, path = workloads.owner_of(run), f"/tmp/{run['metadata']['uid']}"
        reply = threads.submit(caller.call, run, path)
        wait = f"until [ -e {path} ]; do sleep 0.05; done"
        cluster.execute(pod, "runtime", "timeout", "60", "bash", "-c", wait)

        def release():
            cluster.execute(pod, "runtime", "rm", path)
            return reply.result()

        return release

    with ThreadPoolExecutor() as threads:
        yield hold


def events_of(cluster, run):
    selector = f"--field-selector=involvedObject.uid={run['metadata']['uid']}"
    return cluster.kubectl("get", "events", "-n", NAMESPACE, selector)


def test_kubectl_alone_registers_a_function(cluster, release, workloads, caller):
    spec = {
        "runtime": "bash",
        "mode": {"function": {"handler": "greet.main"}},
        "source": inline('main() { echo "hello $1"; }', "greet.sh"),
    }
    manifest = {"apiVersion": RUN.api_version, "kind": "Run", "metadata": {"name": "greet"}}
    cluster.kubectl(
        "apply", "-n", NAMESPACE, "-f", "-", stdin=json.dumps(manifest | {"spec": spec})
    )
    cluster.kubectl("wait", "-n", NAMESPACE, "--for=condition=Ready", "--timeout=60s", "run/greet")
    run = cluster.get(RUN, NAMESPACE, "greet")
    status, connection = run["status"], release.connection()

    row = cluster.kubectl("get", "-n", NAMESPACE, "runs,functions").split("greet")[1].split()
    assert row[:3] == ["Ready", status["assignedPod"], "bash"]
    assert status["assignedPodUID"] == workloads.owner_of(run)["metadata"]["uid"]
    assert status["endpoint"]["url"].startswith(connection["url"])
    assert base64.b64decode(status["endpoint"]["caBundle"]).decode() == connection["ca.crt"]
    assert run["metadata"]["finalizers"] == [names.CLEANUP_FINALIZER]
    assert caller.output(run, 7).strip() == "hello 7"
    cluster.kubectl("delete", "-n", NAMESPACE, "--timeout=60s", "run/greet")


def test_a_second_call_at_once_gets_429(workloads, caller, hold):
    run = workloads.run(HELD)
    release = hold(run)
    second = caller.call(run, "/tmp/never")
    assert (second.status_code, second.json()["executed"]) == (429, "no")
    assert second.headers["Retry-After"]
    assert release().json()["output"] == "released"


def test_cancelling_keeps_the_object_and_ends_the_calls(workloads, caller):
    run = workloads.run()
    workloads.edit(run, cancelRequested=True)
    workloads.in_phase(run, "Cancelled")
    refused = caller.call(run)
    assert (refused.status_code, refused.json()["executed"]) == (503, "no")


def test_deleting_waits_for_the_call_in_flight_and_then_cleans_up(cluster, workloads, caller, hold):
    run = workloads.run(HELD)
    pod, release = workloads.owner_of(run), hold(run)
    workloads.delete(run)
    until(lambda: caller.call(run, "/tmp/never").status_code == 503)
    assert workloads.current(run)
    assert release().json()["output"] == "released"
    workloads.gone(run)
    until(lambda: caller.call(run).status_code == 404)
    assert run["metadata"]["uid"] not in cluster.execute(pod, "runtime", "ls", "/workspace")


def test_idle_and_lifetime_timeouts(workloads):
    idle = workloads.start_run(function={"idleTimeoutSeconds": 1})
    old = workloads.start_run(timeout="3s")
    assert reason(workloads.in_phase(idle, "Timeout")) == "IdleTimeout"
    assert reason(workloads.in_phase(old, "Timeout")) == "Timeout"


def test_a_name_used_again_does_not_answer_at_the_old_url(workloads, caller):
    first = workloads.run("def handler(event): return 1", name="again")
    assert caller.output(first) == 1
    workloads.delete(first)
    workloads.gone(first)
    second = workloads.run("def handler(event): return 2", name="again")
    assert caller.output(second) == 2
    assert caller.call(first).status_code == 404


def test_retries_run_out_and_an_event_says_why(cluster, workloads):
    retries = {"maxAttempts": 3, "backoff": "100ms"}
    run = workloads.in_phase(workloads.start_run("import absent", retryPolicy=retries), "Failed")
    assert run["status"]["attempt"] == 3
    assert "No module named 'absent'" in run["status"]["message"]
    until(lambda: "absent" in events_of(cluster, run))


def test_an_event_says_why_a_run_waits(cluster, workloads):
    run = workloads.start_run(runtime="nowhere")
    until(lambda: "NoPod" in events_of(cluster, run))
    assert workloads.current(run)["status"]["phase"] == "Pending"
