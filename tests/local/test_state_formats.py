import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.local.states import record_calls
from tests.local.states.record import SAMPLES, summary
from tests.support.local import LocalServer
from tests.support.runs import NS, call, function_when
from tests.support.waiting import PATIENCE
from warmrun.store.database import FORMAT


def copy_of(number, folder):
    return shutil.copytree(SAMPLES / f"format-{number}" / "home", folder / "home")


def files_of(home):
    return {path: path.is_file() and path.read_bytes() for path in home.rglob("*")}


@pytest.mark.parametrize("number", range(1, FORMAT + 1))
def test_the_state_of_every_format_opens_whole(tmp_path, number):
    home = copy_of(number, tmp_path)
    token, authority = (home / "token").read_text(), (home / "ca.crt").read_text()
    with LocalServer(home) as server:
        assert (server.token, server.ca_file.read_text()) == (token, authority)
        assert server.client.invoke("greeter") == "good morning"
        assert call(server, server.api.get_run(NS, "counter")) == 2
        function_when(server, "greeter", "RolledOut")
        assert summary(server) == json.loads(
            (SAMPLES / f"format-{number}/objects.json").read_text()
        )


@pytest.mark.parametrize("version", record_calls.FORMATS)
def test_the_calls_and_schedules_of_every_format_open_whole_and_go_on(tmp_path, version):
    stored = json.loads((SAMPLES / f"format-calls-{version}/objects.json").read_text())
    home = copy_of(f"calls-{version}", tmp_path)
    with LocalServer(home, env=record_calls.FOR_A_CENTURY) as server:
        assert record_calls.summary(server) == stored
        client, (_, failed, keyed), (queued, _) = server.client, stored["halve"], stored["paused"]
        assert client.spawn("halve", 4, idempotency_key="once").id == keyed["id"]
        assert client.replay("halve", failed["id"]).wait(PATIENCE).error.error_type == "TypeError"
        assert client.spawned("halve", client.trigger("leap")).result(PATIENCE) == 5
        server.api.patch_function(NS, "paused", {"spec": {"replicas": 1}})
        assert client.spawned("paused", queued["id"]).result(PATIENCE) == 4


def test_the_state_of_a_later_release_is_refused_untouched(tmp_path):
    home = copy_of(FORMAT, tmp_path)
    with closing(sqlite3.connect(home / "state.db")) as database:
        database.execute(f"PRAGMA user_version = {FORMAT + 1}")
    before = files_of(home)
    refused = LocalServer(home).krt("dev", "--port", "0", check=False)
    assert refused.returncode == 1 and "Upgrade warmrun" in refused.stderr
    assert files_of(home) == before
