"""Restarts a server whose Functions all take time to import, and checks how they come back."""

import os
from contextlib import contextmanager
from itertools import accumulate

from tests.support.local import LocalServer
from tests.support.objects import function
from tests.support.runs import NS, call, function_when
from tests.support.waiting import eventually

CORES = 2
# It is slow only at a restart. `begun` and `ended` record the order of the loads.
SLOW_IMPORT = """
    import os, pathlib, time

    def record(event):
        with open(os.environ["JOURNAL"], "a") as journal:
            journal.write(f"{event} {os.environ['NAME']}\\n")

    note = pathlib.Path("note")
    if note.exists():
        record("begun")
        until = time.process_time() + float(os.environ["SECONDS_OF_CPU"])
        while time.process_time() < until:
            pass
        record("ended")

    def handler(event):
        if event:
            note.write_text(event)
        return note.read_text()
"""


def check_restart(folder, functions, seconds_of_cpu):
    journal, names = folder / "journal", [f"f{number:03}" for number in range(functions)]

    def events():
        return [line.split() for line in journal.read_text().splitlines()]

    def begun():
        return [name for event, name in events() if event == "begun"]

    journal.touch()
    with _on_few_cores(), LocalServer(folder / "home") as server:
        for name in names:
            values = {"JOURNAL": journal, "NAME": name, "SECONDS_OF_CPU": seconds_of_cpu}
            env = [{"name": key, "value": str(value)} for key, value in values.items()]
            pool = {"minWorkers": 1, "maxWorkers": 1}
            server.api.create_function(NS, function(name, SLOW_IMPORT, env=env, pool=pool))
        for name in names:
            function_when(server, name, "RolledOut")
            server.client.invoke(name, name)
        before = server.api.list_runs(NS).items

        server.stop()
        server.start(until_restored=False)
        eventually(begun)
        # Left alone, these two would be the last to load.
        for name, calling in (
            (names[-1], lambda: server.client.invoke(names[-1])),
            (names[-2], lambda: call(server, before[-2])),
        ):
            earlier = len(begun())
            assert calling() == name
            assert begun().index(name) <= earlier + 2 * CORES

        eventually(lambda: len(events()) >= 2 * functions, timeout=functions * 10)
        for name in names:
            function_when(server, name, "RolledOut")
            assert server.client.invoke(name) == name
        after = server.api.list_runs(NS).items
    assert list(map(_identity, after)) == list(map(_identity, before))
    assert sorted(begun()) == names, "a load was repeated"
    return max(_loading_at_once(events()))


def _identity(run):
    return run.metadata.uid, run.status.phase, run.status.attempt, run.status.endpoint


def _loading_at_once(events):
    return accumulate(1 if event == "begun" else -1 for event, _ in events)


@contextmanager
def _on_few_cores():
    """A server inherits them. Only Linux can do this."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(cores)[:CORES])
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)
