"""Pods are replaced under steady calls, and each old Run serves until its successor is Ready."""

import functools
import http.server
import os
import threading
from contextlib import contextmanager

import pytest

from tests.cluster.harness.caller import calling, failures
from tests.cluster.harness.cluster import has_condition, place_of, until
from tests.cluster.harness.database import with_database
from tests.cluster.harness.guide import follow
from tests.cluster.harness.nodes import SECOND, drained, need_two_nodes
from tests.cluster.harness.release import NAMESPACE, SMALL
from tests.cluster.harness.workloads import reason
from tests.support.packages import build_wheel
from warmrun.store.kinds import EVENT, POD
from warmrun_api import names
from warmrun_api.resources import RUNTIME

# `make bench-rolls` sets a longer one, and shows how long calls took.
IMPORT_SECONDS = float(os.environ.get("IMPORT_SECONDS", "6"))
SLOW_IMPORT = f"""
import socket, time
time.sleep({IMPORT_SECONDS})
LOADED = time.monotonic()

def handler(event):
    return {{"pod": socket.gethostname(), "age": time.monotonic() - LOADED}}
"""
POOL = {"minWorkers": 1, "maxWorkers": 1, "maxRequestsPerWorker": 0, "readyTimeout": "2m"}
ROOMY = {"resources": {"runs": 4}}


def slow_functions(workloads, runtime):
    """One with one replica and one with two, which load at the same time."""
    made = [
        workloads.start_function(SLOW_IMPORT, runtime=runtime, pool=POOL, replicas=replicas)
        for replicas in (1, 2)
    ]
    return [workloads.updated(function) for function in made]


@contextmanager
def never_dark(caller, functions):
    """No call may fail in the block, or wait for an import."""
    one, two = (caller.steadily(function, callers=2) for function in functions)
    with one as first, two as second:
        until(lambda: first and second)
        yield
    for replies in (first, second):
        assert not failures(replies)
        seconds = sorted(reply.elapsed.total_seconds() for reply in replies.values())
        print(f"{len(seconds)} calls: median {seconds[len(seconds) // 2]}, longest {seconds[-1]}")
        assert max(map(seconds_before_load, replies.values())) < IMPORT_SECONDS / 2
        assert len({reply.json()["output"]["pod"] for reply in replies.values()}) > 1


def seconds_before_load(reply):
    """How long before its handler had loaded the call was sent. Usually it is negative."""
    return reply.elapsed.total_seconds() - reply.json()["output"]["age"]


def all_gone(workloads, pods):
    until(lambda: not any(map(workloads.current, pods)), timeout=300, what="the old Pods are gone")


def events_of(cluster, document):
    uid = document["metadata"]["uid"]
    events = (e for e in cluster.list(EVENT, NAMESPACE) if e["involvedObject"].get("uid") == uid)
    return {event["reason"]: event["message"] for event in events}


def test_a_roll(cluster, release, workloads, caller):
    runtime = workloads.runtime(replicas=2, capacity=ROOMY)
    functions, old = slow_functions(workloads, runtime), workloads.pods_of(runtime)
    deployment = ("-n", NAMESPACE, f"deployment/{names.RUNTIME_PREFIX}{runtime}")
    with never_dark(caller, functions):
        assert "Outdated" in follow("rollout restart", runtime)
        all_gone(workloads, old)
        release.wait_for_runtime(NAMESPACE, runtime)

    assert len({run["status"]["assignedPod"] for run in workloads.runs_of(functions[1])}) == 2
    told = events_of(cluster, cluster.get(RUNTIME, NAMESPACE, runtime))
    assert {"Rolling", "Emptying", "RolledOut"} <= told.keys()
    assert "is Ready" in cluster.kubectl("logs", *deployment, "-c", "runtimed")


def test_an_upgrade(cluster, release, workloads, caller):
    functions, old = slow_functions(workloads, "python"), workloads.pods_of("python")
    gateways, before = release.pods("gateway"), release.values
    # As a new image does, this reaches every one of our containers.
    release.values = before | {"env": [{"name": "UPGRADED", "value": "yes"}]}
    try:
        with never_dark(caller, functions):
            release.install()
            all_gone(workloads, old + gateways)
            release.wait()
    finally:
        release.values = before


def test_a_drain(cluster, release, workloads, caller):
    need_two_nodes(cluster)
    on_second = {"key": "kubernetes.io/hostname", "operator": "In", "values": [SECOND]}
    preferred = [{"weight": 100, "preference": {"matchExpressions": [on_second]}}]
    affinity = {"nodeAffinity": {"preferredDuringSchedulingIgnoredDuringExecution": preferred}}
    pod = {"affinity": affinity, "topologySpreadConstraints": []}
    runtime = workloads.runtime(pod=pod, replicas=2, capacity=ROOMY)
    functions, old = slow_functions(workloads, runtime), workloads.pods_of(runtime)
    assert {each["spec"]["nodeName"] for each in old} == {SECOND}
    with never_dark(caller, functions), drained(cluster):
        all_gone(workloads, old)
    assert not any("GraceExpired" in events_of(cluster, function) for function in functions)


def test_an_event_says_that_the_grace_ran_out(cluster, workloads, caller):
    runtime = workloads.runtime()
    function = workloads.function(SLOW_IMPORT, runtime=runtime, pool=POOL)
    [pod] = workloads.pods_of(runtime)
    cluster.delete(POD, *place_of(pod), gracePeriodSeconds=4)
    message = until(lambda: events_of(cluster, function).get("GraceExpired"), timeout=30)
    assert pod["metadata"]["name"] in message
    assert "before a successor of its Run was Ready" in message


class Index:
    """A package index, which can be down."""

    def __init__(self, folder, host):
        index, self.up = self, True

        class Handler(http.server.SimpleHTTPRequestHandler):
            def send_head(self):
                return super().send_head() if index.up else self.send_error(503)

            def log_message(self, *_):
                pass

        build_wheel(folder / "greeting", 1)
        handler = functools.partial(Handler, directory=folder)
        self.server = http.server.ThreadingHTTPServer((host, 0), handler)
        self.url = f"http://{host}:{self.server.server_port}"


@pytest.fixture
def index(cluster, tmp_path):
    if not os.environ.get("ON_CLUSTER_NETWORK"):
        pytest.skip("the Pods of this cluster cannot reach an index on this machine")
    index = Index(tmp_path, cluster.address[0])
    with index.server:
        threading.Thread(target=index.server.serve_forever, daemon=True).start()
        yield index
        index.server.shutdown()


NEEDS_A_PACKAGE = """\
# /// script
# dependencies = ["greeting"]
# ///
import greeting, socket

def handler(event):
    return socket.gethostname()
"""


def test_a_roll_stops_while_the_index_is_down(cluster, release, workloads, caller, index):
    env = [
        {"name": "UV_DEFAULT_INDEX", "value": index.url},
        {"name": "UV_HTTP_RETRIES", "value": "0"},
    ]
    name = workloads.runtime({"env": env}, replicas=2)
    function = workloads.function(NEEDS_A_PACKAGE, runtime=name, replicas=2)
    runtime, old = cluster.get(RUNTIME, NAMESPACE, name), workloads.pods_of(name)
    with caller.steadily(function, callers=2) as replies:
        index.up = False
        workloads.edit(runtime, capacity=ROOMY)
        stopped = workloads.when(runtime, lambda status: "RollStopped" in str(status))
        assert reason(stopped, "Updated") == "RollStopped"
        told = until(lambda: events_of(cluster, runtime).get("RollStopped"))
        assert f"Function {function['metadata']['name']} cannot load" in str(stopped["status"])
        assert "503" in told
        assert (stopped["status"]["replicas"], stopped["status"]["updatedReplicas"]) == (3, 1)
        assert has_condition(stopped) and has_condition(stopped, "Stalled")
        assert has_condition(workloads.current(function), "Updated")
        assert not any("deletionTimestamp" in workloads.current(pod)["metadata"] for pod in old)
        index.up = True
        all_gone(workloads, old)
        release.wait_for_runtime(NAMESPACE, name)
    assert not failures(replies)
    ended = workloads.current(runtime)
    assert not (has_condition(ended, "Stalled") or has_condition(ended, "Reconciling"))


def test_a_roll_onto_fewer_and_larger_pods(cluster, release, workloads, caller):
    name = workloads.runtime(replicas=3, capacity={"resources": {"runs": 1}})
    function = workloads.function(runtime=name, replicas=3)
    with caller.steadily(function, callers=2) as replies:
        workloads.edit(cluster.get(RUNTIME, NAMESPACE, name), replicas=1, capacity=ROOMY)
        release.wait_for_runtime(NAMESPACE, name)
    assert not failures(replies)
    assert len({run["status"]["assignedPod"] for run in workloads.runs_of(function)}) == 1


def test_a_template_that_cannot_start_stops_the_roll_and_can_be_taken_back(
    cluster, release, workloads, caller
):
    name = workloads.runtime()
    function = workloads.function(runtime=name)
    runtime, [old] = cluster.get(RUNTIME, NAMESPACE, name), workloads.pods_of(name)
    server = {"name": "runtime", "image": "absent", "imagePullPolicy": "Never", "resources": SMALL}
    workloads.edit(runtime, template={"spec": {"containers": [server]}})
    stopped = workloads.when(runtime, lambda status: "ErrImageNeverPull" in str(status))
    assert reason(stopped, "Updated") == "RollStopped"
    assert workloads.run(runtime=name)["status"]["assignedPod"] == old["metadata"]["name"]

    workloads.edit(runtime, template=runtime["spec"]["template"])
    release.wait_for_runtime(NAMESPACE, name)
    assert [place_of(pod) for pod in workloads.pods_of(name)] == [place_of(old)]
    assert caller.output(function, 1) == 1


WAITS_FOR_A_FILE = """
import os, socket, time

def handler(event):
    while event and not os.path.exists("/tmp/finish"):
        time.sleep(0.1)
    return socket.gethostname()
"""


def test_a_spawned_call_outlasts_a_roll_and_the_pod_s_grace(cluster, release, workloads):
    """The Pod is not even deleted until the call has ended, so its grace sets no limit."""
    with with_database(release), calling(release) as caller:
        name = workloads.runtime(pod={"terminationGracePeriodSeconds": 1})
        pool = {"minWorkers": 2, "maxWorkers": 2, "executionTimeout": "1h"}
        function = workloads.function(WAITS_FOR_A_FILE, runtime=name, pool=pool)
        runtime, [old] = cluster.get(RUNTIME, NAMESPACE, name), workloads.pods_of(name)
        path = f"/v1/namespaces/{NAMESPACE}/functions/{function['metadata']['name']}"
        call = f"{path}/calls/{caller.request('POST', f'{path}:spawn', json=True).json()['id']}"
        until(lambda: caller.request("GET", call).json()["phase"] == "Running")

        workloads.edit(runtime, capacity=ROOMY)
        workloads.when(runtime, lambda status: "Calls are still running" in str(status))
        assert caller.output(function, False) != old["metadata"]["name"]
        assert caller.request("GET", f"{call}?wait=3").json()["phase"] == "Running"
        assert "deletionTimestamp" not in workloads.current(old)["metadata"]

        cluster.execute(old, "runtime", "touch", "/tmp/finish")
        record = caller.request("GET", f"{call}?wait=60").json()
        assert (record["phase"], record["output"]) == ("Succeeded", old["metadata"]["name"])
        workloads.gone(old)
