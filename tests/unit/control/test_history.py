"""Revisions under the control plane, over a real store. The tests play the Pods."""

import pytest

from tests.support.objects import function, inline
from tests.support.waiting import async_eventually
from tests.unit.control.test_plane import NS, Cluster
from warmrun.control.functions.history import surplus
from warmrun.control.functions.revisions import metadata_for, revision_of, run_spec
from warmrun.store.kinds import POD
from warmrun.store.pods import heartbeat_condition
from warmrun_api import limits
from warmrun_api.models import Function
from warmrun_api.resources import FUNCTION, REVISION, RUN

SOURCE = inline("echo one")


@pytest.fixture
def cluster(sqlite_store):
    return Cluster(sqlite_store)


async def add_new_pod(cluster, name):
    await cluster.add_pod(name, runs=10)
    conditions = [{"type": "Ready", "status": "True"}, heartbeat_condition({"revisions"})]
    await cluster.store.patch_status(POD, NS, name, {"status": {"conditions": conditions}})


async def placed(cluster, count, pod=None):
    async def specs():
        runs = await cluster.runs()
        pods = [run["status"].get("assignedPod") for run in runs]
        settled = len(runs) == count and all(each and pod in (None, each) for each in pods)
        return settled and [run["spec"] for run in runs]

    return await async_eventually(specs)


async def revisions(cluster):
    return (await cluster.store.list(REVISION, NS)).items


async def test_replicas_share_one_stored_source(cluster):
    await add_new_pod(cluster, "new")
    await cluster.store.create(FUNCTION, NS, function("f", "echo one", runtime="bash", replicas=3))
    async with cluster.control():
        specs = await placed(cluster, 3)
    [revision] = await revisions(cluster)
    assert revision["spec"]["source"] == SOURCE
    assert {(spec.get("source"), spec["sourceRevision"]) for spec in specs} == {
        (None, revision["metadata"]["name"])
    }


async def test_a_run_carries_its_source_while_a_pod_of_its_runtime_needs_that(cluster):
    await add_new_pod(cluster, "new")
    await cluster.add_pod("old")
    await cluster.store.create(FUNCTION, NS, function("f", "echo one", runtime="bash"))
    async with cluster.control():
        [spec] = await placed(cluster, 1)
    assert (spec["source"], spec.get("sourceRevision")) == (SOURCE, None)


async def test_a_function_follows_its_runtime_back_to_an_older_image(cluster):
    await add_new_pod(cluster, "new")
    await cluster.store.create(FUNCTION, NS, function("f", "echo one", runtime="bash"))
    async with cluster.control():
        await placed(cluster, 1)
        await cluster.remove_pod("new")
        await cluster.catch_up()
        await cluster.store.delete(RUN, NS, "marker-1")
        await cluster.add_pod("old")
        [spec] = await placed(cluster, 1, "old")
    assert spec["source"] == SOURCE


async def test_what_a_release_left_serving_behind_a_failed_update_is_adopted(cluster):
    pod = await cluster.add_pod("old", runs=10)
    stored = await cluster.store.create(FUNCTION, NS, function("f", "echo one", runtime="bash"))
    first = Function.model_validate(stored)
    good = revision_of(first)
    head = {"apiVersion": RUN.api_version, "kind": RUN.name}
    run = {"metadata": metadata_for(first, good, "left"), "spec": run_spec(first)}
    await cluster.store.create(RUN, NS, head | run)
    ready = {"phase": "Ready", "assignedPod": "old", "assignedPodUID": pod["metadata"]["uid"]}
    await cluster.store.patch_status(RUN, NS, "left", {"status": ready})
    await cluster.store.patch_status(FUNCTION, NS, "f", {"status": {"readyRevision": good}})
    await cluster.store.patch(FUNCTION, NS, "f", {"spec": {"source": inline("echo two")}})
    async with cluster.control():
        await placed(cluster, 2)
    adopted = await cluster.store.get(REVISION, NS, f"f-{good}")
    assert (adopted["spec"]["source"], adopted["status"]["served"]) == (SOURCE, True)


async def test_a_revision_that_is_deleted_is_stored_again(cluster):
    await cluster.store.create(FUNCTION, NS, function("f"))
    async with cluster.control():
        [first] = await async_eventually(lambda: revisions(cluster))
        await cluster.store.delete(REVISION, NS, first["metadata"]["name"])
        [second] = await async_eventually(lambda: revisions(cluster))
    assert second["spec"] == first["spec"]


def test_history_is_bounded_in_count_and_in_bytes_but_for_what_is_protected():
    many = [(str(age), 1) for age in range(limits.KEPT_REVISIONS + 2)]
    oldest, second, third = (revision for revision, _ in many[:-4:-1])
    assert list(surplus(many, set())) == [oldest, second]
    assert list(surplus(many, {oldest})) == [second, third]
    large = [(name, limits.KEPT_REVISION_BYTES // 2) for name in "abcd"]
    assert list(surplus(large, {"a"})) == ["d", "c"]
    assert list(surplus(large, set("abcd"))) == []
