"""How soon a Function wakes and grows, and what thousands of them cost while they sleep."""

import math
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace

from tests.benchmarks.cluster.costs import cpu_seconds
from tests.benchmarks.cluster.starts import job_milliseconds
from tests.benchmarks.report import Row
from tests.benchmarks.rounds import milliseconds
from tests.cluster.harness.cluster import until
from tests.cluster.harness.release import NAMESPACE
from tests.support.waiting import eventually
from warmrun.store.kinds import POD
from warmrun_api.names import RUNTIME_LABEL
from warmrun_api.resources import FUNCTION, RUNTIME

TO_ZERO = {"minReplicas": 0, "maxReplicas": 8, "scaleDownDelay": "1s"}
WAKES = 5
CALL_SECONDS, STEP_REPLICAS, STEP_SECONDS = 0.05, 8, 6
SLEEP = f"import time\ndef handler(event):\n    time.sleep({CALL_SECONDS})\n"
SLEEPERS, IDLE_SECONDS = 2000, 10
MERGE = {"Content-Type": "application/merge-patch+json"}


def measure(bench):
    job = statistics.median(job_milliseconds(bench.workloads) for _ in range(3))
    yield Row("Wake on a warm Pod", "ms", _wake(bench), "a Job", job, at_most=1 / 25)
    yield Row("Wake from zero Pods", "ms", _wake_with_no_pod(bench), "a Job", job, at_most=3)
    yield Row("Step to 90% of eight replicas", "s", _step(bench), "the target", 3, at_most=1)
    yield from _among_sleepers(bench)


def _asleep(bench, function):
    until(lambda: not bench.workloads.runs_of(function), what="the Function has no Run")


def _wake(bench):
    # The connection and the caller's rights are then warm, as they are for any later call.
    function, taken = bench.workloads.function(scaling=TO_ZERO), []
    bench.caller.output(function)
    for _ in range(WAKES):
        _asleep(bench, function)
        taken.append(milliseconds(bench.caller.output, function))
    bench.workloads.delete(function)
    return statistics.median(taken)


def _wake_with_no_pod(bench):
    workloads = bench.workloads
    runtime = workloads.runtime()
    function = workloads.function(runtime=runtime, scaling=TO_ZERO)
    scaling = {"minReplicas": 0, "maxReplicas": 1, "scaleDownDelay": "1s"}
    workloads.cluster.patch(RUNTIME, NAMESPACE, runtime, {"spec": {"scaling": scaling}})
    until(lambda: not workloads.cluster.list(POD, NAMESPACE, f"{RUNTIME_LABEL}={runtime}"))
    taken = milliseconds(bench.caller.output, function)
    workloads.delete(function)
    workloads.cluster.delete(RUNTIME, NAMESPACE, runtime)
    return taken


def _step(bench):
    """The seconds after which half a second's throughput is first 90% of the ideal.

    The callers then leave one by one, so that replicas go while calls are in flight.
    """
    pool = {"minWorkers": 1, "maxWorkers": 1, "maxRequestsPerWorker": 0}
    function = bench.workloads.function(SLEEP, pool=pool, scaling=TO_ZERO)
    _asleep(bench, function)
    began, replies = time.perf_counter(), []

    def keep_calling(number):
        while time.perf_counter() - began < STEP_SECONDS + number % STEP_REPLICAS:
            bench.caller.output(function)  # A call that fails voids the benchmark.
            replies.append(time.perf_counter() - began)

    # With two callers for each replica, none stands idle while a reply travels.
    with ThreadPoolExecutor(2 * STEP_REPLICAS) as threads:
        list(threads.map(keep_calling, range(2 * STEP_REPLICAS)))
    _asleep(bench, function)
    bench.workloads.delete(function)
    window, replies = 0.5, sorted(replies)
    enough = round(0.9 * STEP_REPLICAS * window / CALL_SECONDS)
    spans = zip(replies, replies[enough:], strict=False)
    return next((last for first, last in spans if last - first <= window), math.inf)


def _among_sleepers(bench):
    rounds = replace(bench.rounds, seconds=2)
    with bench.deployed("plain") as echo:
        alone, floor_then = rounds.loads(echo, bench.floor, connections=1)
        with _sleepers(bench):
            before = cpu_seconds()
            time.sleep(IDLE_SECONDS)
            used = cpu_seconds() - before
            among, floor_now = rounds.loads(echo, bench.floor, connections=1)
    for program in ("controller", "gateway"):
        share = 100 * used[program] / IDLE_SECONDS
        yield Row(f"Idle {program}, {SLEEPERS:,} at zero", "%", share, "a core", 100, at_most=0.03)
    # The two cannot be interleaved, so the floor corrects for what else has changed in between.
    baseline = alone.p50 * floor_now.p50 / floor_then.p50
    yield Row(f"Warm p50, {SLEEPERS:,} at zero", "µs", among.p50, "alone", baseline, at_most=1.2)


@contextmanager
def _sleepers(bench):
    """Loading each one once would take minutes. So each is made stopped, is given the status of
    one that has loaded the same code, and is then let go."""
    workloads, cluster = bench.workloads, bench.workloads.cluster
    model = workloads.function(scaling=TO_ZERO)
    _asleep(bench, model)
    proof = {"status": {"readyRevision": model["status"]["readyRevision"]}}
    names = [f"sleeper-{number}" for number in range(SLEEPERS)]

    def make(name):
        metadata = {"name": name, "labels": {"benchmark": "sleeper"}}
        cluster.create(
            FUNCTION, NAMESPACE, {"metadata": metadata, "spec": model["spec"] | {"replicas": 0}}
        )
        cluster.http.patch(f"{path}/{name}/status", json=proof, headers=MERGE).raise_for_status()
        cluster.patch(FUNCTION, NAMESPACE, name, {"spec": {"replicas": 1}})

    def all_asleep():
        statuses = [
            f.get("status", {}) for f in cluster.list(FUNCTION, NAMESPACE, "benchmark=sleeper")
        ]
        return all(s.get("scaling", {}).get("wantedReplicas") == 0 for s in statuses)

    path = f"/apis/{FUNCTION.api_version}/namespaces/{NAMESPACE}/{FUNCTION.plural}"
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(make, names))
    eventually(all_asleep, timeout=300, interval=2)
    yield
    bench.caller.output(cluster.get(FUNCTION, NAMESPACE, names[-1]))  # They really can be woken.
    cluster.http.delete(
        path, params={"labelSelector": "benchmark=sleeper"}, timeout=300
    ).raise_for_status()
