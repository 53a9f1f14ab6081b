"""A server whose every worker is some Function's minimum."""

import asyncio

import pytest

from warmrun_api import limits
from warmrun_api.errors import Busy


async def filled(world, count):
    services = []
    for number in range(count):
        services.append(await world.open(f"f{number}", "old", min_workers=1))
        await world.elapse(1)
    return services


async def test_a_redeploy_fits_where_a_new_function_or_replica_does_not(server_of):
    world = server_of(3)
    *_, old = await filled(world, 3)
    for name, revision in (("other", "old"), ("f2", "old")):
        with pytest.raises(Busy, match="other Runs keep 3 of this server's 3"):
            await world.open(name, revision, min_workers=1)
    with pytest.raises(Busy):
        await world.open("f2", "larger", min_workers=2, max_workers=2)

    await world.call(old, "in flight")
    new = await world.open("f2", "new", min_workers=1)
    await world.call(new, "first")
    closing = asyncio.create_task(world.manager.close(old, 60))
    await world.finish("in flight", "first")
    assert closing.done()
    assert sorted(each.name for each in world.processes()) == ["f0old", "f1old", "f2new"]


async def test_a_pool_with_no_worker_borrows_the_longest_idle_one_until_it_has_rested(server_of):
    world = server_of(3)
    cold = await world.open("cold", idle_timeout=600)
    await filled(world, 3)
    for name in "abc":
        await world.call(cold, name)
        await world.finish(name)
        await world.elapse(1)
    assert [each.name for each in world.processes()] == ["f1old", "f2old", "cold"]
    [told] = world.said
    assert "POOL_MAX_TOTAL_PODS" in told
    starts = len(world.started)
    await world.elapse(limits.BORROWED_IDLE_SECONDS)
    assert [each.name for each in world.processes()] == ["f1old", "f2old", "f0old"]
    assert (starts, len(world.started)) == (5, 6)


async def test_the_pool_that_lent_its_worker_does_not_wait_for_a_long_call(server_of):
    world = server_of(2)
    cold = await world.open("cold", idle_timeout=600)
    lender, _ = await filled(world, 2)
    await world.call(cold, "long")
    await world.call(lender, "urgent")
    await world.elapse(1.2)
    assert world.began == ["long", "urgent"]


async def test_a_redeploy_takes_its_own_idle_worker_first(server_of):
    world = server_of(2)
    await filled(world, 2)
    await world.open("f1", "new", min_workers=1)
    assert [each.name for each in world.processes()] == ["f0old", "f1new"]


async def test_a_run_that_belongs_to_no_function_keeps_its_minimum(server_of):
    world = server_of(1)
    await world.open("", "sandbox", min_workers=1)
    opening = world.opening("other", queue_timeout=2)
    await world.settle()
    await world.elapse(3)
    assert isinstance(opening.exception(), Busy)
    assert len(world.started) == 1


async def test_with_every_worker_busy_one_is_borrowed_when_its_call_ends(server_of):
    world = server_of(2)
    cold = await world.open("cold", idle_timeout=600)
    for number, service in enumerate(await filled(world, 2)):
        for name in "ab":
            await world.call(service, f"{name}{number}")
    await world.call(cold, "cold")
    await world.finish("a0", "a1")
    assert "cold" in world.began
    await world.finish("cold")
    await world.elapse(1)
    assert {"b0", "b1"} <= set(world.began)
