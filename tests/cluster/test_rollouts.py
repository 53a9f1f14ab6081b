"""A Function changes, scales and moves under steady callers, and no call fails or runs twice."""

import json

import pytest

from tests.cluster.harness.caller import failures
from tests.cluster.harness.cluster import until
from tests.cluster.harness.release import NAMESPACE
from tests.cluster.harness.workloads import inline

POOL = {"minWorkers": 1, "maxWorkers": 4, "maxRequestsPerWorker": 0}


def test_twenty_redeploys_and_one_that_cannot_load(workloads, caller, ledger):
    function = workloads.function(ledger.code(0), pool=POOL)
    with caller.steadily(function) as replies:
        for version in range(1, 21):
            workloads.edit(function, source=inline(ledger.code(version)))
            workloads.updated(function)
        workloads.edit(function, source=inline("import absent"))
        workloads.when(function, lambda status: "RevisionFailed" in str(status))
        assert caller.output(function, -1) == 20
    assert not failures(replies)
    ledger.check(replies)


@pytest.mark.parametrize("disruption", ["eviction", "roll"])
def test_the_only_pod_goes(cluster, workloads, caller, ledger, disruption):
    runtime = workloads.runtime()
    function = workloads.function(ledger.code(), runtime=runtime, pool=POOL)
    [pod] = workloads.pods_of(runtime)
    with caller.steadily(function) as replies:
        until(lambda: replies)
        if disruption == "eviction":
            cluster.evict(pod)
        else:
            patch = json.dumps({"spec": {"capacity": {"resources": {"runs": 5}}}})
            cluster.kubectl(
                "patch", "-n", NAMESPACE, "runtime", runtime, "--type=merge", "-p", patch
            )
        workloads.gone(pod)
        until(lambda: len({host for _, host in ledger.executions()}) == 2)
    assert not failures(replies)
    ledger.check(replies)


def test_kubectl_scale_spreads_replicas_over_pods(cluster, workloads, caller, ledger):
    function = workloads.function(ledger.code(), pool=POOL)
    target = ["-n", NAMESPACE, f"function/{function['metadata']['name']}"]
    with caller.steadily(function) as replies:
        cluster.kubectl("scale", *target, "--replicas=2")
        workloads.updated(function)
        hosts = {run["status"]["assignedPod"] for run in workloads.runs_of(function)}
        assert len(hosts) == 2
        until(lambda: {host for _, host in ledger.executions()} == hosts)
        cluster.kubectl("scale", *target, "--replicas=1")
        until(lambda: len(workloads.runs_of(function)) == 1)
    assert not failures(replies)
    ledger.check(replies)
    workloads.delete(function)
    until(lambda: not workloads.runs_of(function))
