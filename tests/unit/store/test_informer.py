import asyncio
import sqlite3
from contextlib import closing

import pytest

from tests.support.objects import task_run
from tests.support.waiting import async_eventually
from warmrun.common.tasks import running, stop
from warmrun.store import history
from warmrun.store.informer import Informer
from warmrun.store.sqlite import SqliteStore
from warmrun_api.errors import StoreUnavailable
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


class Restorable:
    """Reads `store`. As Kubernetes does, it lets a watch wait for a version that is yet to come."""

    def __init__(self, store):
        self.store = store
        self.down = asyncio.Event()
        self.listing = lambda: asyncio.sleep(0)

    async def page(self, *arguments):
        page = await self.store.page(*arguments)
        await self.listing()
        return page

    async def watch(self, *_):
        await self.down.wait()
        self.down.clear()
        raise StoreUnavailable("It is being restored.")
        yield


@pytest.mark.parametrize("later_writes", [0, 1, 20])
async def test_after_a_restore_the_list_wins(sqlite_store, tmp_path, later_writes):
    for name in ("same", "changed", "deleted", "reused"):
        await sqlite_store.create(RUN, NS, task_run(name))
    with (
        closing(sqlite3.connect(tmp_path / "state.db")) as database,
        closing(sqlite3.connect(tmp_path / "backup.db")) as backup,
    ):
        database.backup(backup)
    await note(sqlite_store, "changed", "lost")
    for name in ("deleted", "reused"):
        await sqlite_store.delete(RUN, NS, name)
    for name in ("added", "reused"):
        await sqlite_store.create(RUN, NS, task_run(name))

    source, told = Restorable(sqlite_store), []
    informer = Informer(source, RUN, summary)
    async with running(informer.run()):
        await informer.synced.wait()
        informer.subscribe(lambda old, new: told.append((old, new)))
        with closing(SqliteStore(tmp_path / "backup.db")) as source.store:
            # With one, "changed" gets the very version that it had with other content.
            for number in range(later_writes):
                await note(source.store, "changed", str(number))
            source.down.set()
            await async_eventually(lambda: (NS, "added") not in informer.items, timeout=10)
            wanted = list(map(summary, (await source.store.list(RUN, NS)).items))
            assert sorted(informer.items.values()) == sorted(wanted)
            assert (("reused", None), None) in told
            assert ("same", None) not in [new for _, new in told]
            informer.remember(await note(source.store, "changed", "ours"))
            assert informer.items[NS, "changed"] == ("changed", "ours")


async def test_a_list_never_takes_back_a_write_that_we_made_meanwhile(sqlite_store):
    await sqlite_store.create(RUN, NS, task_run("old"))
    source = Restorable(sqlite_store)
    informer = Informer(source, RUN, summary)

    async def write():
        informer.remember(await note(sqlite_store, "old", "ours"))
        informer.remember(await sqlite_store.create(RUN, NS, task_run("new")))

    async with running(informer.run()):
        await informer.synced.wait()
        informer.synced.clear()
        source.listing = write
        source.down.set()
        await informer.synced.wait()
        assert sorted(informer.items.values()) == [("new", None), ("old", "ours")]
