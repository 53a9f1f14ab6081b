"""Functions that scale, with two gateways and a controller that changes its leader."""

from tests.cluster.harness.caller import calling, failures
from tests.cluster.harness.cluster import place_of, until
from tests.cluster.harness.release import NAMESPACE
from warmrun.store.kinds import EVENT, POD
from warmrun_api import names

SLEEP = "import time\ndef handler(event):\n    time.sleep(0.2)\n"
TO_ZERO = {"minReplicas": 0, "maxReplicas": 4, "scaleDownDelay": "2s"}


def test_a_function_follows_the_demand_of_all_gateways_through_a_change_of_leader(
    cluster, release, workloads
):
    function = workloads.function(SLEEP, scaling=TO_ZERO, pool={"maxWorkers": 1})
    name = function["metadata"]["name"]

    def has(replicas):
        workloads.when(function, lambda status: status["readyReplicas"] == replicas)

    has(0)
    for condition in ("Ready", "Updated"):
        waiting = [f"--for=condition={condition}", "--timeout=0", f"function/{name}"]
        cluster.kubectl("wait", "-n", NAMESPACE, *waiting)

    first, second = release.pods("gateway")
    with (
        calling(release, pod=first) as one,
        calling(release, names.DEPLOYER_ROLE, pod=second) as other,
    ):
        # Neither gateway alone has the demand for four.
        with one.steadily(function, 2, 0) as ones, other.steadily(function, 2, 0) as others:
            has(4)
            runs = {run["metadata"]["uid"] for run in workloads.runs_of(function)}
            leader = release.leader()
            cluster.delete(POD, *place_of(leader))

            def reported():
                new = release.leader()
                seen = other.request("GET", f"/api/runtime/metrics?namespace={NAMESPACE}").json()
                demand = sum(each["demand"] for each in seen.get("functions", ()))
                return new and place_of(new) != place_of(leader) and demand > 3

            until(reported)
            assert {run["metadata"]["uid"] for run in workloads.runs_of(function)} == runs
        assert failures(ones) + failures(others) == []
        has(0)
        one.output(function)

    events = [e for e in cluster.list(EVENT, NAMESPACE) if e["involvedObject"]["name"] == name]
    assert {"NewRevision", "Idle", "ScaledUp"} <= {event["reason"] for event in events}
