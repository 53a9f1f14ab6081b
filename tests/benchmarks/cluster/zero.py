"""What thousands of Functions cost while they are at zero.

It comes last, and leaves them to go with the cluster: deleting them would double its time.
"""

import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from tests.benchmarks.cluster.costs import cpu_seconds
from tests.benchmarks.cluster.scaling import TO_ZERO
from tests.benchmarks.report import Row
from tests.cluster.harness.release import NAMESPACE
from tests.support.waiting import eventually
from warmrun_api.resources import FUNCTION

COUNT, IDLE_SECONDS = 2000, 10
PATH = f"/apis/{FUNCTION.api_version}/namespaces/{NAMESPACE}/{FUNCTION.plural}"
MERGE = {"Content-Type": "application/merge-patch+json"}


def measure(bench):
    rounds = replace(bench.rounds, seconds=2)
    with bench.deployed("plain") as echo:
        [alone] = rounds.loads(echo, connections=1)
        one_of_them = _add_functions_at_zero(bench)
        before = cpu_seconds()
        time.sleep(IDLE_SECONDS)
        used = cpu_seconds() - before
        [among] = rounds.loads(echo, connections=1)
    bench.caller.output(one_of_them)  # They really can be woken.
    for program in ("controller", "gateway"):
        share = 100 * used[program] / IDLE_SECONDS
        yield Row(f"Idle {program}, {COUNT:,} at zero", "%", share, "a core", 100, at_most=0.03)
    yield Row(f"Warm p50, {COUNT:,} at zero", "µs", among.p50, "alone", alone.p50, at_most=1.2)


def _add_functions_at_zero(bench):
    """Loading each one would take minutes. So while the controller is away, each is given the
    ready revision of a Function that has loaded the same code.
    """
    workloads, cluster = bench.workloads, bench.workloads.cluster
    model = workloads.function(scaling=TO_ZERO)
    proof = {"status": {"readyRevision": model["status"]["readyRevision"]}}
    names = [f"idle-{number}" for number in range(COUNT)]

    def make(name):
        metadata = {"name": name, "labels": {"benchmark": "zero"}}
        cluster.create(FUNCTION, NAMESPACE, {"metadata": metadata, "spec": model["spec"]})
        cluster.http.patch(f"{PATH}/{name}/status", json=proof, headers=MERGE).raise_for_status()

    def at_zero(functions):
        return all(f["status"].get("scaling", {}).get("wantedReplicas") == 0 for f in functions)

    with workloads.release.controller_down(), ThreadPoolExecutor(4) as threads:
        list(threads.map(make, names))
    # The controller goes by name. Listing them all again and again would slow it down.
    eventually(lambda: at_zero([cluster.get(FUNCTION, NAMESPACE, max(names))]), 300, interval=1)
    eventually(lambda: at_zero(cluster.list(FUNCTION, NAMESPACE, "benchmark=zero")), interval=2)
    return cluster.get(FUNCTION, NAMESPACE, names[-1])
