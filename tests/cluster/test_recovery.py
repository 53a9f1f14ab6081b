"""Pods are lost, and programs restart or freeze."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from tests.cluster.harness.caller import calling
from tests.cluster.harness.cluster import place_of, until
from tests.cluster.harness.release import NAMESPACE
from tests.cluster.harness.workloads import reason
from warmrun.store.kinds import POD
from warmrun_api.resources import RUN, Kind

DEFINITION = Kind(
    "CustomResourceDefinition", "apiextensions.k8s.io/v1", "customresourcedefinitions"
)
AGAIN = {"maxAttempts": 2, "backoff": "100ms"}
PROCESS_ID = "import os\ndef handler(event): return os.getpid()"


@contextmanager
def frozen(cluster, pod, container):
    cluster.freeze(pod, container)
    try:
        yield
    finally:
        cluster.signal(pod, container, "CONT")


def restarts(workloads, pod, container):
    statuses = workloads.current(pod)["status"]["containerStatuses"]
    return next(status["restartCount"] for status in statuses if status["name"] == container)


def moved(workloads, run):
    old = run["status"]["assignedPodUID"]
    return workloads.when(run, lambda s: s["phase"] == "Ready" and s["assignedPodUID"] != old)


def test_a_lost_pod_s_runs_move_or_fail_by_their_retry_policy(cluster, workloads, caller):
    runtime = workloads.runtime(capacity={"resources": {"runs": 3}})
    retried = workloads.run(runtime=runtime, retryPolicy=AGAIN)
    single, deleted = workloads.run(runtime=runtime), workloads.run(runtime=runtime)
    pod = workloads.owner_of(retried)

    cluster.freeze(pod, "runtimed")  # So that it can let go of nothing.
    workloads.delete(deleted)
    cluster.delete(POD, *place_of(pod), gracePeriodSeconds=0)

    workloads.gone(deleted)
    failed = workloads.in_phase(single, "Failed")
    assert reason(failed) in ("PodGone", "PodTerminating")
    after = moved(workloads, retried)
    assert (after["status"]["attempt"], after["status"]["endpoint"]) == (
        2,
        retried["status"]["endpoint"],
    )
    until(lambda: caller.call(retried).status_code == 200)


def test_a_frozen_owner_starts_no_call_once_its_run_has_moved(cluster, workloads, caller, ledger):
    run = workloads.run(ledger.code(), runtime=workloads.runtime(), retryPolicy=AGAIN, pool={})
    pod, replies = workloads.owner_of(run), {0: caller.call(run, 0)}

    with ThreadPoolExecutor(5) as threads:
        with frozen(cluster, pod, "runtimed"):
            waiting = {number: threads.submit(caller.call, run, number) for number in range(1, 6)}
            moved(workloads, run)
            replies[6] = caller.call(run, 6)
        replies |= {number: call.result() for number, call in waiting.items()}
    workloads.gone(pod)

    assert replies[6].status_code == 200
    assert [n for n, host in ledger.executions() if host == pod["metadata"]["name"]] == [0]
    ledger.check(replies)


def test_either_container_restarts_and_no_attempt_is_spent(cluster, workloads, caller):
    run = workloads.run(runtime=workloads.runtime())
    pod = workloads.owner_of(run)
    for container in ("runtimed", "runtime"):
        cluster.signal(pod, container, "KILL")
        until(lambda container=container: restarts(workloads, pod, container) == 1)
        until(lambda: caller.call(run).status_code == 200)
        status = workloads.ready(run)["status"]
        assert (status["attempt"], status["assignedPodUID"]) == (1, pod["metadata"]["uid"])


def test_calls_go_on_without_a_controller_and_work_resumes_after(release, workloads, caller):
    run = workloads.run()
    with release.controller_down():
        waiting = workloads.start_run()
        assert caller.output(run, 1) == 1
        assert workloads.current(waiting)["status"]["phase"] == "Pending"
    assert caller.output(workloads.ready(waiting), 2) == 2


def test_a_killed_gateway_comes_back_with_its_routes(cluster, release, workloads):
    run, pod = workloads.run(), release.pods("gateway")[0]
    before = restarts(workloads, pod, "gateway")
    cluster.signal(pod, "gateway", "KILL")
    until(lambda: restarts(workloads, pod, "gateway") > before)
    with calling(release, pod=workloads.ready(pod)) as caller:
        assert caller.output(run, 1) == 1


def test_a_frozen_leader_is_replaced_and_overfills_no_pod(cluster, release, workloads):
    runtime = workloads.runtime(capacity={"resources": {"runs": 1}})
    leader = until(release.leader)
    with frozen(cluster, leader, "controller"):
        runs = [workloads.start_run(runtime=runtime) for _ in range(2)]
        until(lambda: "Ready" in [workloads.current(run)["status"]["phase"] for run in runs])
        successor = release.leader()
    assert place_of(successor) != place_of(leader)

    def phases():
        return sorted(workloads.current(run)["status"]["phase"] for run in runs)

    until(lambda: "No longer leading" in cluster.logs(leader, "controller"))
    until(lambda: phases() == ["Pending", "Ready"])
    assert place_of(release.leader()) == place_of(successor)


def test_a_deletion_that_a_watch_missed_still_ends_route_and_workers(cluster, release, workloads):
    run, gateway = workloads.run(PROCESS_ID), release.pods("gateway")[0]
    pod = workloads.owner_of(run)
    path = f"/apis/{RUN.api_version}/namespaces/{NAMESPACE}/runs"
    resume = {
        "watch": 1,
        "resourceVersion": run["metadata"]["resourceVersion"],
        "timeoutSeconds": 60,
    }

    with calling(release, pod=gateway) as caller:
        worker = caller.output(run)
        with frozen(cluster, gateway, "gateway"), frozen(cluster, pod, "runtimed"):
            # An edit of the definition ends every watch of its kind, and drops their history.
            with cluster.http.stream("GET", path, params=resume) as watch:
                marked = {"spec": {"names": {"categories": [run["metadata"]["name"]]}}}
                cluster.patch(DEFINITION, None, f"runs.{RUN.group}", marked)
                watch.read()
            cluster.patch(RUN, *place_of(run), {"metadata": {"finalizers": None}})
            workloads.delete(run)
            assert json.loads(cluster.http.get(path, params=resume).text)["object"]["code"] == 410
        until(lambda: caller.call(run).status_code == 404)
    until(lambda: str(worker) not in cluster.execute(pod, "runtime", "ls", "/proc").split())
