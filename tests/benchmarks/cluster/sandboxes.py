"""How soon a sandbox answers on a warm Runtime, beside a Job whose image is already on the node."""

from dataclasses import replace
from functools import partial

from tests.benchmarks.cluster.starts import job_milliseconds
from tests.benchmarks.report import Row
from tests.benchmarks.sandboxes import first_result
from tests.cluster.harness.release import NAMESPACE
from warmrun import Client


def measure(bench):
    with Client(context=bench.workloads.cluster.context, namespace=NAMESPACE) as client:
        job, sandbox = partial(job_milliseconds, bench.workloads), partial(first_result, client)
        sandbox()  # opens the connections
        a_job, ours = replace(bench.rounds, seconds=1).samples(job, sandbox)
    yield Row("Cluster sandbox to its first result", "ms", ours, "a Job", a_job, at_most=1 / 15)
