"""How functions load again after a restart."""

import os
import signal

import pytest

from tests.support.local import LocalServer
from tests.support.objects import function, function_run
from tests.support.restarts import CORES, check_restart
from tests.support.runs import NS, call, ended, function_when, reason, run_when, started, workspace
from tests.support.waiting import eventually
from warmrun.common.home import CONNECTION_FILE

NOTES = """
def handler(event):
    if event:
        open("note", "w").write(event)
    return open("note").read()
"""


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="it pins the server to two cores")
def test_loads_are_paced_and_a_called_function_is_among_the_next(tmp_path):
    assert check_restart(tmp_path, functions=12, seconds_of_cpu=0.15) <= 4 * CORES


def test_a_run_that_has_been_ready_is_loaded_again_until_that_works(tmp_path):
    database = tmp_path / "database"
    database.touch()
    code = f"open({str(database)!r})" + NOTES
    idle = {"function": {"idleTimeoutSeconds": 2}}
    with LocalServer(tmp_path / "home") as server:
        server.api.create_function(NS, function("named", code))
        run = started(server, function_run("run", code))
        named = function_when(server, "named", "RolledOut")
        call(server, run, "kept"), server.client.invoke("named", "kept too")
        once = "import os\nos.mkdir('made')"  # This import can never work again.
        started(server, function_run("idle", once + NOTES, mode=idle))
        server.stop()
        database.unlink()
        server.start()

        failing = run_when(server, "run", lambda run: reason(run) == "RuntimeExecute")
        assert failing.status.phase == "Running" and "database" in failing.status.message
        eventually(lambda: "database" in server.client.get("named").status.conditions[0].message)
        database.touch()

        assert (call(server, run), server.client.invoke("named")) == ("kept", "kept too")
        again = run_when(server, "run", lambda run: run.status.phase == "Ready").status
        assert (again.endpoint, again.attempt) == (run.status.endpoint, 1)
        assert function_when(server, "named", "RolledOut").status.runs == named.status.runs
        assert reason(ended(server, "idle")) == "IdleTimeout"


def test_a_slow_restore_can_be_called_into_and_stopped(tmp_path):
    code = f"import os, time\nwhile os.path.exists({str(tmp_path / 'slow')!r}): time.sleep(0.1)"
    with LocalServer(tmp_path / "home") as server:
        slow = [started(server, function_run(f"a{n}", code + NOTES)) for n in range(4)]
        quick = started(server, function_run("quick"))
        server.stop()
        (tmp_path / "slow").touch()
        server.start(until_restored=False)
        assert call(server, quick, 7) == 7
        assert server.stop(signal.SIGTERM) == 0
        assert all(workspace(server, run).exists() for run in slow)
        assert not (server.home / CONNECTION_FILE).exists()
