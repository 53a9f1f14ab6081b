"""Keeps a canary going all through a round, and notes how the Functions scale."""

import itertools
from contextlib import closing

from tests.chaos.connection import Connection
from tests.chaos.functions import CANARIED
from tests.chaos.history import OK

_LOOK_SECONDS = 0.3
# A canary ends once it has been seen to serve this many times.
_LOOKS_PER_CANARY = 6
_numbers = itertools.count()


def keep_releasing(gateway, changes, stop):
    """Gives one Function after another a canary, which it promotes or rolls back in turn."""
    with closing(Connection(gateway)) as connection:
        for name, end in zip(itertools.cycle(CANARIED), itertools.cycle(["promote", "rollback"])):
            served = 0
            while served < _LOOKS_PER_CANARY:
                if stop.wait(_LOOK_SECONDS):
                    return
                served += _has_serving_canary(connection, name)
            changes["canary"] += 1
            if connection.ask("POST", f"functions/{name}:{end}", {}).code == OK:
                changes[end] += 1


def keep_watching_sizes(gateway, changes, stop):
    """Counts the changes of size that it sees, by their reason."""
    last = {}
    with closing(Connection(gateway)) as connection:
        while not stop.wait(_LOOK_SECONDS):
            for name in ("scaled", "sleepy"):
                scaling = _status(connection, name).get("scaling")
                if scaling and scaling != last.get(name):
                    changes[scaling["reason"]] += 1
                    last[name] = scaling


def _has_serving_canary(connection, name):
    """Deploys one if there is none, or if it was withdrawn."""
    status = _status(connection, name)
    canary = status.get("canary", {})
    if status.get("readyRevision") and (not canary or "withdrawn" in canary):
        release = {"name": "RELEASE", "value": str(next(_numbers))}
        spec = {"env": [release], "canary": {"percent": 30}}
        connection.ask("PATCH", f"functions/{name}", {"spec": spec})
    return bool(canary.get("percent"))


def _status(connection, name):
    """Empty unless it speaks of the latest spec."""
    code, _, document = connection.ask("GET", f"functions/{name}")
    if code != OK:
        return {}
    status = document.get("status", {})
    return status if status.get("observedGeneration") == document["metadata"]["generation"] else {}
