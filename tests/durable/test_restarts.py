"""Spawned calls while `krt dev`, or its database, stops and starts."""

import signal

import pytest

from tests.support.local import LocalServer
from tests.support.objects import function
from tests.support.waiting import PATIENCE, eventually

NS = "default"
# Notes that it ran, and then waits for a file.
CODE = """
import pathlib, time

def handler(event):
    with open(event["ledger"], "a") as ledger:
        print(event["name"], file=ledger)
    while event["gate"] and not pathlib.Path(event["gate"]).exists():
        time.sleep(0.01)
    return event["name"]
"""


class Site:
    def __init__(self, server, folder):
        self.server, self._ledger, self.gate = server, folder / "ledger", folder / "gate"
        self._ledger.touch()
        server.api.create_function(NS, function("f", CODE, pool={"maxWorkers": 1}))

    def spawn(self, name, gated=False):
        event = {"name": name, "ledger": str(self._ledger), "gate": gated and str(self.gate)}
        return self.server.api.spawn_function(NS, "f", event)

    def ran(self):
        return self._ledger.read_text().split()

    def ended(self, call):
        return self.server.api.get_call(NS, "f", call.id, wait=PATIENCE)


@pytest.fixture
def site(tmp_path, database_url):
    with LocalServer(tmp_path / "home", env={"KRT_CALLS_DATABASE_URL": database_url}) as server:
        yield Site(server, tmp_path)


def test_after_a_kill_queued_calls_run_and_the_lost_one_is_not_repeated(site):
    lost = site.spawn("lost", gated=True)
    eventually(site.ran)
    waiting = site.spawn("waiting")
    site.server.stop(signal.SIGKILL)
    site.server.start()
    assert (site.ended(lost).phase, site.ended(waiting).phase) == ("Unknown", "Succeeded")
    assert site.ran() == ["lost", "waiting"]

    site.server.stop(signal.SIGKILL)  # This time it leaves a lease on an empty queue.
    site.server.start()
    assert site.ended(site.spawn("later")).phase == "Succeeded"


@pytest.mark.parametrize("engine", ["sqlite"])
def test_a_stop_lets_the_running_call_end_and_keeps_the_rest(site):
    running = site.spawn("running", gated=True)
    eventually(site.ran)
    waiting = site.spawn("waiting")
    site.server.process.send_signal(signal.SIGTERM)
    site.gate.touch()
    assert site.server.process.wait(PATIENCE) == 0
    site.server.stop()
    site.server.start()
    assert [site.ended(call).output for call in (running, waiting)] == ["running", "waiting"]
    assert site.ran() == ["running", "waiting"]


@pytest.mark.parametrize("engine", ["postgres"])
def test_a_result_waits_for_its_database_to_come_back(site, postgres):
    running = site.spawn("running", gated=True)
    eventually(site.ran)
    waiting = site.spawn("waiting")
    postgres.kill()
    try:
        site.gate.touch()
        eventually(lambda: "default/f wait" in site.server.log.read_text())
    finally:
        postgres.start()
    assert [site.ended(call).output for call in (running, waiting)] == ["running", "waiting"]
    assert site.ran() == ["running", "waiting"]
