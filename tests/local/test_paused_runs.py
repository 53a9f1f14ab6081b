import signal
import time

from tests.support.local import LocalServer
from tests.support.objects import ECHO, function_run, task_run
from tests.support.runs import NS, ended, settled
from tests.support.waiting import eventually
from warmrun.common.retries import seconds_until

TIMEOUT = 4


def test_a_task_or_a_load_that_ended_while_the_server_was_paused_keeps_its_result(tmp_path):
    endings = {"good": "exit 0", "bad": "exit 3", "slow": "sleep 300"}
    with LocalServer(tmp_path / "home") as server:
        wait = f"import os, time\nwhile not os.path.exists('{tmp_path}/go'): time.sleep(.05)\n"
        code = f"open('{tmp_path}/load', 'w')\n{wait}{ECHO}"
        server.api.create_run(NS, function_run("load", code, pool={"readyTimeout": f"{TIMEOUT}s"}))
        eventually((tmp_path / "load").exists)
        for name, ending in endings.items():
            script = f"touch {tmp_path}/{name}; until [ -e {tmp_path}/go ]; do sleep .05; done; "
            server.api.create_run(NS, task_run(name, script + ending, timeout=f"{TIMEOUT}s"))
        eventually(lambda: all((tmp_path / name).exists() for name in endings))
        last_start = server.api.get_run(NS, "slow").status.start_time
        server.process.send_signal(signal.SIGSTOP)
        try:
            (tmp_path / "go").touch()
            # The Runtime Server's own timer is rounded up to a whole second.
            time.sleep(seconds_until(last_start, plus=TIMEOUT + 2))
        finally:
            server.process.send_signal(signal.SIGCONT)
        statuses = [ended(server, name).status for name in endings]
        assert settled(server, "load").status.phase == "Ready"
    results = [(status.phase, status.exit_code) for status in statuses]
    assert results == [("Succeeded", 0), ("Failed", 3), ("Timeout", None)]
