"""Isolated sandboxes, each in a single-use Pod."""

import os
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.cluster.harness.cluster import run, until
from tests.cluster.harness.nodes import FIRST, need_two_nodes
from tests.cluster.harness.release import NAMESPACE
from tests.support.packages import build_wheel
from warmrun import Client, Sandbox
from warmrun.sdk.errors import RunEnded
from warmrun.store.kinds import NETWORK_POLICY, POD
from warmrun_api import names
from warmrun_api.errors import Unsupported
from warmrun_api.resources import RUN, RUNTIME

pytestmark = pytest.mark.filterwarnings("ignore::warmrun.sdk.sandbox.IsolationWarning")

PLACES = "/tmp /dev/shm /workspace /shared"
LEAVE = f"for place in {PLACES}; do touch $place/left; done"
FIND = f"for place in {PLACES}; do test -e $place/left && echo $place; done"
CONNECT = "import socket; socket.create_connection({!r}, timeout=1).close()"


@pytest.fixture
def create(cluster, release):
    with Client(context=cluster.context, namespace=NAMESPACE) as client:
        yield partial(Sandbox.create, client=client, timeout=90)


@pytest.fixture
def index(cluster, tmp_path):
    """A package index of the test's own, which is also the listener that sandboxes try."""
    need_two_nodes(cluster)
    build_wheel(tmp_path / "greeting", 1)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer((cluster.address[0], 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield server.server_address
        server.shutdown()


def unused_pods(cluster, runtime):
    labels = f"{names.RUNTIME_LABEL}={runtime},{names.SINGLE_USE_LABEL},!{names.USED_BY_LABEL}"
    return cluster.ready_pods(NAMESPACE, labels)


def pod_of(cluster, sandbox):
    status = cluster.get(RUN, NAMESPACE, sandbox.name)["status"]
    return cluster.get(POD, NAMESPACE, status["assignedPod"])


@contextmanager
def enforced(cluster, policy):
    """Does with nftables, on this node, what a network plugin would do with the policy."""
    [(label, value)] = policy["spec"]["podSelector"]["matchLabels"].items()
    [pod] = cluster.list(POD, NAMESPACE, f"{label}={value}")
    allowed = [
        f"ip daddr {peer['ipBlock']['cidr']} tcp dport {port['port']} accept;"
        for rule in policy["spec"]["egress"]
        for peer in rule["to"]
        for port in rule["ports"]
    ]
    assert policy["spec"]["policyTypes"] == ["Egress"]
    rules = f"ip saddr != {pod['status']['podIP']} accept; ct state established accept;"
    chain = f"type filter hook prerouting priority filter; {rules} {' '.join(allowed)} drop;"
    run("nft", f"table ip offline {{ chain egress {{ {chain} }}; }}")
    try:
        yield
    finally:
        run("nft", "delete table ip offline")


def test_nothing_that_one_leaves_is_there_for_the_next(cluster, workloads, create):
    runtime = workloads.runtime(
        container={"volumeMounts": [{"name": "shared", "mountPath": "/shared"}]},
        pod={"volumes": [{"name": "shared", "emptyDir": {}}]},
        hostCapabilities=["invoke"],
        isolation={"warmPods": 1},
    )
    [warm] = until(lambda: unused_pods(cluster, runtime))
    relay = f"ls {names.RELAY_FOLDER}"
    with create(runtime=runtime) as control:
        assert control.run(LEAVE).ok and control.run(relay).ok
    with create(runtime=runtime) as control:
        assert control.run(FIND).stdout.split() == PLACES.split()

    with create(runtime=runtime, isolated=True) as first:
        assert pod_of(cluster, first)["metadata"]["uid"] == warm["metadata"]["uid"]
        assert first.run(FIND).stdout == "" and not first.run(relay).ok
        assert first.run(LEAVE).ok
        [successor] = until(lambda: unused_pods(cluster, runtime))
    with create(runtime=runtime, isolated=True) as second:
        assert pod_of(cluster, second)["metadata"]["uid"] == successor["metadata"]["uid"]
        assert second.run(FIND).stdout == ""
    until(lambda: not cluster.get(POD, NAMESPACE, warm["metadata"]["name"]))


def test_no_network_is_refused_until_the_policy_is_enforced(cluster, workloads, create, index):
    runtime = workloads.runtime(pod={"nodeSelector": {"kubernetes.io/hostname": FIRST}})
    env = {"UV_DEFAULT_INDEX": "http://{}:{}".format(*index)}
    create = partial(create, runtime=runtime, isolated=True)

    def policy_of(name):
        uid = (cluster.get(RUN, NAMESPACE, name) or {}).get("status", {}).get("assignedPodUID")
        return uid and cluster.get(NETWORK_POLICY, NAMESPACE, f"offline-{uid}")

    with ThreadPoolExecutor() as threads:
        name = f"offline-{os.urandom(3).hex()}"
        refused = threads.submit(create, network=False)
        control = threads.submit(create)
        offline = threads.submit(create, name, network=False, requirements=["greeting"], env=env)
        policy = until(lambda: policy_of(name) or (offline.done() and offline.result()))
        with enforced(cluster, policy), offline.result() as box, control.result() as online:
            assert online.run_code(CONNECT.format(index)).ok
            assert "TimeoutError" in box.run_code(CONNECT.format(index)).error
            assert box.run_code("import greeting; greeting.VERSION").value == "1"
        with pytest.raises(RunEnded, match="does not enforce the Pod's NetworkPolicy"):
            refused.result()
    until(lambda: not cluster.get(NETWORK_POLICY, NAMESPACE, policy["metadata"]["name"]))


def test_a_runtime_that_cannot_isolate_says_so(workloads, create):
    repository = workloads.release.values["image"]["repository"]
    runtime = workloads.runtime(container={"image": f"{repository}:5afa502"})
    with pytest.raises(Unsupported, match="the feature `isolation`"):
        create(runtime=runtime, isolated=True)
    workloads.cluster.patch(RUNTIME, NAMESPACE, runtime, {"spec": {"isolation": {"maxPods": 0}}})
    with pytest.raises(Unsupported, match="maxPods"):
        create(runtime=runtime, isolated=True)
