from types import SimpleNamespace

import pytest

from tests.support.objects import function
from warmrun.runtimed.uninstallation import UninstallWatcher
from warmrun.store.kinds import CONFIG_MAP
from warmrun_api import names
from warmrun_api.resources import FUNCTION

NS = "default"
SERVING = {"status": {"readyReplicas": 1, "conditions": []}}


@pytest.fixture
async def watcher(sqlite_store):
    await sqlite_store.create(CONFIG_MAP, NS, {"metadata": {"name": names.CONNECTION_CONFIG_MAP}})
    for runtime in ("python", "bash"):
        document = function(runtime)
        document["spec"]["runtime"] = runtime
        await sqlite_store.create(FUNCTION, NS, document)
        await sqlite_store.patch_status(FUNCTION, NS, runtime, SERVING)
    return UninstallWatcher(sqlite_store, SimpleNamespace(namespace=NS, runtime="python"))


async def ready_after_a_check(watcher, store):
    await watcher.check()
    functions = (await store.list(FUNCTION, NS)).items
    return {each["metadata"]["name"] for each in functions if each["status"].get("readyReplicas")}


async def test_its_own_functions_are_marked_once_the_chart_is_gone(watcher, sqlite_store):
    assert await ready_after_a_check(watcher, sqlite_store) == {"python", "bash"}
    await sqlite_store.delete(CONFIG_MAP, NS, names.CONNECTION_CONFIG_MAP)
    assert await ready_after_a_check(watcher, sqlite_store) == {"bash"}
    [ready] = (await sqlite_store.get(FUNCTION, NS, "python"))["status"]["conditions"]
    assert (ready["type"], ready["status"], ready["reason"]) == ("Ready", "False", "Uninstalled")


async def test_a_controller_that_still_runs_has_the_last_word(watcher, sqlite_store):
    await sqlite_store.delete(CONFIG_MAP, NS, names.CONNECTION_CONFIG_MAP)
    await watcher.check()
    await sqlite_store.patch_status(FUNCTION, NS, "python", SERVING)
    assert "python" in await ready_after_a_check(watcher, sqlite_store)
