"""How every store behaves."""

import asyncio
from contextlib import aclosing

import pytest

from tests.support.objects import function, task_run
from tests.support.waiting import PATIENCE, async_eventually
from warmrun.common.tasks import running
from warmrun.store.informer import Informer
from warmrun.store.paging import pages
from warmrun_api.errors import AlreadyExists, Conflict, InvalidRequest, NotFound
from warmrun_api.resources import FUNCTION, RUN

TTL = {"spec": {"ttlSecondsAfterFinished": 5}}
HOLD = "example.com/hold"


def labelled(name, **labels):
    return task_run(name) | {"metadata": {"name": name, "labels": labels}}


def version(document):
    return document["metadata"]["resourceVersion"]


def at(document):
    return {"metadata": {"resourceVersion": version(document)}}


async def is_gone(store, kind, namespace, name):
    try:
        await store.get(kind, namespace, name)
    except NotFound:
        return True
    return False


async def next_changes(watch, count):
    found = []
    async with asyncio.timeout(PATIENCE), aclosing(watch) as changes:
        async for event, document in changes:
            if event != "BOOKMARK":
                found.append((event, document["metadata"]["name"]))
            if len(found) == count:
                break
    return found


class Conformance:
    """Subclass it with `store` and `namespace` fixtures. Nothing should reconcile there."""

    async def test_create_fills_in_metadata_and_drops_status(self, store, namespace, name):
        made = await store.create(RUN, namespace, task_run(name) | {"status": {"phase": "Ready"}})
        meta = made["metadata"]
        assert (meta["namespace"], meta["generation"]) == (namespace, 1)
        assert meta["uid"] and meta["creationTimestamp"].endswith("Z")
        assert made["status"] == {"phase": "Pending"}
        assert await store.get(RUN, namespace, name) == made

    async def test_defaults_are_stored(self, store, namespace, name):
        assert (await store.create(FUNCTION, namespace, function(name)))["spec"]["replicas"] == 1

    async def test_a_name_is_generated(self, store, namespace):
        wish = task_run("") | {"metadata": {"generateName": "job-"}}
        names = {(await store.create(RUN, namespace, wish))["metadata"]["name"] for _ in range(2)}
        assert len(names) == 2 and all(name.startswith("job-") for name in names)

    async def test_a_name_is_taken_until_it_is_deleted(self, store, namespace, name):
        first = await store.create(RUN, namespace, task_run(name))
        with pytest.raises(AlreadyExists):
            await store.create(RUN, namespace, task_run(name))
        await store.delete(RUN, namespace, name)
        second = await store.create(RUN, namespace, task_run(name))
        with pytest.raises(Conflict):
            await store.delete(RUN, namespace, name, uid=first["metadata"]["uid"])
        assert await store.get(RUN, namespace, name) == second

    async def test_the_namespace_must_be_that_of_the_request(self, store, namespace, name):
        elsewhere = task_run(name) | {"metadata": {"name": name, "namespace": "elsewhere"}}
        with pytest.raises(InvalidRequest, match="namespace"):
            await store.create(RUN, namespace, elsewhere)

    async def test_a_missing_object_is_not_found(self, store, namespace, name):
        for request in (store.get, store.delete):
            with pytest.raises(NotFound):
                await request(RUN, namespace, name)
        for write in (store.patch, store.patch_status):
            with pytest.raises(NotFound):
                await write(RUN, namespace, name, {})

    async def test_only_a_spec_change_raises_the_generation(self, store, namespace, name):
        await store.create(RUN, namespace, task_run(name))
        await store.patch(RUN, namespace, name, {"metadata": {"labels": {"a": "b"}}})
        same = await store.patch_status(RUN, namespace, name, {"status": {"message": "m"}})
        raised = await store.patch(RUN, namespace, name, TTL)
        assert (same["metadata"]["generation"], raised["metadata"]["generation"]) == (1, 2)

    async def test_spec_and_status_are_written_apart(self, store, namespace, name):
        await store.create(RUN, namespace, task_run(name))
        both = TTL | {"status": {"message": "m"}}
        first = await store.patch_status(RUN, namespace, name, both)
        assert "ttlSecondsAfterFinished" not in first["spec"]
        second = await store.patch(RUN, namespace, name, TTL | {"status": {"message": "other"}})
        assert (second["spec"]["ttlSecondsAfterFinished"], second["status"]["message"]) == (5, "m")

    async def test_a_stale_write_conflicts(self, store, namespace, name):
        stale = await store.create(RUN, namespace, task_run(name))
        fresh = await store.patch(RUN, namespace, name, at(stale) | TTL)
        with pytest.raises(Conflict):
            await store.patch(RUN, namespace, name, at(stale) | {"spec": {"cancelRequested": True}})
        with pytest.raises(Conflict):
            await store.patch_status(RUN, namespace, name, at(stale) | {"status": {"message": "m"}})
        assert await store.get(RUN, namespace, name) == fresh

    async def test_a_write_that_changes_nothing_keeps_the_version(self, store, namespace, name):
        await store.create(RUN, namespace, task_run(name))
        changed = await store.patch(RUN, namespace, name, TTL)
        assert version(await store.patch(RUN, namespace, name, TTL)) == version(changed)

    async def test_a_finalizer_holds_a_deleted_object(self, store, namespace, name):
        held = task_run(name) | {"metadata": {"name": name, "finalizers": [HOLD]}}
        await store.create(RUN, namespace, held)
        await store.delete(RUN, namespace, name)
        assert (await store.get(RUN, namespace, name))["metadata"]["deletionTimestamp"]
        with pytest.raises(InvalidRequest, match="finalizers"):
            await store.patch(
                RUN, namespace, name, {"metadata": {"finalizers": [HOLD, HOLD + "2"]}}
            )
        await store.patch(RUN, namespace, name, {"metadata": {"finalizers": None}})
        assert await is_gone(store, RUN, namespace, name)

    async def test_what_an_object_owns_goes_with_it(self, store, namespace, name):
        owner = await store.create(FUNCTION, namespace, function(name))
        reference = {key: owner[key] for key in ("apiVersion", "kind")}
        reference |= {"name": name, "uid": owner["metadata"]["uid"]}

        def owned(run):
            return task_run(run) | {"metadata": {"name": run, "ownerReferences": [reference]}}

        await store.create(RUN, namespace, owned(name))
        await store.delete(FUNCTION, namespace, name)
        await store.create(RUN, namespace, owned(f"{name}-late"))
        await async_eventually(lambda: is_gone(store, RUN, namespace, name))
        await async_eventually(lambda: is_gone(store, RUN, namespace, f"{name}-late"))

    async def test_a_list_is_filtered_by_labels(self, store, namespace, name):
        for tier in ("a", "b"):
            await store.create(RUN, namespace, labelled(f"{name}-{tier}", test=name, tier=tier))
        for scope in (namespace, None):
            listing = await store.list(RUN, scope, f"test={name},tier notin (a)")
            assert [run["metadata"]["name"] for run in listing.items] == [f"{name}-b"]
        assert (await store.list(RUN, "elsewhere", f"test={name}")).items == []
        with pytest.raises(InvalidRequest):
            await store.list(RUN, namespace, "a=(")

    async def test_pages_give_each_object_once_whatever_changes_between_them(
        self, store, namespace, name
    ):
        selector, names = f"test={name}", [f"{name}-{letter}" for letter in "abcde"]
        for each in names:
            await store.create(RUN, namespace, labelled(each, test=name))
        await store.create(RUN, namespace, labelled(f"{name}-bb"))
        found = [page async for page in pages(store, RUN, namespace, selector, limit=2)]
        assert sum(len(page.items) for page in found) == 2
        await store.delete(RUN, namespace, names[1])
        rest = pages(store, RUN, namespace, selector, token=found[-1].next_token)
        found += [page async for page in rest]
        assert [run["metadata"]["name"] for page in found for run in page.items] == names
        assert len({page.resource_version for page in found}) == 1
        with pytest.raises(InvalidRequest, match="continue"):
            await store.page(RUN, namespace, selector, 2, "made-up")

    async def test_a_watch_gives_all_that_followed_its_list(self, store, namespace, name):
        selector = f"test={name}"
        start = (await store.list(RUN, namespace, selector)).resource_version
        await store.create(RUN, namespace, labelled(f"{name}-unrelated"))
        await store.create(RUN, namespace, labelled(name, test=name))
        await store.patch(RUN, namespace, name, TTL)
        await store.patch(RUN, namespace, name, {"metadata": {"labels": {"test": None}}})
        await store.patch(RUN, namespace, name, {"metadata": {"labels": {"test": name}}})
        await store.delete(RUN, namespace, name)
        events = ["ADDED", "MODIFIED", "DELETED", "ADDED", "DELETED"]
        changes = await next_changes(store.watch(RUN, namespace, start, selector), len(events))
        assert changes == [(event, name) for event in events]

    async def test_an_informer_follows_the_store(self, store, namespace, name):
        informer = Informer(store, RUN, lambda run: run["spec"], namespace, f"test={name}")
        await store.create(RUN, namespace, labelled(name, test=name))
        async with running(informer.run()):
            await informer.synced.wait()
            assert list(informer.items) == [(namespace, name)]
            await store.patch(RUN, namespace, name, TTL)
            await async_eventually(
                lambda: "ttlSecondsAfterFinished" in informer.items[namespace, name]
            )
            await store.delete(RUN, namespace, name)
            await async_eventually(lambda: not informer.items)
