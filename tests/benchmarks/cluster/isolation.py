"""How soon an isolated sandbox answers when a single-use Pod is warm, beside a Job."""

from dataclasses import replace
from functools import partial

from tests.benchmarks.cluster.starts import job_milliseconds
from tests.benchmarks.report import Row
from tests.benchmarks.sandboxes import first_result
from tests.cluster.harness.cluster import has_condition, until
from tests.cluster.harness.release import NAMESPACE
from warmrun import Client
from warmrun.store.kinds import POD
from warmrun_api import names
from warmrun_api.resources import RUNTIME


def measure(bench):
    cluster = bench.workloads.cluster
    runtime = bench.workloads.runtime(isolation={"warmPods": 1})

    def settled():
        """The last one's Pod is gone, and the next is warm. Neither then slows the Job."""
        labels = f"{names.RUNTIME_LABEL}={runtime},{names.SINGLE_USE_LABEL}"
        pods = cluster.list(POD, NAMESPACE, labels)
        used = any(names.USED_BY_LABEL in pod["metadata"]["labels"] for pod in pods)
        return pods and not used and all(map(has_condition, pods))

    def isolated():
        taken = first_result(client, runtime=runtime, isolated=True)
        until(settled)
        return taken

    with Client(context=cluster.context, namespace=NAMESPACE) as client:
        until(settled)
        job = partial(job_milliseconds, bench.workloads)
        a_job, ours = replace(bench.rounds, seconds=1).samples(job, isolated)
    cluster.delete(RUNTIME, NAMESPACE, runtime)
    title = "Cluster isolated sandbox, from create to its first result"
    yield Row(title, "ms", ours, "a Job", a_job, at_most=1 / 15)
