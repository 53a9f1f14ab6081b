"""A Runtime's Pods over a real store. The tests play the kubelet."""

import pytest

from tests.support.objects import document, task_run
from tests.support.waiting import async_eventually
from tests.unit.control.test_plane import NS, Cluster
from warmrun.common.endpoints import Endpoints
from warmrun.common.tasks import running
from warmrun.control.plane import ControlPlane
from warmrun.control.runtimes import pod_controller
from warmrun.control.runtimes.pod_controller import Template, Templates
from warmrun.store.kinds import POD
from warmrun.store.pods import pod_labels
from warmrun_api.models import Runtime
from warmrun_api.resources import RUN, RUNTIME

POD_SPEC = {"containers": [{"name": "runtime", "image": "any"}]}
TEMPLATE = Template({"metadata": {"labels": pod_labels("bash"), "annotations": {}}})


@pytest.fixture
async def plane(sqlite_store):
    """It follows the Runtime `bash`, which scales from zero to one Pod."""
    spec = {"template": {"spec": POD_SPEC}, "scaling": {"minReplicas": 0, "maxReplicas": 1}}
    stored = await sqlite_store.create(RUNTIME, NS, document(RUNTIME, "bash", spec))
    plane = ControlPlane(sqlite_store, Endpoints("", bytes), heartbeats=False, more_pods=True)
    plane.pod_controller.follow(Runtime.model_validate(stored), Templates(TEMPLATE, TEMPLATE))
    async with running(plane.run()):
        await says(sqlite_store, "ScaledToZero")
        yield plane


async def says(store, words):
    async def status():
        return words in str((await store.get(RUNTIME, NS, "bash")).get("status"))

    await async_eventually(status)


async def only_pod(store, besides=None):
    async def names():
        found = [pod["metadata"]["name"] for pod in (await store.list(POD, NS)).items]
        return besides not in found and found

    [name] = await async_eventually(names)
    return name


async def test_a_run_is_unschedulable_only_once_its_pod_is_in_trouble(plane, sqlite_store):
    await sqlite_store.create(RUN, NS, task_run("task"))
    pod, cluster = await only_pod(sqlite_store), Cluster(sqlite_store)
    await cluster.catch_up()
    assert "NoPod" not in str(await cluster.status("task"))

    no_node = {"type": "PodScheduled", "status": "False", "reason": "Unschedulable"}
    await sqlite_store.patch_status(POD, NS, pod, {"status": {"conditions": [no_node]}})
    await says(sqlite_store, f"Pod {pod}: Unschedulable")
    await cluster.status("task", lambda status: "NoPod" in str(status))


async def test_a_pod_that_its_node_has_stopped_is_replaced(plane, sqlite_store, monkeypatch):
    monkeypatch.setattr(pod_controller, "_RETRY_SECONDS", 0.01)
    await sqlite_store.create(RUN, NS, task_run("task"))
    pod = await only_pod(sqlite_store)
    await sqlite_store.patch_status(POD, NS, pod, {"status": {"phase": "Failed"}})
    assert await only_pod(sqlite_store, besides=pod) != pod


async def test_metrics_give_the_reason_and_what_waits(plane, sqlite_store):
    for number in range(3):
        await sqlite_store.create(RUN, NS, task_run(f"task-{number}"))
    await Cluster(sqlite_store).beat(await only_pod(sqlite_store))

    def measured():
        samples = (each for family in plane.pod_controller.collect() for each in family.samples)
        return {
            (s.name.split("_")[2], [*s.labels.values()][-1]): s.value for s in samples if s.value
        }

    expected = {
        ("pods", "wanted"): 1,
        ("pods", "ready"): 1,
        ("capacity", "used"): 2,
        ("capacity", "waiting"): 1,
        ("scalings", "RunsWaiting"): 1,
        ("stopped", "AtMaximum"): 1,
    }
    await async_eventually(lambda: measured() == expected, what=expected)
