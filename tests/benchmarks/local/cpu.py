"""The CPU time of a warm call, in the server and its workers, beside the last release's."""

from tests.benchmarks import wrk
from tests.benchmarks.report import Row
from tests.compatibility.releases import RELEASES
from tests.support.local import LocalServer

# The handler, the connections, and whether each request has a new header.
CASES = [
    ("plain", 1, False),
    ("plain", 32, False),
    ("coroutine", 32, False),
    ("coroutine", 32, True),
]


def measure(bench):
    release = RELEASES[-1]
    # Both are new, so that neither carries what earlier benchmarks left behind.
    with (
        LocalServer(bench.folder / "cpu-today") as new,
        LocalServer(bench.folder / "cpu-release", krt=release.bin / "krt") as old,
    ):
        for handler, connections, varied in CASES:
            with bench.deployed(handler, new) as ours, bench.deployed(handler, old) as theirs:
                sides = (each._replace(keyed=varied) for each in (ours, theirs))
                today, then = bench.rounds.loads(*sides, connections=connections)
            measured = f"CPU for a call at {connections}, {handler}"
            measured += ", no head repeated" if varied else ""
            yield Row(measured, "µs", today.cpu, f"release {release}", then.cpu, at_most=1.1)


def microseconds_per_call(server, subject, connections, seconds):
    wrk.load(subject, connections, 1, wrk.SMALL_BODY)  # starts the workers that this load needs
    used, calls = cpu_seconds(server), subject.executions()
    wrk.load(subject, connections, seconds, wrk.SMALL_BODY)
    return 1e6 * (cpu_seconds(server) - used) / (subject.executions() - calls)


def cpu_seconds(server):
    return wrk.cpu_seconds(server.process.pid)
