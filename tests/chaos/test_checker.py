"""Each check fails on the smallest history that breaks its guarantee, and on that alone."""

from dataclasses import replace

import pytest

from tests.chaos import totals
from tests.chaos.checker import NOTICE_SECONDS, violations
from tests.chaos.history import (
    FROM_A_POD,
    NO_ANSWER,
    OK,
    Execution,
    Fault,
    History,
    Record,
    Send,
    connection_parts,
    pod_parts,
    preloaded_parts,
    runtimed_parts,
    worker_parts,
)

RECOVERY_SECONDS = 10
RAN = Execution("a", "f", "pod", 7)
SUCCESS = Send("a", "f", 4000, 10, 11, OK, "yes", "a")
CRASH = SUCCESS._replace(code="WorkerCrashed", executed="unknown")
REFUSAL = SUCCESS._replace(code="NotReady", executed="no")
NOT_SPARED = "stopped answering, though it had a replica left"
UNEXPLAINED = "`unknown` with no fault on its path"


def crashed(parts, at=10.5, executions=(RAN,), next_answer=15):
    later = Send("b", "f", 4001, next_answer, next_answer, OK, "yes", "b")
    executions = [*executions, RAN._replace(id="b")]
    return History([CRASH, later], executions, [Fault("kill", frozenset(parts), at, at)])


def with_send(history, send):
    return replace(history, sends=[*history.sends, send])


def with_fault(history, fault):
    return replace(history, faults=[*history.faults, fault])


ACCEPTED = SUCCESS._replace(output="call-1")
DONE = Record("a", "call-1", "f", "Succeeded", OK, 9, 10, 11)
LOST = DONE._replace(phase="Unknown", code="ConnectionLost")
LOST_FOR_NOTHING = "`Unknown` with no fault in its worker, server or Pod"


def spawned(*records, spawns=(ACCEPTED,), executions=(RAN,), results=(), struck=None):
    faults = [] if struck is None else [Fault("kill", frozenset(struck), 10.5, 10.5)]
    return History([], executions, faults, spawns=spawns, records=records, results=results)


CASES = {
    "a success": (History([SUCCESS], [RAN]), None),
    "a refusal": (History([REFUSAL]), None),
    "a second execution": (History([SUCCESS], [RAN, RAN._replace(pid=8)]), "ran twice"),
    "a refusal that ran": (History([REFUSAL], [RAN]), "ran, but was answered `no`"),
    "a success that did not run": (History([SUCCESS]), "did not run, but was answered as run"),
    "crossed replies": (
        History([SUCCESS._replace(output="b")], [RAN]),
        "got another call's output",
    ),
    "silence": (History([CRASH._replace(code=NO_ANSWER, executed="")]), "got no answer"),
    "a quick probe": (History(probes=[SUCCESS]), None),
    "a slow probe": (History(probes=[SUCCESS._replace(ended=20)]), NOT_SPARED),
    "a refused probe": (History(probes=[REFUSAL]), NOT_SPARED),
    "its worker died": (crashed(worker_parts(RAN)), None),
    "its Pod died": (crashed(pod_parts("pod")), None),
    "its gateway died": (crashed(connection_parts([4000])), None),
    "a worker died before it started": (crashed(worker_parts(RAN), executions=()), None),
    "nothing died": (History([CRASH], [RAN]), UNEXPLAINED),
    "the controller died": (crashed(()), UNEXPLAINED),
    "another worker died": (crashed(worker_parts(RAN._replace(pid=8))), UNEXPLAINED),
    "another Pod died": (crashed(pod_parts("other")), UNEXPLAINED),
    "another gateway died": (crashed(connection_parts([4001])), UNEXPLAINED),
    "another Function's worker died": (
        crashed(worker_parts(RAN._replace(function="g")), executions=()),
        UNEXPLAINED,
    ),
    "its Pod died earlier": (crashed(pod_parts("pod"), at=9 - NOTICE_SECONDS), UNEXPLAINED),
    "its Pod died later": (crashed(pod_parts("pod"), at=12), UNEXPLAINED),
    "a slow recovery": (crashed(pod_parts("pod"), next_answer=21), "did not answer again in time"),
    "no recovery": (
        replace(crashed(pod_parts("pod")), sends=[CRASH]),
        "did not answer again in time",
    ),
    "one way to call stays silent": (
        with_send(crashed(pod_parts("pod")), REFUSAL._replace(id="c", way="MCP")),
        "did not answer again in time",
    ),
    "a recovery after the later of two faults": (
        with_fault(
            crashed(pod_parts("pod"), next_answer=21), Fault("freeze", frozenset(), 10.5, 12)
        ),
        None,
    ),
    "two faults, both elsewhere": (
        with_fault(crashed(pod_parts("other")), Fault("freeze", frozenset(), 10.5, 12)),
        UNEXPLAINED,
    ),
    "its preloaded template died": (crashed(preloaded_parts(RAN)), None),
    "another Function's template died": (
        crashed(preloaded_parts(RAN._replace(function="g"))),
        UNEXPLAINED,
    ),
    "a nested call's gateway died": (
        with_send(crashed(connection_parts([4000])), CRASH._replace(id="c", port=FROM_A_POD)),
        None,
    ),
    "a write in doubt": (History(promised={"x": {None, "1"}}, found={"x": "1"}), None),
    "a lost object": (History(promised={"x": {"1"}}), "object lost or changed"),
    "a lost edit": (History(promised={"x": {"2"}}, found={"x": "1"}), "object lost or changed"),
    "a lost deletion": (
        History(promised={"x": {None}}, found={"x": "1"}),
        "object lost or changed",
    ),
    "a leak": (History(leaks=["process"]), "leaked"),
    "a spawned call": (spawned(DONE, results=[DONE._replace(output="a")]), None),
    "a lost record": (spawned(), "spawned, but has no record"),
    "a stuck call": (
        spawned(DONE._replace(phase="Running", ended=None)),
        "spawned, but never ended",
    ),
    "a refused spawn that ran": (
        spawned(DONE, spawns=[REFUSAL]),
        "spawn refused, but has a record",
    ),
    "a spawn in doubt, and then refused": (spawned(DONE, spawns=[CRASH, REFUSAL]), None),
    "a silent spawn": (spawned(spawns=[CRASH._replace(code=NO_ANSWER)]), "spawn got no answer"),
    "a forgotten key": (spawned(DONE, DONE._replace(call_id="call-2")), "one key gave two calls"),
    "a tick": (replace(spawned(DONE), ticks={"": [8]}), None),
    "a missed tick": (replace(spawned(DONE), ticks={"": [8, 68]}), "a tick did not give one call"),
    "a repeated tick, and a missed one": (
        replace(
            spawned(DONE, LOST._replace(id="b", call_id="call-2"), struck=pod_parts("pod")),
            ticks={"": [8, 68]},
        ),
        "a tick did not give one call",
    ),
    "a made-up result": (spawned(DONE, executions=()), "ended as run, but did not run"),
    "a cancelled call": (
        spawned(DONE._replace(phase="Cancelled", code="Cancelled")),
        "ended in a way that nobody asked for",
    ),
    "crossed results": (
        spawned(DONE, results=[DONE._replace(output="b")]),
        "record has another call's output",
    ),
    "a second end": (spawned(DONE, results=[LOST]), "record changed after its end"),
    "lost with its worker": (spawned(LOST, struck=worker_parts(RAN)), None),
    "lost with its server": (spawned(LOST, struck=pod_parts("pod")), None),
    "lost with another server": (spawned(LOST, struck=pod_parts("other")), LOST_FOR_NOTHING),
    "lost with runtimed": (spawned(LOST, struck=runtimed_parts("pod")), LOST_FOR_NOTHING),
    "lost with a dispatcher": (spawned(LOST, struck=()), LOST_FOR_NOTHING),
}


@pytest.mark.parametrize("case", CASES)
def test_a_history(case):
    history, broken = CASES[case]
    assert list(violations(history, RECOVERY_SECONDS)) == ([broken] if broken else [])


def test_a_full_run_that_falls_short_fails(tmp_path, capsys):
    pair = [Fault("a + b", frozenset(), 1, 2)] * 2
    history = History(executions=[RAN, RAN._replace(id="spawn-1")], faults=pair)
    for _ in range(50):
        totals.append(tmp_path / "totals", [history])
    with pytest.raises(SystemExit, match=r"least 300,000 calls that ran, 50,000 of them spawned$"):
        totals.check(tmp_path / "totals")
    assert "100 calls that ran, 50 of them spawned, 100 faults, 50 times" in capsys.readouterr().out
