"""Spawned calls on real Pods, with their records in a real PostgreSQL."""

from tests.cluster.harness.caller import calling
from tests.cluster.harness.cluster import place_of, until
from tests.cluster.harness.database import with_database
from tests.cluster.harness.release import HOME, NAMESPACE
from tests.cluster.harness.workloads import inline
from warmrun.store.kinds import POD
from warmrun_api import names

# Its input is a number, which the ledger records, and also the seconds that it takes.
SLOW = """
recording_handler = handler

def handler(event):
    version = recording_handler(event)
    time.sleep(event)
    return version
"""


def path_of(function):
    return f"/v1/namespaces/{NAMESPACE}/functions/{function['metadata']['name']}"


def test_with_no_database_a_spawn_is_refused_and_says_what_to_set(workloads, caller):
    problem = caller.request("POST", f"{path_of(workloads.function())}:spawn").json()
    assert (problem["code"], problem["executed"]) == ("Unsupported", "no")
    assert "calls.database.secret" in problem["detail"]


def test_a_long_call_outlives_a_redeploy_and_every_gateway_and_dispatcher(
    cluster, release, workloads, ledger
):
    function = workloads.function(ledger.code(1) + SLOW)
    path = path_of(function)

    def spawn(caller, seconds):
        reply = caller.request("POST", f"{path}:spawn", json=seconds)
        assert reply.status_code == 202, reply.text
        return f"{path}/calls/{reply.json()['id']}"

    with with_database(release):
        until(lambda: len(cluster.list(POD, HOME, f"{names.COMPONENT_LABEL}=gateway")) == 2)
        with calling(release) as caller:
            long_call = spawn(caller, 60)
        until(ledger.executions)

        [old_run] = workloads.runs_of(function)
        workloads.edit(function, source=inline(ledger.code(2) + SLOW))
        with calling(release) as caller:
            until(lambda: caller.output(function, 0) == 2)
            assert caller.request("GET", long_call).json()["phase"] == "Running"
        for pod in release.pods("gateway") + release.pods("dispatcher"):
            cluster.signal(pod, pod["spec"]["containers"][0]["name"], "KILL")
            cluster.delete(POD, *place_of(pod), gracePeriodSeconds=0)
        until(lambda: len(release.pods("gateway")) == len(release.pods("dispatcher")) == 2)

        with calling(release) as caller, calling(release, names.DEPLOYER_ROLE) as deployer:
            record = caller.request("GET", f"{long_call}?wait=100").json()
            assert (record["phase"], record["attempts"], record["output"]) == ("Succeeded", 1, 1)
            assert [number for number, _ in ledger.executions()].count(60) == 1
            workloads.gone(old_run)

            deployers_call = spawn(deployer, 1)
            assert deployer.request("GET", f"{deployers_call}?wait=60").json()["output"] == 2
            assert caller.request("GET", deployers_call).status_code == 404
            assert (
                deployer.request("GET", long_call).json()["submitter"].endswith(":warmrun-caller")
            )
