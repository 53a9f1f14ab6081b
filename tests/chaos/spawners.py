"""Spawns calls all through a round, and reads their records."""

import itertools
from contextlib import closing
from datetime import datetime
from time import monotonic

from tests.chaos.callers import new_event
from tests.chaos.connection import Connection
from tests.chaos.history import OK, Record, Send, moment
from warmrun_api import limits

KEYED_SHARE = 0.5
# Of the calls with a key, those that are spawned again after a 202, over another connection.
REPEATED_SHARE = 0.2
_READS_PER_SECOND = 20
_LONG_SECONDS = 1.5
_BURST_INTERVAL_SECONDS = 8
_numbers = itertools.count()


def keep_spawning(gateway, name, rate, spawns, random, stop):
    """Only a call with a key is ever sent again. The `output` of a 202 is the record's ID."""
    with closing(Connection(gateway)) as first, closing(Connection(gateway)) as second:
        began = 0
        while not stop.wait(began + 1 / rate - monotonic()):
            began, event = monotonic(), new_event(f"spawn-{next(_numbers)}", random)
            keyed = random.random() < KEYED_SHARE
            spawns.append(spawn := _spawn(first, name, event, keyed))
            if keyed and (spawn.executed == "unknown" or random.random() < REPEATED_SHARE):
                spawns.append(spawn := _spawn(second, name, event, keyed))
                while spawn.code != OK and not stop.wait(0.1):
                    spawns.append(spawn := _spawn(second, name, event, keyed))


def keep_one_in_flight(gateway, spawns, stop):
    """Spawns long calls that overlap, so that every fault meets one."""
    with closing(Connection(gateway)) as connection:
        while not stop.wait(_LONG_SECONDS / 4):
            event = {"id": f"spawn-{next(_numbers)}", "pause": _LONG_SECONDS, "fail": False}
            spawns.append(_spawn(connection, "async", event, keyed=False))


def keep_bursting(gateway, spawns, stop):
    """Gives `scaled` more than one replica can do, and then the time to shrink again."""
    with closing(Connection(gateway)) as connection:
        while not stop.wait(_BURST_INTERVAL_SECONDS):
            for _ in range(8):
                event = {"id": f"spawn-{next(_numbers)}", "pause": 0.2, "fail": False}
                spawns.append(_spawn(connection, "scaled", event, keyed=False))


def _spawn(connection, name, event, keyed):
    id, began = event["id"], monotonic()
    headers = {"X-Kruntime-Invocation-ID": id} | ({"Idempotency-Key": id} if keyed else {})
    code, executed, document = connection.ask("POST", f"functions/{name}:spawn", event, headers)
    output = document.get("id", document.get("detail"))
    return Send(id, name, connection.port, began, monotonic(), code, executed, output)


def keep_reading(gateway, history, stop):
    """Waits for the newest call's result, as its submitter would. Only this sees outputs."""
    with closing(Connection(gateway)) as connection:
        while not stop.wait(1 / _READS_PER_SECOND):
            if history.spawns and (spawn := history.spawns[-1]).code == OK:
                answer = connection.ask(
                    "GET", f"functions/{spawn.function}/calls/{spawn.output}?wait=1"
                )
                if answer.code == OK and "completionTime" in answer.document:
                    history.results.append(_record(answer.document))


def records_of(connection, name, since):
    """Those of earlier rounds outlive their Function, and are left out."""
    path, token = f"functions/{name}/calls?limit={limits.CALL_PAGE_ITEMS}", ""
    while True:
        answer = connection.ask("GET", path + token)
        assert answer.code == OK, answer
        records = [_record(item) for item in answer.document["items"] if item["origin"] != "invoke"]
        yield from (record for record in records if record.created >= since)
        token = answer.document["metadata"].get("continue")
        if not token or (records and records[0].created < since):
            return
        token = f"&continue={token}"


def _record(document):
    def time_of(field):
        text = document.get(field)
        return text and moment(datetime.fromisoformat(text).timestamp())

    output = document.get("output")
    return Record(
        id=document["invocationId"],
        call_id=document["id"],
        function=document["function"],
        phase=document["phase"],
        code=document.get("error", {}).get("code", OK),
        created=time_of("creationTime"),
        began=time_of("dispatchTime"),
        ended=time_of("completionTime"),
        submitter=document["submitter"],
        output=output[-1] if isinstance(output, list) else output,
    )
