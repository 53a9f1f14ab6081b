"""The Kubernetes store, on the real API server."""

import os

import pytest

from tests.cluster.harness.cluster import NAMESPACES
from tests.cluster.harness.release import NAMESPACE
from tests.support.conformance import Conformance
from tests.support.verdicts import Verdicts
from tests.support.waiting import async_eventually
from warmrun.common.tasks import running
from warmrun.store.informer import Informer
from warmrun.store.kinds import CONFIG_MAP
from warmrun.store.kubernetes import store as kubernetes
from warmrun.store.kubernetes.store import KubernetesStore
from warmrun_api import limits, names
from warmrun_api.errors import Forbidden, NotFound, Unauthenticated


@pytest.fixture(scope="module", autouse=True)
def no_controller(installed):
    """It would write to the Runs of these tests."""
    with installed.controller_down():
        yield


@pytest.fixture
async def store(cluster):
    async with cluster.api_server() as api:
        yield KubernetesStore(api)


@pytest.fixture
def namespace(cluster):
    name = f"warmrun-store-{os.urandom(3).hex()}"
    cluster.create(NAMESPACES, None, {"metadata": {"name": name}})
    yield name
    cluster.delete(NAMESPACES, None, name)


class TestConformance(Conformance):
    pass


class TestVerdicts(Verdicts):
    pass


async def test_a_replaced_token_file_is_used_at_once(cluster, tmp_path):
    token = tmp_path / "token"
    token.write_text("worn-out")
    async with cluster.api_server(token) as api:
        store = KubernetesStore(api)
        with pytest.raises(Unauthenticated):
            await store.list(CONFIG_MAP, NAMESPACE)
        token.write_text(cluster.token_file.read_text() + "\n")
        assert (await store.list(CONFIG_MAP, NAMESPACE)).items


async def test_a_caller_s_store_has_only_the_caller_s_rights(cluster, store):
    as_caller = store.as_caller(cluster.token(NAMESPACE, names.CALLER_ROLE))
    assert await as_caller.get(CONFIG_MAP, NAMESPACE, names.CONNECTION_CONFIG_MAP)
    with pytest.raises(Forbidden):
        await as_caller.list(CONFIG_MAP, NAMESPACE)
    for token in ("", "two words", "line\nbreak"):
        with pytest.raises(Unauthenticated):
            await store.as_caller(token).list(CONFIG_MAP, NAMESPACE)


@pytest.mark.parametrize("name", ["", ".", "..", "kept/.."])
async def test_a_name_cannot_stand_for_another_path(store, namespace, name):
    await store.create(CONFIG_MAP, namespace, {"metadata": {"name": "kept"}})
    with pytest.raises(NotFound):
        await store.delete(CONFIG_MAP, namespace, name)
    assert await store.get(CONFIG_MAP, namespace, "kept")


async def test_a_long_list_comes_in_pages(store, namespace, monkeypatch):
    monkeypatch.setattr(kubernetes, "_PAGE_ITEMS", 2)
    for name in "abcde":
        await store.create(
            CONFIG_MAP, namespace, {"metadata": {"name": name, "labels": {"a": "b"}}}
        )
    listing = await store.list(CONFIG_MAP, namespace, "a=b")
    assert [item["metadata"]["name"] for item in listing.items] == list("abcde")


async def test_a_silent_watch_is_opened_again(store, namespace, monkeypatch, caplog):
    # So short that Kubernetes is given no time limit of its own, and keeps the watch open.
    monkeypatch.setattr(limits, "WATCH_SILENCE_SECONDS", 1)
    informer = Informer(store, CONFIG_MAP, dict, namespace)
    async with running(informer.run()):
        await async_eventually(lambda: "did not answer in time" in caplog.text)
        await store.create(CONFIG_MAP, namespace, {"metadata": {"name": "later"}})
        await async_eventually(lambda: (namespace, "later") in informer.items)
