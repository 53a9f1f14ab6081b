"""A Function's Run moves, or is updated on a full Pod. The tests play the owners."""

import pytest

from tests.support.objects import function
from tests.support.waiting import async_eventually
from tests.unit.control.test_plane import HELD, NS, Cluster
from warmrun.contracts.features import OWN_FEATURES
from warmrun.store.kinds import POD
from warmrun.store.pods import heartbeat_condition
from warmrun_api import limits, names
from warmrun_api.conditions import with_condition
from warmrun_api.resources import FUNCTION, RUN


class Moves(Cluster):
    async def beat(self, pod):
        conditions = [{"type": "Ready", "status": "True"}, heartbeat_condition(OWN_FEATURES)]
        return await self.store.patch_status(POD, NS, pod, {"status": {"conditions": conditions}})

    async def scheduled(self):
        async def found():
            return [run for run in await self.runs() if run["status"]["phase"] == "Scheduled"]

        [run] = await async_eventually(found)
        return run["metadata"]["name"], run["status"]["assignedPod"]

    async def load(self, name, phase="Ready"):
        ready = with_condition([], "Ready", phase == "Ready", "RuntimeExecute")
        status = {"phase": phase, "conditions": [each.document() for each in ready]}
        await self.store.patch_status(RUN, NS, name, {"status": status})

    async def serving(self, *names):
        async def status():
            found = (await self.store.get(FUNCTION, NS, "f"))["status"]
            listed = [(run["name"], run["serving"]) for run in found.get("runs", ())]
            return listed == [(name, True) for name in names] and found

        return await async_eventually(status)

    async def only(self, name):
        async def is_alone():
            owned = await self.store.list(RUN, NS, names.FUNCTION_LABEL)
            return [run["metadata"]["name"] for run in owned.items] == [name]

        await async_eventually(is_alone)

    async def give_role(self, pod, role):
        await self.store.patch(POD, NS, pod, {"metadata": {"labels": {names.POD_ROLE_LABEL: role}}})


@pytest.fixture
async def cluster(sqlite_store):
    """The Function `f` serves from the Pod `old`, and fills it."""
    cluster = Moves(sqlite_store)
    await cluster.add_pod("old", runs=1)
    async with cluster.control():
        await cluster.store.create(FUNCTION, NS, function("f", runtime="bash"))
        cluster.first, _ = await cluster.scheduled()
        await cluster.load(cluster.first)
        await cluster.serving(cluster.first)
        yield cluster


@pytest.mark.parametrize("how", ["emptied", "evicted"])
async def test_the_old_run_serves_through_a_failed_successor(cluster, how, monkeypatch):
    monkeypatch.setattr(limits, "FIRST_REVISION_RETRY_SECONDS", 0)
    await cluster.add_pod("new", runs=1)
    if how == "emptied":
        await cluster.give_role("old", "Emptying")
    else:
        await cluster.store.patch(RUN, NS, cluster.first, HELD)
        await cluster.store.delete(POD, NS, "old")
    failed, place = await cluster.scheduled()
    await cluster.load(failed, "Failed")
    successor, _ = await cluster.scheduled()

    status = await cluster.serving(cluster.first)
    assert (place, "RevisionFailed" in str(status)) == ("new", False)
    await cluster.load(successor)
    await cluster.serving(successor)
    if how == "evicted":
        await cluster.store.patch(RUN, NS, cluster.first, {"metadata": {"finalizers": None}})
    await cluster.only(successor)


async def test_a_move_that_is_called_off_leaves_nothing(cluster):
    await cluster.add_pod("new", runs=1)
    await cluster.give_role("old", "Emptying")
    await cluster.scheduled()
    await cluster.give_role("old", None)
    await cluster.only(cluster.first)


async def test_a_full_pod_takes_an_update_and_nothing_else(cluster):
    assert (await cluster.add_run("other"))["phase"] == "Pending"
    await cluster.store.patch(FUNCTION, NS, "f", {"spec": {"env": [{"name": "A", "value": "b"}]}})
    update, place = await cluster.scheduled()
    assert (update[:2], place) == ("f-", "old")
    await cluster.load(update)
    await cluster.only(update)
    await cluster.catch_up()
    assert (await cluster.status("other"))["phase"] == "Pending"
