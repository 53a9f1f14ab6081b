"""The guarantees, as checks of a history. Each check yields the cases that break it."""

from collections import Counter, defaultdict
from math import inf

from tests.chaos.history import NO_ANSWER, OK, TICK_SECONDS, home_of, path_of
from warmrun_api.limits import PEER_CONNECT_SECONDS

# A call can still be handed to a process that has died, until its death is noticed.
NOTICE_SECONDS = 2
# Less than any limit that a call to a silent Pod would run into.
PROBE_SECONDS = PEER_CONNECT_SECONDS - 1
_ASKED_FOR = {("Succeeded", OK), ("Failed", "HandlerError")}


def violations(history, recovery_seconds):
    """The broken guarantees, each with its cases."""
    ran = {execution.id: execution for execution in history.executions}
    sends = history.sends
    cases = {
        "ran twice": _repeated(history.executions),
        "ran, but was answered `no`": (s for s in sends if s.executed == "no" and s.id in ran),
        "did not run, but was answered as run": (
            s for s in sends if s.executed == "yes" and s.id not in ran
        ),
        "got another call's output": (s for s in sends if s.code == OK and s.output != s.id),
        "got no answer": (s for s in sends if s.code == NO_ANSWER),
        "`unknown` with no fault on its path": _unexplained(history, ran),
        "did not answer again in time": _late(history, recovery_seconds),
        "stopped answering, though it had a replica left": (
            s for s in history.probes if s.code != OK or s.ended - s.began > PROBE_SECONDS
        ),
        "object lost or changed": _lost(history),
        "leaked": history.leaks,
    } | _of_spawned_calls(history, ran)
    return {guarantee: found for guarantee, each in cases.items() if (found := list(each))}


def recovery_times(history, fault):
    """For each way to call, the time from the fault's end to the first 200 of a later call."""
    times = {}
    for send in history.sends:
        worked = send.code == OK and send.began >= fault.ended
        time = send.ended - fault.ended if worked else inf
        times[send.way] = min(time, times.get(send.way, inf))
    return times


def _of_spawned_calls(history, ran):
    spawns, records = history.spawns, history.records
    final = {record.call_id: record for record in records}
    accepted = [spawn for spawn in spawns if spawn.code == OK]
    refused = {spawn.id for spawn in spawns} - {s.id for s in spawns if s.executed != "no"}
    return {
        "spawned, but has no record": (s for s in accepted if s.output not in final),
        "spawned, but never ended": (r for r in records if r.ended is None),
        "spawn refused, but has a record": (r for r in records if r.id in refused),
        "spawn got no answer": (s for s in spawns if s.code == NO_ANSWER),
        "one key gave two calls": _with_two_calls(accepted, records),
        "a tick did not give one call": _miscounted_ticks(history),
        "ended as run, but did not run": (
            r for r in records if r.phase in ("Succeeded", "Failed") and r.id not in ran
        ),
        "ended in a way that nobody asked for": (
            r
            for r in records
            if r.ended and r.phase != "Unknown" and (r.phase, r.code) not in _ASKED_FOR
        ),
        "record has another call's output": (
            r for r in history.results if r.phase == "Succeeded" and r.output != r.id
        ),
        "record changed after its end": (
            r for r in history.results if final.get(r.call_id) != r._replace(output=None)
        ),
        "`Unknown` with no fault in its worker, server or Pod": _unknown_unexplained(history, ran),
    }


def _with_two_calls(accepted, records):
    calls = defaultdict(set)
    for spawn in accepted:
        calls[spawn.id].add(spawn.output)
    for record in records:
        calls[record.id].add(record.call_id)
    return (each for each in calls.items() if len(each[1]) > 1)


def _miscounted_ticks(history):
    for schedule, ticks in history.ticks.items():
        calls = sorted(each.created for each in history.records if each.submitter == schedule)
        in_turn = all(
            0 <= call - tick < TICK_SECONDS for tick, call in zip(ticks, calls, strict=False)
        )
        if len(calls) != len(ticks) or not in_turn:
            yield schedule, ticks, calls


def _unknown_unexplained(history, ran):
    for record in history.records:
        if record.phase == "Unknown":
            execution = ran.get(record.id)
            faults = [fault for fault in history.faults if _during(fault, record)]
            if not any(fault.parts & home_of(record, execution) for fault in faults):
                yield record, execution, [fault.name for fault in faults]


def _during(fault, send):
    return send.ended >= fault.began and send.began <= fault.ended + NOTICE_SECONDS


def _repeated(executions):
    times = Counter(execution.id for execution in executions)
    return (execution for execution in executions if times[execution.id] > 1)


def _unexplained(history, ran):
    for send in history.sends:
        if send.executed == "unknown":
            execution = ran.get(send.id)
            faults = [fault for fault in history.faults if _during(fault, send)]
            if not any(fault.parts & path_of(send, execution) for fault in faults):
                yield send, execution, [fault.name for fault in faults]


def _late(history, limit):
    for fault in history.outages():
        for way, time in recovery_times(history, fault).items():
            if time > limit:
                yield f"calls of the way {way!r} took {time:.1f} s after: {fault.name}"


def _lost(history):
    for name, states in history.promised.items():
        if (state := history.found.get(name)) not in states:
            yield f"{name} is at write {state}, and should be at one of {states}"
