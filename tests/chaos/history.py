"""What happened in one round, as the callers, the handlers and the faults each saw it."""

import time
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

OK = "OK"
NO_ANSWER = "NoAnswer"
TICK_SECONDS = 60
# The port of a call that a handler makes. Its connection may lead to any gateway.
FROM_A_POD = -1
_CLOCK_OFFSET = time.time() - time.monotonic()


def moment(seconds_since_1970):
    """A history's times are all on the monotonic clock."""
    return seconds_since_1970 - _CLOCK_OFFSET


class Send(NamedTuple):
    """One call, sent once. `port` names its connection, and `output` is what a 200 held."""

    id: str
    function: str
    port: int
    began: float
    ended: float
    code: str
    executed: str
    output: object = None
    way: str = ""


class Record(NamedTuple):
    """The record of a spawned call. `id` is its invocation ID, and `began` its last dispatch."""

    id: str
    call_id: str
    function: str
    phase: str
    code: str
    created: float
    began: float | None
    ended: float | None
    submitter: str = ""
    output: object = None


class Execution(NamedTuple):
    """The start of a handler or a task. `pause` is how long it then meant to sleep."""

    id: str
    function: str
    host: str
    pid: int
    pause: float = 0


class Fault(NamedTuple):
    """`parts` are the parts of calls' paths that it struck. See `path_of`."""

    name: str
    parts: frozenset
    began: float
    ended: float


@dataclass
class History:
    """`promised` has the states that each object may be in, given the answers to its writes.

    A state is the number of a write, or None for absent. `found` has those at the end.
    `writes` counts those answers by their code.

    `probes` are the sends that a fault should have left alone, such as those to another node.

    `results` are ended records that were read during the round, and `records` all at its end.
    `ticks` has the times at which each Schedule should have made a call, by its submitter's name.
    `changes` counts the canaries, their ends, and the reasons for which Functions changed size.
    """

    sends: list[Send] = field(default_factory=list)
    executions: list[Execution] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    promised: dict[str, set] = field(default_factory=dict)
    found: dict[str, str] = field(default_factory=dict)
    writes: Counter[str] = field(default_factory=Counter)
    leaks: list[str] = field(default_factory=list)
    spawns: list[Send] = field(default_factory=list)
    results: list[Record] = field(default_factory=list)
    records: list[Record] = field(default_factory=list)
    ticks: dict[str, list[float]] = field(default_factory=dict)
    probes: list[Send] = field(default_factory=list)
    changes: Counter[str] = field(default_factory=Counter)

    def calls_run(self):
        return sum(execution.function != "task" for execution in self.executions)

    def spawned_calls_run(self):
        return sum(execution.id.startswith("spawn-") for execution in self.executions)

    def outages(self):
        """The faults, with those that struck at once as one."""
        outages = []
        for fault in sorted(self.faults, key=lambda fault: fault.began):
            if outages and fault.began <= outages[-1].ended:
                outages[-1] = outages[-1]._replace(ended=max(fault.ended, outages[-1].ended))
            else:
                outages.append(fault)
        return outages


def path_of(send, execution):
    """A call that never started may have been on its way to any Pod, or any of its workers."""
    if execution is None:
        return {("connection", send.port), ("any Pod",), ("any worker", send.function)}
    return {("connection", send.port), ("Pod", execution.host), *_worker_of(execution)}


def home_of(record, execution):
    """What a spawned call cannot outlive. It has no connection, and does not need runtimed."""
    if execution is None:
        return {("any server",), ("any worker", record.function)}
    return {("server", execution.host), *_worker_of(execution)}


def _worker_of(execution):
    host = execution.host
    return ("worker", host, execution.pid), ("template", host, execution.function)


def preloaded_parts(execution):
    return {("template", execution.host, execution.function), ("any worker", execution.function)}


def worker_parts(execution):
    return {("worker", execution.host, execution.pid), ("any worker", execution.function)}


def runtimed_parts(host):
    return {("Pod", host), ("any Pod",)}


def pod_parts(host):
    return runtimed_parts(host) | {("server", host), ("any server",)}


def connection_parts(ports):
    return {("connection", port) for port in (*ports, FROM_A_POD)}
