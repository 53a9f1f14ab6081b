"""A Runtime's Pods follow its Runs, or whoever sets its `replicas`."""

import json

from tests.cluster.harness.caller import failures
from tests.cluster.harness.cluster import has_condition, place_of, until
from tests.cluster.harness.guide import follow
from tests.cluster.harness.release import NAMESPACE
from tests.cluster.harness.workloads import inline, reason
from warmrun.store.kinds import EVENT
from warmrun_api.resources import RUNTIME

ONE_RUN = {"resources": {"runs": 1}}


def at_size(workloads, runtime, pods):
    def settled(status):
        return status["replicas"] == pods and has_condition({"status": status}, "Scaled")

    return workloads.when(runtime, settled)


def test_from_zero_to_its_maximum_and_back(cluster, workloads, caller):
    scaling = {"minReplicas": 0, "maxReplicas": 2, "headroom": 0, "scaleDownDelay": "2s"}
    name = workloads.runtime(capacity=ONE_RUN, scaling=scaling)
    runtime = cluster.get(RUNTIME, NAMESPACE, name)
    assert (reason(runtime), workloads.pods_of(name)) == ("ScaledToZero", [])

    function = workloads.function(runtime=name, scaling={"minReplicas": 0, "scaleDownDelay": "2s"})
    at_size(workloads, runtime, 0)
    assert caller.output(function, "wakes it") == "wakes it"

    workloads.edit(function, scaling=None, replicas=3)
    full = workloads.when(runtime, lambda s: "AtMaximum" in str(s) and s["used"]["runs"] == 2)
    assert (full["status"]["readyReplicas"], full["status"]["free"]["runs"]) == (2, 0)
    workloads.delete(function)
    after = at_size(workloads, runtime, 0)

    assert after["metadata"]["generation"] == runtime["metadata"]["generation"]
    events = (e for e in cluster.list(EVENT, NAMESPACE) if e["involvedObject"]["name"] == name)
    assert {"RunsWaiting", "AtMaximum", "CapacityUnused"} <= {e["reason"] for e in events}


def test_kubectl_scale_empties_the_pod_that_can_go(cluster, workloads, caller):
    name = workloads.runtime(replicas=2, capacity={"resources": {"runs": 4}})
    runtime, target = cluster.get(RUNTIME, NAMESPACE, name), ("-n", NAMESPACE, f"runtime/{name}")
    pinned = workloads.owner_of(workloads.run(runtime=name))
    function = workloads.function(runtime=name)
    assert place_of(workloads.owner_of(workloads.runs_of(function)[0])) != place_of(pinned)
    scale = json.loads(cluster.kubectl("get", *target, "--subresource=scale", "-o", "json"))
    assert scale["status"]["replicas"] == 2
    assert len(cluster.ready_pods(NAMESPACE, scale["status"]["selector"])) == 2

    with caller.steadily(function, callers=2) as replies:
        cluster.kubectl("scale", *target, "--replicas=1")
        at_size(workloads, runtime, 1)
    assert not failures(replies)
    assert [place_of(pod) for pod in workloads.pods_of(name)] == [place_of(pinned)]

    cluster.kubectl("scale", *target, "--replicas=0")
    kept = workloads.when(runtime, lambda status: "a task, a sandbox" in str(status))
    assert reason(kept, "Scaled") == "ScalingStopped"
    assert caller.output(function, 1) == 1


def test_an_hpa_drives_it_until_it_is_given_scaling(cluster, workloads):
    name = workloads.runtime()
    runtime = cluster.get(RUNTIME, NAMESPACE, name)
    follow("kubectl autoscale", name)
    try:
        assert at_size(workloads, runtime, 2)["spec"]["replicas"] == 2
    finally:
        cluster.kubectl("delete", "-n", NAMESPACE, f"hpa/{name}")
    assert "FREE" in follow("minReplicas", name)
    scaled = workloads.when(runtime, lambda status: "`scaling` decides" in str(status))
    assert scaled["spec"]["replicas"] == 2


def test_a_full_runtime_takes_an_update(cluster, workloads, caller):
    """In place if it lacks only `runs`, and on one more Pod if it lacks memory."""
    name = workloads.runtime(capacity={"resources": {"runs": 1, "memory": "1Gi"}})
    function, [pod] = workloads.function(runtime=name), workloads.pods_of(name)

    def update(version, **spec):
        workloads.edit(function, source=inline(f"def handler(event): return {version}"), **spec)
        workloads.updated(function)
        assert caller.output(function) == version
        [run] = until(lambda: len(runs := workloads.runs_of(function)) == 1 and runs)
        return run["status"]["assignedPod"]

    with caller.steadily(function, callers=2) as replies:
        assert update(2, resources={"requests": {"memory": "768Mi"}}) == pod["metadata"]["name"]
        assert update(3) != pod["metadata"]["name"]
        at_size(workloads, cluster.get(RUNTIME, NAMESPACE, name), 1)
    assert not failures(replies)
