"""Memory limits, preloading and batches in a Runtime Pod."""

from concurrent.futures import ThreadPoolExecutor

from tests.cluster.harness.release import NAMESPACE
from warmrun_api.resources import RUNTIME

WARM = {"minWorkers": 1, "maxWorkers": 1, "maxRequestsPerWorker": 0}
LEAKY = """
import os, time

def handler(event):
    kept = b"x" * (event << 20)
    time.sleep(event)
    return os.getpid()
"""
BATCHED = """
import os, time, warmrun

importer = os.getpid()

@warmrun.batched(max_size=8)
def handler(events):
    time.sleep(0.2)
    about = {"size": len(events), "forked": os.getppid() == importer}
    return [about | {"event": event, "cache": os.environ["XDG_CACHE_HOME"]} for event in events]
"""


def test_a_function_that_leaks_fails_only_its_own_calls(workloads, caller):
    neighbour = workloads.function(LEAKY, pool=WARM)
    leaky = workloads.function(LEAKY, pool=WARM, resources={"limits": {"memory": "64Mi"}})
    before = caller.output(neighbour, 0)
    problem = caller.call(leaky, 80).json()
    assert (problem["code"], problem["executed"]) == ("WorkerCrashed", "unknown")
    assert "ran out of memory" in problem["detail"]
    assert caller.output(leaky, 0) != caller.output(neighbour, 0) == before


def test_memory_requests_count_against_what_the_charts_runtime_offers(cluster, workloads):
    offered = cluster.get(RUNTIME, NAMESPACE, "python")["spec"]["capacity"]["resources"]
    assert offered["memory"] == "1792Mi"
    resources = {"requests": {"memory": "1Gi"}}
    holders = [workloads.run(resources=resources) for _ in workloads.pods_of("python")]
    waiting = workloads.start_run(resources=resources)
    workloads.when(waiting, lambda status: "enough `memory` free" in status.get("message", ""))
    workloads.delete(holders[0])
    workloads.ready(waiting)


def test_a_preloaded_function_takes_batches(workloads, caller):
    function = workloads.function(BATCHED, pool=WARM, preload=True, sharedCache=True)
    with ThreadPoolExecutor(12) as threads:
        outputs = list(threads.map(lambda n: caller.output(function, n), range(12)))
    assert [output["event"] for output in outputs] == list(range(12))
    assert 1 < max(output["size"] for output in outputs) <= 8
    assert outputs[0]["forked"] and f"/caches/{NAMESPACE}/" in outputs[0]["cache"]
