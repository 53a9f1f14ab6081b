"""Prints the figures of some rounds, and fails if they broke a guarantee."""

from collections import Counter, defaultdict
from itertools import pairwise
from math import inf

from tests.chaos.checker import recovery_times, violations
from tests.chaos.history import OK
from tests.chaos.totals import in_words, totals_of
from tests.chaos.ways import FROM_ZERO, NESTED, WAYS

_CHANGES = ("canary", "promote", "rollback", "ScaledUp", "Woken")


def judge(histories, recovery_seconds):
    print("", *_totals(histories), "", *_table(histories), sep="\n")
    complaints = [
        f"round {number}, {guarantee}: {len(cases)}" + "".join(f"\n  {c}" for c in cases[:10])
        for number, history in enumerate(histories, 1)
        for guarantee, cases in violations(history, recovery_seconds).items()
    ]
    assert not complaints, "\n".join(complaints)


def assert_covered(histories):
    """The rounds answered each way to call, and had canaries and changes of size."""
    ways = {send.way for history in histories for send in history.sends if send.code == OK}
    assert ways == {*WAYS, NESTED}
    assert {change for history in histories for change in history.changes} >= set(_CHANGES)


def faults_without_spawned_calls(history):
    """Those that began while none was in flight."""
    sent = [record for record in history.records if record.began and record.ended]
    return [
        fault.name
        for fault in history.faults
        if not any(record.began <= fault.began <= record.ended for record in sent)
    ]


def _totals(histories):
    answers = Counter((s.code, s.executed) for history in histories for s in history.sends)
    writes = sum((history.writes for history in histories), Counter())
    ways = Counter(send.way for history in histories for send in history.sends)
    yield in_words(totals_of(histories))
    yield f"{writes.total():,} writes: {dict(writes)}"
    yield f"changes: {dict(sum((history.changes for history in histories), Counter()))}"
    yield f"{answers.total():,} ordinary calls: {dict(ways)}"
    for (code, executed), count in answers.most_common():
        yield f"{count:>10,} {code} (executed: {executed})"
    if waits := [send.ended - send.began for history in histories for send in history.probes]:
        yield f"{len(waits):,} calls beside a node that was cut off, in at most {max(waits):.2f} s"
    spawns = Counter(spawn.code for history in histories for spawn in history.spawns)
    phases = Counter(record.phase for history in histories for record in history.records)
    ticks = sum(len(times) for history in histories for times in history.ticks.values())
    yield f"{spawns.total():,} spawns: {dict(spawns)}"
    yield f"{phases.total():,} spawned calls, {ticks} of them for ticks: {dict(phases)}"


def _table(histories):
    by_name = defaultdict(list)
    for history in histories:
        for fault, following in pairwise([*history.outages(), None]):
            by_name[fault.name].append(_effects(history, fault, following))
    yield (
        "| fault | times | `no` | `unknown` | longest silence, s | answering again after, s "
        "| spawned `Unknown` | slowest spawned call, s |"
    )
    yield "|---|--:|--:|--:|--:|--:|--:|--:|"
    for name, effects in sorted(by_name.items()):
        refused, unknown, silence, recovery, lost, slowest = zip(*effects, strict=True)
        counts = f"{len(effects)} | {sum(refused):,} | {sum(unknown):,}"
        spawned = f"{sum(lost)} | {max(slowest):.1f}"
        yield f"| {name} | {counts} | {max(silence):.1f} | {max(recovery):.1f} | {spawned} |"


def _effects(history, fault, following):
    """A call counts for the last fault that began before it ended.

    The times leave out calls from zero, whose caller is silent on purpose.
    """
    until = following.began if following else inf
    sends = [send for send in history.sends if fault.began <= send.ended < until]
    executed = Counter(send.executed for send in sends)
    last_answer, silence = defaultdict(lambda: fault.began), 0
    for send in sends:
        if send.code == OK and send.way != FROM_ZERO:
            silence = max(silence, send.ended - last_answer[send.way])
            last_answer[send.way] = send.ended
    recovery = max(time for way, time in recovery_times(history, fault).items() if way != FROM_ZERO)
    records = [each for each in history.records if fault.began <= (each.ended or inf) < until]
    lost = sum(record.phase == "Unknown" for record in records)
    slowest = max((record.ended - record.created for record in records), default=0)
    return executed["no"], executed["unknown"], silence, recovery, lost, slowest
