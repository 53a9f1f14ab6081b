from dataclasses import replace
from types import SimpleNamespace

import pytest

from tests.support.waiting import async_eventually
from warmrun.apps.local.runtimes import NAMESPACE, ensure_runtime
from warmrun.common.tasks import running
from warmrun.runtimed.heartbeat import Heartbeat
from warmrun.store.kinds import POD
from warmrun.store.pods import RuntimePod
from warmrun_api import limits
from warmrun_api.errors import OwnerUnreachable
from warmrun_api.models import Language


async def test_the_features_of_a_server_that_starts_late_are_told_at_once(
    sqlite_store, monkeypatch
):
    monkeypatch.setattr(limits, "HEARTBEAT_SECONDS", 3600)
    pod = await ensure_runtime(sqlite_store, Language.PYTHON, ())
    server = SimpleNamespace(features=frozenset())
    heartbeat = Heartbeat(sqlite_store, pod, server)
    async with running(heartbeat.run()):
        await async_eventually(heartbeat.is_current)
        server.features = frozenset({"web"})
        assert not heartbeat.is_current()
        await async_eventually(heartbeat.is_current)
    assert RuntimePod.parse(await sqlite_store.get(POD, NAMESPACE, pod.name)).features == {
        "web",
        "revisions",
    }


@pytest.mark.parametrize("single_use", [False, True])
async def test_only_a_single_use_pod_isolates_and_its_first_beat_says_so(sqlite_store, single_use):
    pod = await ensure_runtime(sqlite_store, Language.PYTHON, ())

    class LateServer:
        features = frozenset() if single_use else frozenset({"isolation"})
        asked = False

        async def metrics(self):
            if not self.asked:
                self.asked = True
                raise OwnerUnreachable("not yet")
            self.features = frozenset({"isolation"})

    heartbeat = Heartbeat(sqlite_store, replace(pod, single_use=single_use), LateServer())
    async with running(heartbeat.run()):
        await async_eventually(heartbeat.is_fresh)
    told = RuntimePod.parse(await sqlite_store.get(POD, NAMESPACE, pod.name)).features
    assert ("isolation" in told) == single_use
