"""How soon a Function wakes, and how soon it grows."""

import math
import statistics
import time
from concurrent.futures import ThreadPoolExecutor

from tests.benchmarks.cluster.starts import job_milliseconds
from tests.benchmarks.report import Row
from tests.benchmarks.rounds import milliseconds
from tests.cluster.harness.cluster import until
from tests.cluster.harness.release import NAMESPACE
from warmrun.store.kinds import POD
from warmrun_api.names import RUNTIME_LABEL
from warmrun_api.resources import RUNTIME

TO_ZERO = {"minReplicas": 0, "maxReplicas": 16, "scaleDownDelay": "1s"}
WAKES = 5
CALL_SECONDS, STEP_REPLICAS, STEP_SECONDS = 0.05, 8, 6
SLEEP = f"import time\ndef handler(event):\n    time.sleep({CALL_SECONDS})\n"


def measure(bench):
    job = statistics.median(job_milliseconds(bench.workloads) for _ in range(3))
    yield Row("Wake on a warm Pod", "ms", _wake(bench), "a Job", job, at_most=1 / 25)
    yield Row("Wake from zero Pods", "ms", _wake_with_no_pod(bench), "a Job", job, at_most=3)
    yield Row("Step to 90% of eight replicas", "s", _step(bench), "the target", 3, at_most=1)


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
        while time.perf_counter() - began < STEP_SECONDS + number:
            bench.caller.output(function)  # A call that fails voids the benchmark.
            replies.append(time.perf_counter() - began)

    with ThreadPoolExecutor(STEP_REPLICAS) as threads:
        list(threads.map(keep_calling, range(STEP_REPLICAS)))
    _asleep(bench, function)
    bench.workloads.delete(function)
    window, replies = 0.5, sorted(replies)
    enough = round(0.9 * STEP_REPLICAS * window / CALL_SECONDS)
    spans = zip(replies, replies[enough:], strict=False)
    return next((last for first, last in spans if last - first <= window), math.inf)
