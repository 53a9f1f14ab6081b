"""The control plane over a real store. The tests play the kubelet and the owners."""

import itertools

import pytest

from tests.support.objects import function, task_run
from tests.support.waiting import async_eventually
from warmrun.common.endpoints import Endpoints
from warmrun.common.tasks import running
from warmrun.control.plane import ControlPlane
from warmrun.store.kinds import ENDPOINT_SLICE, POD
from warmrun.store.pods import pod_labels
from warmrun_api import limits, names
from warmrun_api.errors import Forbidden
from warmrun_api.resources import FUNCTION, RUN

NS = "default"
RETRY = {"maxAttempts": 2, "backoff": "1ms"}
HELD = {"metadata": {"finalizers": [names.CLEANUP_FINALIZER]}}


class Cluster:
    def __init__(self, store):
        self.store = store
        self._beats = itertools.count()

    def control(self, *, heartbeats=False):
        plane = ControlPlane(self.store, Endpoints("", bytes), heartbeats=heartbeats)
        return running(plane.run())

    async def add_pod(self, name, node="", **capacity):
        annotations = {names.CAPACITY_ANNOTATION_PREFIX + k: str(v) for k, v in capacity.items()}
        metadata = {"name": name, "labels": pod_labels("bash"), "annotations": annotations}
        metadata["finalizers"] = ["test/kubelet"]
        await self.store.create(POD, NS, {"metadata": metadata, "spec": {"nodeName": node}})
        return await self.beat(name)

    async def beat(self, pod):
        beat = {"type": names.HEARTBEAT_CONDITION, "lastProbeTime": str(next(self._beats))}
        conditions = [{"type": "Ready", "status": "True"}, beat | {"status": "True"}]
        return await self.store.patch_status(POD, NS, pod, {"status": {"conditions": conditions}})

    async def remove_pod(self, name):
        await self.store.delete(POD, NS, name)
        await self.store.patch(POD, NS, name, {"metadata": {"finalizers": None}})

    async def add_run(self, name, **spec):
        await self.store.create(RUN, NS, task_run(name, **spec))
        return await self.status(name, lambda status: status.get("conditions"))

    async def claim(self, name):
        await self.store.patch(RUN, NS, name, HELD)
        await self.store.patch_status(RUN, NS, name, {"status": {"phase": "Running", "attempt": 1}})

    async def status(self, name, holds=bool):
        async def current():
            status = (await self.store.get(RUN, NS, name))["status"]
            return holds(status) and status

        return await async_eventually(current)

    async def runs(self):
        return (await self.store.list(RUN, NS)).items

    async def catch_up(self):
        """Once control has dealt with a new Run, it has had its chance at all before it."""
        await self.add_run(f"marker-{next(self._beats)}", runtime="none")


@pytest.fixture
def cluster(sqlite_store):
    return Cluster(sqlite_store)


def phase(*wanted):
    return lambda status: status["phase"] in wanted


def reason(status):
    return next(c["reason"] for c in status["conditions"] if c["type"] == "Ready")


async def test_a_waiting_run_wakes_when_a_pod_comes_or_capacity_frees(cluster):
    async with cluster.control():
        assert reason(await cluster.add_run("first")) == "NoPod"
        await cluster.add_pod("pod", runs=1)
        await cluster.status("first", phase("Scheduled"))
        assert reason(await cluster.add_run("second")) == "NoCapacity"
        await cluster.store.patch_status(RUN, NS, "first", {"status": {"phase": "Succeeded"}})
        await cluster.status("second", phase("Scheduled"))


async def test_a_burst_fills_each_pod_and_no_more_even_after_a_restart(cluster):
    await cluster.add_pod("small", runs=9, memory="1Gi")
    await cluster.add_pod("large", runs=3, memory="8Gi")
    for number in range(8):
        run = task_run(f"run-{number}", resources={"requests": {"memory": "512Mi"}})
        await cluster.store.create(RUN, NS, run)
    for _ in range(2):
        async with cluster.control():
            await cluster.status("run-7", lambda status: status.get("conditions"))
            await cluster.catch_up()
        pods = sorted(run["status"].get("assignedPod", "") for run in await cluster.runs())
        assert [pod for pod in pods if pod] == ["large"] * 3 + ["small"] * 2


async def test_replicas_spread_even_onto_the_fuller_pod(cluster):
    await cluster.add_pod("full", runs=3)
    async with cluster.control():
        await cluster.add_run("other")
        await cluster.add_pod("empty", runs=100)
        await cluster.store.create(FUNCTION, NS, function("f", runtime="bash", replicas=2))

        async def pods():
            return {
                r["status"].get("assignedPod")
                for r in await cluster.runs()
                if "labels" in r["metadata"]
            }

        await async_eventually(lambda: equals(pods(), {"full", "empty"}))


async def test_replicas_spread_over_nodes_before_they_spread_over_pods(cluster):
    for name, node in {"a1": "a", "a2": "a", "a3": "a", "b1": "b", "b2": "b"}.items():
        await cluster.add_pod(name, node)
    async with cluster.control():
        await cluster.store.create(FUNCTION, NS, function("f", runtime="bash", replicas=4))

        async def pods():
            return {run["status"].get("assignedPod") for run in await cluster.runs()}

        await async_eventually(lambda: equals(pods(), {"a1", "a2", "b1", "b2"}))


async def equals(awaitable, expected):
    return await awaitable == expected


@pytest.mark.parametrize(
    ("spec", "claimed", "expected"),
    [
        ({}, True, ("Failed", "PodGone", 1)),
        ({"retryPolicy": RETRY}, True, ("Scheduled", "Assigned", 2)),
        ({}, False, ("Scheduled", "Assigned", 1)),
    ],
)
async def test_a_lost_pods_run_moves_or_fails(cluster, spec, claimed, expected):
    lost = await cluster.add_pod("pod")
    async with cluster.control():
        await cluster.add_run("run", **spec)
        if claimed:
            await cluster.claim("run")
    # A Pod of the same name is another Pod.
    await cluster.remove_pod("pod")
    await cluster.add_pod("pod")
    async with cluster.control():
        status = await cluster.status(
            "run",
            lambda s: (
                s["phase"] == "Failed"
                or s.get("assignedPodUID") not in (None, lost["metadata"]["uid"])
            ),
        )
    assert (status["phase"], reason(status), status["attempt"]) == expected


async def test_a_deleted_pod_keeps_its_run_until_the_owner_lets_go(cluster):
    await cluster.add_pod("pod")
    async with cluster.control():
        await cluster.add_run("run")
        await cluster.claim("run")
        await cluster.store.delete(POD, NS, "pod")
        await cluster.catch_up()
        assert (await cluster.status("run"))["phase"] == "Running"
        await cluster.store.patch(RUN, NS, "run", {"metadata": {"finalizers": None}})
        assert reason(await cluster.status("run", phase("Failed"))) == "PodTerminating"


async def test_a_lost_pod_strands_no_finalizer_and_no_cancellation(cluster):
    await cluster.add_pod("pod")
    async with cluster.control():
        for name in ("deleted", "cancelled"):
            await cluster.add_run(name, retryPolicy=RETRY)
            await cluster.claim(name)
        await cluster.store.delete(RUN, NS, "deleted")
        await cluster.store.patch(RUN, NS, "cancelled", {"spec": {"cancelRequested": True}})
        await cluster.remove_pod("pod")

        async def left():
            return [
                (r["status"]["phase"], r["metadata"].get("finalizers"))
                for r in await cluster.runs()
            ]

        await async_eventually(lambda: equals(left(), [("Cancelled", None)]))


async def test_a_silent_pod_is_deleted_and_fenced_once_it_is_no_endpoint(cluster, monkeypatch):
    monkeypatch.setattr(limits, "HEARTBEAT_SECONDS", 0.01)
    monkeypatch.setattr(limits, "STALE_HEARTBEAT_SECONDS", 0.05)
    pod = await cluster.add_pod("pod")
    endpoints = {
        "metadata": {"name": "slice", "labels": {"kubernetes.io/service-name": "runtime-bash"}},
        "endpoints": [
            {"targetRef": {"uid": pod["metadata"]["uid"]}, "conditions": {"ready": True}}
        ],
    }
    await cluster.store.create(ENDPOINT_SLICE, NS, endpoints)
    async with cluster.control():
        await cluster.add_run("run")
        await cluster.claim("run")

    async def is_deleted():
        return "deletionTimestamp" in (await cluster.store.get(POD, NS, "pod"))["metadata"]

    async with cluster.control(heartbeats=True):
        await async_eventually(is_deleted)
        await cluster.catch_up()
        assert (await cluster.status("run"))["phase"] == "Running"
        await cluster.store.patch(ENDPOINT_SLICE, NS, "slice", {"endpoints": []})
        assert reason(await cluster.status("run", phase("Failed"))) == "PodUnhealthy"


async def test_a_function_says_why_its_run_cannot_be_created(cluster, monkeypatch):
    await cluster.store.create(FUNCTION, NS, function("f"))

    async def over_quota(*_):
        raise Forbidden("exceeded quota")

    async def complaints():
        status = (await cluster.store.get(FUNCTION, NS, "f"))["status"]
        return {(c["reason"], c["message"]) for c in status.get("conditions", ())}

    monkeypatch.setattr(cluster.store, "create", over_quota)
    async with cluster.control():
        found = await async_eventually(complaints)
    assert found == {("Unschedulable", "A Run cannot be created: exceeded quota")}
