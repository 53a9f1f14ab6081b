"""Writes a sample state folder with spawned calls and a Schedule. Its keys and token guard nothing.

Given a commit, it has that release write the folder. Otherwise today's server does.
"""

import json
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.compatibility.releases import Release
from tests.local.states.record import SAMPLES
from tests.support.local import LocalServer
from tests.support.objects import function
from tests.support.runs import NS, function_when
from tests.support.waiting import PATIENCE, eventually
from warmrun.durable import migrations

# So that the sample's records neither expire nor are deleted as it ages.
FOR_A_CENTURY = {"KRT_CALLS_EXPIRY": "876000h", "KRT_CALLS_RETENTION": "876000h"}
FORMATS = sorted(path.stem for path in Path(migrations.__file__).parent.glob("versions/v*.py"))
HALVE = "def handler(event): return event / 2"


def fill(server):
    """Leaves ended calls of `halve`, and a queued call of `paused`, which has no replica."""
    client = server.client
    server.api.create_function(NS, function("halve", HALVE))
    server.api.create_function(NS, function("paused", HALVE, replicas=0))
    function_when(server, "halve", "RolledOut")
    client.spawn("halve", 4, idempotency_key="once").wait(PATIENCE)
    client.spawn("halve", "text").wait(PATIENCE)
    client.spawn("paused", 6).cancel()
    client.spawn("paused", 8)
    spec = {"function": "halve", "cron": "0 3 29 2 *", "timeZone": "Europe/Paris", "input": 10}
    schedule = {"apiVersion": function("any")["apiVersion"], "kind": "Schedule"}
    schedule |= {"metadata": {"name": "leap"}, "spec": spec | {"missedTicks": "Skip"}}
    server.api.create_schedule(NS, schedule)
    client.trigger("leap")
    eventually(lambda: server.api.get_schedule(NS, "leap").status.last_result)


def summary(server):
    """What a user would miss."""
    schedule = server.api.get_schedule(NS, "leap")
    found = {
        "schedule": {
            "uid": schedule.metadata.uid,
            "spec": schedule.spec.document(),
            "status": schedule.status.model_dump(include={"last_call", "last_result"}),
        }
    }
    for name in ("halve", "paused"):
        ids = (record.id for record in server.client.calls(name))
        records = (server.api.get_call(NS, name, each, with_input=True) for each in ids)
        found[name] = [each.model_copy(update={"obstacle": None}).document() for each in records]
    return found


def format_of(home):
    with closing(sqlite3.connect(home / "calls.db")) as database:
        return database.execute(f"SELECT version_num FROM {migrations.VERSION_TABLE}").fetchone()[0]


def main(commit=None):
    krt = commit and Release(commit).bin / "krt"
    with tempfile.TemporaryDirectory() as folder:
        with LocalServer(Path(folder, "home"), env=FOR_A_CENTURY, krt=krt) as server:
            fill(server)
            found = summary(server)
        sample = SAMPLES / f"format-calls-{format_of(server.home)}"
        remade = shutil.ignore_patterns("__pycache__", "venvs", "logs", "homes")
        shutil.copytree(server.home, sample / "home", ignore=remade)
    (sample / "objects.json").write_text(json.dumps(found, indent=2) + "\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
