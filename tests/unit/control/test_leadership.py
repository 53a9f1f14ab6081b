import asyncio

import pytest

from tests.support.waiting import async_eventually
from warmrun.common.tasks import running
from warmrun.control.leadership import Leadership, LeadershipLost
from warmrun.store.kinds import LEASE

PLACE = (LEASE, "default", "lease")


async def holder(store):
    return (await store.get(*PLACE))["spec"].get("holderIdentity")


def candidate(store, name, seconds):
    return Leadership(store, *PLACE[1:], name, seconds)


async def test_a_leader_that_stops_frees_the_lease(sqlite_store):
    async with candidate(sqlite_store, "first", 600).held():
        assert await holder(sqlite_store) == "first"
    async with candidate(sqlite_store, "second", 600).held():
        assert await holder(sqlite_store) == "second"


async def test_a_lease_is_taken_only_once_it_stands_still(sqlite_store):
    terms = []

    async def stand():
        async with candidate(sqlite_store, "standby", 1).held():
            terms.append(await holder(sqlite_store))
            await asyncio.Future()

    await sqlite_store.create(LEASE, "default", {"metadata": {"name": "lease"}})
    await sqlite_store.patch(*PLACE, {"spec": {"holderIdentity": "other"}})
    async with running(stand()):
        for renewal in range(15):
            await sqlite_store.patch(*PLACE, {"spec": {"renewTime": str(renewal)}})
            await asyncio.sleep(0.1)
        assert not terms
        assert await async_eventually(lambda: terms) == ["standby"]


async def test_a_leader_that_cannot_renew_is_interrupted(sqlite_store):
    with pytest.raises(LeadershipLost):
        async with candidate(sqlite_store, "first", 0.5).held():
            await sqlite_store.patch(*PLACE, {"spec": {"holderIdentity": "other"}})
            await asyncio.Future()
    assert await holder(sqlite_store) == "other"
