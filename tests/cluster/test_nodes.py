"""Where Pods and replicas go, and what a drain does to the servers that carry calls."""

import itertools
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from tests.cluster.harness.caller import calling, failures
from tests.cluster.harness.cluster import until
from tests.cluster.harness.database import with_database
from tests.cluster.harness.nodes import FIRST, SECOND, drained, need_two_nodes, nodes_of
from tests.cluster.harness.release import HOME, NAMESPACE
from warmrun.store.kinds import POD
from warmrun_api import names

CARRIERS = f"{names.COMPONENT_LABEL} in (gateway, dispatcher)"


@pytest.fixture(autouse=True)
def two_nodes(cluster):
    need_two_nodes(cluster)


@contextmanager
def spawning_steadily(caller, function):
    """As `Caller.steadily`, with negative numbers."""
    path = f"/v1/namespaces/{NAMESPACE}/functions/{function['metadata']['name']}:spawn"
    replies, stop = {}, threading.Event()

    def keep_spawning():
        for number in itertools.takewhile(lambda _: not stop.wait(0.05), range(-1, -5000, -1)):
            replies[number] = caller.request("POST", path, json=number)

    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(keep_spawning)
        try:
            yield replies
        finally:
            stop.set()
        running.result()


def test_a_runtime_s_pods_and_a_function_s_replicas_spread_over_the_nodes(workloads):
    runtime = workloads.runtime(replicas=3, capacity={"resources": {names.RUNS_RESOURCE: 10}})
    assert set(nodes_of(workloads.pods_of(runtime))) == {FIRST, SECOND}
    for function in [workloads.function(runtime=runtime, replicas=2) for _ in range(3)]:
        assert nodes_of(map(workloads.owner_of, workloads.runs_of(function))) == [FIRST, SECOND]


def test_draining_a_gateway_and_a_dispatcher_loses_no_call(cluster, release, workloads, ledger):
    function = workloads.function(ledger.code(), pool={"minWorkers": 1, "maxWorkers": 4})
    with with_database(release), calling(release) as caller:
        until(lambda: len(cluster.list(POD, HOME, CARRIERS)) == 4)
        for component in ("gateway", "dispatcher"):
            assert nodes_of(release.pods(component)) == [FIRST, SECOND]
        with (
            caller.steadily(function, callers=8) as called,
            spawning_steadily(caller, function) as spawned,
        ):
            until(lambda: called and spawned)
            with drained(cluster, SECOND, f"--pod-selector={CARRIERS}"):
                release.wait()
                assert nodes_of(cluster.list(POD, HOME, CARRIERS)) == [FIRST] * 4
        assert failures(called) == []
        assert {reply.status_code for reply in spawned.values()} == {202}
        until(lambda: len(ledger.executions()) >= len(called) + len(spawned))
        assert sorted(number for number, _ in ledger.executions()) == sorted(called | spawned)
