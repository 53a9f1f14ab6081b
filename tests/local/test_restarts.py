import signal
import socket
import stat
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from tests.support.local import LocalServer
from tests.support.objects import function, function_run, inline, task_run
from tests.support.runs import NS, call, ended, function_when, is_gone, reason, started, workspace
from tests.support.waiting import eventually

STUBBORN = """
    import pathlib, signal, subprocess, time
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    subprocess.Popen(["sleep", "300"])

    def handler(event):
        note = pathlib.Path("note")
        if event:
            note.write_text(event)
        return note.read_text()
"""


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize("sign", [signal.SIGKILL, signal.SIGTERM])
def test_a_restart_leaves_no_worker_and_loses_no_function(tmp_path, sign):
    with LocalServer(tmp_path / "home") as server:
        run = started(server, function_run("run", STUBBORN))
        call(server, run, "kept")
        bash = {"runtime": "bash", "source": inline("handler() { echo 7; }", "main.sh")}
        server.api.create_function(NS, function("named", **bash))
        named = function_when(server, "named", "RolledOut")
        server.api.create_run(NS, task_run("task", f"echo ran >> {tmp_path}/ran; sleep 300"))
        eventually((tmp_path / "ran").exists)
        processes, token = server.descendants(), server.token

        assert server.stop(sign) == (0 if sign == signal.SIGTERM else -sign)
        eventually(lambda: not any(map(is_alive, processes)))
        server.start()

        assert (call(server, run), server.client.invoke("named")) == ("kept", 7)
        again = server.api.get_run(NS, "run").status
        assert (again.endpoint, again.attempt) == (run.status.endpoint, 1)
        assert function_when(server, "named", "RolledOut").status.runs == named.status.runs
        assert server.token == token
        assert reason(ended(server, "task")) == "ExecutionLost"
        assert (tmp_path / "ran").read_text() == "ran\n"


def test_a_deletion_that_was_cut_short_is_finished(tmp_path):
    code = f"import time\ndef handler(event): open('{tmp_path}/begun', 'w'); time.sleep(300)"
    with LocalServer(tmp_path / "home") as server, ThreadPoolExecutor() as threads:
        run = started(server, function_run("run", code))
        threads.submit(call, server, run)
        eventually((tmp_path / "begun").exists)
        server.api.delete_run(NS, "run")
        stray = workspace(server, run).with_name("00000000-0000-4000-8000-000000000000.draft")
        stray.mkdir()
        server.stop(signal.SIGKILL)
        server.start()
        eventually(lambda: is_gone(server, "run"))
        assert not workspace(server, run).exists() and not stray.exists()


def test_a_second_server_on_the_same_state_is_refused(server):
    second = server.krt("dev", "--port", "0", check=False)
    assert second.returncode == 1 and "already running" in second.stderr
    assert server.krt("get").returncode == 0


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        refused = LocalServer(tmp_path / "home").krt("dev", "--port", port, check=False)
    assert refused.returncode == 1 and f"port {port} is in use" in refused.stderr


@pytest.mark.parametrize("file", ["connection.json", "token", "state.db", "state.db-wal"])
def test_what_is_secret_is_private(server, file):
    assert stat.S_IMODE((server.home / file).stat().st_mode) == 0o600


def test_a_pool_that_does_not_fit_is_reported_and_survives_a_restart(tmp_path):
    def resized(workers, outcome):
        pool = {"minWorkers": workers, "maxWorkers": workers}
        server.api.patch_function(NS, "f", {"spec": {"pool": pool}})
        return function_when(server, "f", outcome)

    with LocalServer(tmp_path / "home") as server:
        server.api.create_function(NS, function("f"))
        function_when(server, "f", "RolledOut")
        assert "POOL_MAX_TOTAL_PODS" in resized(500, "Unschedulable").status.conditions[-1].message
        server.stop()
        server.start()
        assert server.client.invoke("f", 1) == 1
        function_when(server, "f", "Unschedulable")
        resized(2, "RolledOut")
