"""A Runtime Server restarts, and its functions load again."""

from tests.cluster.harness.cluster import until
from tests.cluster.harness.workloads import reason

# The second import fails, and every other works.
FAILS_ONCE = """
with open("imports", "a+") as imports:
    imports.write("x")
    count = imports.tell()
assert count != 2, "the database is not up yet"

def handler(event):
    return count
"""


def test_an_import_that_fails_once_costs_neither_the_folder_nor_an_attempt(
    cluster, workloads, caller
):
    runtime = workloads.runtime(container={"resources": {"limits": {"cpu": "1"}}})
    run = workloads.run(FAILS_ONCE, runtime=runtime)
    assert caller.output(run, None) == 1

    cluster.signal(workloads.owner_of(run), "runtime", "KILL")
    failing = workloads.when(run, lambda status: "not up yet" in status["message"])
    assert (failing["status"]["phase"], reason(failing)) == ("Running", "RuntimeExecute")

    # The Pod takes calls again only after its next readiness probe.
    until(lambda: caller.call(run).json().get("code") != "OwnerUnreachable")
    assert caller.output(run, None) == 3
    status = workloads.ready(run)["status"]
    assert (status["attempt"], status["endpoint"]) == (1, run["status"]["endpoint"])
