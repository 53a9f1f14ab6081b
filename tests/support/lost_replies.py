"""Spawned calls over a network that fails: one table for every client.

A client's own test file subclasses `SpawnCases`, and gives the fixture `spawn`. That is a function
of a `Server`. It spawns a call of `default/f`, waits for its result, and returns the `output`, or
the error's `code`, `executed` and `detail`.
"""

import json
from dataclasses import replace

import pytest

from tests.support.resending import HANG_UP, Case, ScriptedServer, failed, http, problem
from warmrun_api import errors

_TIME = "2030-01-01T00:00:00Z"


def record(phase, status=200, **fields):
    names = {"id": f"call-{0:028}", "invocationId": "mine", "function": "f", "submitter": "me"}
    rest = {"phase": phase, "origin": "spawn", "attempts": 1, "creationTime": _TIME}
    return http(status, json.dumps(names | rest | fields))


ACCEPTED = record("Queued", 202)
SUCCEEDED = record("Succeeded", output=1, completionTime=_TIME)
PROXY_PAGE = http(502, "<h1>bad gateway</h1>", "text/html")

CASES = {
    "the reply is lost": Case([HANG_UP, PROXY_PAGE, ACCEPTED, SUCCEEDED], {"output": 1}),
    "the commit is in doubt": Case(
        [problem(errors.StoreUnavailable), ACCEPTED, SUCCEEDED], {"output": 1}
    ),
    "it is refused": Case([problem(errors.DatabaseFull)], failed("DatabaseFull", "no")),
    "a refusal does not clear a doubt": Case(
        [HANG_UP, problem(errors.Forbidden)], failed("ConnectionLost", "unknown")
    ),
    "resending is off": Case([PROXY_PAGE], failed("Internal", "unknown"), retry_seconds=0),
    "a wait outlasts faults": Case(
        [ACCEPTED, record("Running"), HANG_UP, PROXY_PAGE, problem(errors.NotReady), SUCCEEDED],
        {"output": 1},
        retry_seconds=0,
    ),
    "the call's own error ends the wait": Case(
        [ACCEPTED, record("Unknown", completionTime=_TIME, error=errors.Internal("x").problem())],
        failed("Internal", "unknown"),
    ),
    "the record is gone": Case([ACCEPTED, problem(errors.NotFound)], {"code": "NotFound"}),
}


class SpawnCases:
    @pytest.mark.parametrize("case", CASES.values(), ids=CASES)
    def test_a_spawn_is_sent_again_only_under_its_key(self, tmp_path, spawn, case):
        with ScriptedServer(tmp_path) as scripted:
            scripted.script = list(case.script)
            outcome = spawn(replace(scripted.server, retry_seconds=case.retry_seconds))
        assert {key: outcome.get(key) for key in case.outcome} == case.outcome, outcome
        assert len(scripted.received) == len(case.script), outcome
        [key] = set(scripted.keys)
        assert key
        if ACCEPTED not in case.script and outcome["executed"] == "unknown":
            assert key in outcome["detail"]
