"""A call to the URL of a Run that is loading again."""

import asyncio

import pytest

from tests.support.waiting import async_eventually
from warmrun.routing import balancer
from warmrun_api.errors import NotReady
from warmrun_api.resources import RUN

ENDPOINT = {"protocol": "HTTPS", "url": "https://example.com/run"}


@pytest.fixture
async def call_reloading(rig):
    uid = await rig.add_run("own", phase="Running")
    await rig.store.patch_status(RUN, "default", "own", {"status": {"endpoint": ENDPOINT}})
    rig.dataplane.refusals[uid] = NotReady("the database is not up")
    return lambda: rig.client.post(f"/v1/namespaces/default/runtimes/python/runs/{uid}:invoke")


async def test_it_is_held_for_no_longer_than_the_limit(call_reloading, monkeypatch):
    monkeypatch.setattr(balancer, "HOLD_SECONDS", 0.01)
    monkeypatch.setattr(balancer, "_LONGEST_PAUSE_SECONDS", 0.01)
    problem = (await call_reloading()).json()
    assert (problem["detail"], problem["executed"]) == ("the database is not up", "no")


async def test_it_is_let_go_when_the_run_is_cancelled(rig, call_reloading, monkeypatch):
    monkeypatch.setattr(balancer, "HOLD_SECONDS", 3600)
    held = asyncio.create_task(call_reloading())

    async def in_flight():
        series = 'warmrun_invocations_in_flight{function="",namespace="default"} 1.0'
        return series in (await rig.client.get("/metrics")).text

    await async_eventually(in_flight)
    await rig.store.patch(RUN, "default", "own", {"spec": {"cancelRequested": True}})
    assert (await held).json()["code"] == "NotReady"
