"""The API server answers 429 when it has too many requests."""

import time
from email.utils import formatdate

import pytest

from tests.support.api_server import api_stand_in
from tests.support.objects import task_run
from warmrun.formats.retry_after import seconds_to_wait
from warmrun.store.kubernetes.api import ApiServer
from warmrun.store.kubernetes.store import KubernetesStore
from warmrun_api import limits
from warmrun_api.errors import StoreUnavailable
from warmrun_api.resources import RUN


@pytest.fixture
def api(tmp_path):
    with api_stand_in(tmp_path) as api:
        yield api


@pytest.fixture
async def store(api, tmp_path):
    (tmp_path / "token").write_text("token")
    async with ApiServer(api.url, api.ca_file, tmp_path / "token") as server:
        yield KubernetesStore(server)


async def test_a_write_is_sent_again_after_the_wait(api, store):
    api.throttle(times=1, seconds=1)
    assert await store.create(RUN, "team", task_run("run")) == {}
    first, second = api.seen
    assert first.body == second.body
    assert second.time - first.time >= 1


async def test_a_watch_is_opened_after_the_wait(api, store):
    api.answer = lambda _: (200, {"type": "ADDED", "object": {}}, {})
    api.throttle(times=1, seconds=1)
    assert [change.type async for change in store.watch(RUN, "team", "1")] == ["ADDED"]


async def test_the_wait_ends_at_the_deadline(api, store, monkeypatch):
    monkeypatch.setattr(limits, "KUBERNETES_REQUEST_SECONDS", 2)
    api.throttle(times=1, seconds=3600)
    with pytest.raises(StoreUnavailable, match="too many requests"):
        await store.get(RUN, "team", "run")
    assert len(api.seen) == 1


def test_the_header_may_be_seconds_a_date_or_nonsense():
    assert seconds_to_wait(" 7 ") == 7
    assert 3000 < seconds_to_wait(formatdate(time.time() + 3600, usegmt=True)) <= 3600
    assert {seconds_to_wait(header) for header in (None, "", "0", "-3", "soon")} == {1}
