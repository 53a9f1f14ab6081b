"""What thousands of Functions cost while they are at zero."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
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
        alone, floor_then = rounds.loads(echo, bench.floor, connections=1)
        with _functions_at_zero(bench):
            before = cpu_seconds()
            time.sleep(IDLE_SECONDS)
            used = cpu_seconds() - before
            among, floor_now = rounds.loads(echo, bench.floor, connections=1)
    for program in ("controller", "gateway"):
        share = 100 * used[program] / IDLE_SECONDS
        yield Row(f"Idle {program}, {COUNT:,} at zero", "%", share, "a core", 100, at_most=0.03)
    # The two cannot be interleaved, so the floor corrects for what else has changed in between.
    baseline = alone.p50 * floor_now.p50 / floor_then.p50
    yield Row(f"Warm p50, {COUNT:,} at zero", "µs", among.p50, "alone", baseline, at_most=1.2)


@contextmanager
def _functions_at_zero(bench):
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
    yield
    bench.caller.output(cluster.get(FUNCTION, NAMESPACE, names[-1]))  # They really can be woken.
    ours = {"labelSelector": "benchmark=zero"}
    cluster.http.delete(PATH, params=ours, timeout=300).raise_for_status()
