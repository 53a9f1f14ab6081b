import asyncio

import pytest

from tests.support.objects import task_run
from tests.support.waiting import async_eventually
from warmrun.common.tasks import stop
from warmrun.store import history
from warmrun.store.informer import Informer
from warmrun_api.resources import RUN

NS = "default"


def summary(run):
    if run["metadata"]["name"] == "unreadable":
        raise ValueError
    return run["metadata"]["name"], run["status"].get("message")


@pytest.fixture
async def informer(sqlite_store):
    informer = Informer(sqlite_store, RUN, summary)
    informer.told = []
    informer.subscribe(lambda old, new: informer.told.append((old, new)))
    watching = asyncio.create_task(informer.run())
    await informer.synced.wait()
    yield informer
    await stop([watching])


async def note(store, name, message):
    return await store.patch_status(RUN, NS, name, {"status": {"message": message}})


async def test_a_relist_becomes_adds_changes_and_deletes(sqlite_store, informer, monkeypatch):
    for name in ("same", "changed", "deleted", "reused"):
        await sqlite_store.create(RUN, NS, task_run(name))
    await async_eventually(lambda: len(informer.items) == 4)
    informer.told.clear()

    # The store never yields, so the watch falls out of so short a history.
    monkeypatch.setattr(history, "KEPT_WRITES", 1)
    await note(sqlite_store, "changed", "new")
    for name in ("deleted", "reused"):
        await sqlite_store.delete(RUN, NS, name)
    for name in ("added", "reused"):
        await sqlite_store.create(RUN, NS, task_run(name))

    await async_eventually(lambda: informer.told)
    assert informer.told == [
        (None, ("added", None)),
        (("changed", None), ("changed", "new")),
        (("reused", None), None),
        (None, ("reused", None)),
        (("deleted", None), None),
    ]


async def test_the_watch_never_takes_back_our_own_write(sqlite_store, informer):
    await sqlite_store.create(RUN, NS, task_run("run"))
    informer.remember(await note(sqlite_store, "run", "ours"))
    await sqlite_store.create(RUN, NS, task_run("marker"))
    await async_eventually(lambda: (NS, "marker") in informer.items)
    assert informer.told == [(None, ("run", "ours")), (None, ("marker", None))]


async def test_a_late_reply_does_not_bring_back_a_deleted_object(sqlite_store, informer):
    reply = await sqlite_store.create(RUN, NS, task_run("run"))
    await sqlite_store.delete(RUN, NS, "run")
    await async_eventually(lambda: len(informer.told) == 2)
    informer.remember(reply)
    assert not informer.items


async def test_an_unreadable_object_hides_no_other(sqlite_store, informer):
    for name in ("unreadable", "fine"):
        await sqlite_store.create(RUN, NS, task_run(name))
    await async_eventually(lambda: list(informer.items) == [(NS, "fine")])
