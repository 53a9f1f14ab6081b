"""How soon new work is done on a warm Runtime, beside a Job whose image is already on the node."""

import json
import time
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from tests.benchmarks.report import Row
from tests.cluster.harness.cluster import has_condition, until
from tests.cluster.harness.plain_pods import restricted_pod
from tests.cluster.harness.release import NAMESPACE
from tests.support.waiting import eventually
from warmrun.store.kinds import POD
from warmrun_api.resources import RUN, Kind

JOB = Kind("Job", "batch/v1", "jobs")
COMMAND = "print('done')"


def measure(bench):
    workloads, cluster = bench.workloads, bench.workloads.cluster

    def task():
        spec = {"runtime": "python", "mode": {"task": {}}, "source": {"inline": COMMAND}}
        with stopwatch() as taken:
            made = workloads.create(RUN, spec=spec)
            _when(cluster, made, RUN, lambda run: run["status"]["phase"] == "Succeeded")
        return taken[0]

    def function():
        with stopwatch() as taken:
            run = _when(cluster, workloads.start_run(), RUN, has_condition)
            eventually(lambda: bench.caller.call(run, 1).status_code == 200, interval=0.001)
        workloads.delete(run)
        workloads.gone(run)
        return taken[0]

    job = partial(job_milliseconds, workloads)
    a_job, a_task, a_reply = replace(bench.rounds, seconds=1).samples(job, task, function)
    yield Row("Cluster task", "ms", a_task, "a Job", a_job, at_most=1 / 15)
    yield Row("Cluster Run to its first reply", "ms", a_reply, "a Job", a_job, at_most=1 / 20)


def job_milliseconds(workloads):
    cluster = workloads.cluster
    template = {"spec": restricted_pod(workloads.release.image, "-c", COMMAND)}
    with stopwatch() as taken:
        made = workloads.create(JOB, spec={"template": template})
        _when(cluster, made, JOB, lambda job: has_condition(job, "Complete"))
    name = made["metadata"]["name"]
    cluster.delete(JOB, NAMESPACE, name, propagationPolicy="Background")
    until(lambda: not cluster.list(POD, NAMESPACE, f"job-name={name}"))
    return taken[0]


def _when(cluster, document, kind, holds):
    """Watches, since polling would load the machine and blur the time."""
    meta = document["metadata"]
    path = f"/apis/{kind.api_version}/namespaces/{NAMESPACE}/{kind.plural}"
    query = {"watch": 1, "fieldSelector": f"metadata.name={meta['name']}"}
    with cluster.http.stream("GET", path, params=query) as watch:
        return next(
            found for line in watch.iter_lines() if holds(found := json.loads(line)["object"])
        )


@contextmanager
def stopwatch():
    taken, began = [], time.perf_counter()
    yield taken
    taken.append(1000 * (time.perf_counter() - began))
