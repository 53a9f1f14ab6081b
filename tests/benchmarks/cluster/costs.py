"""The CPU time that each program spends on a call, beside the floor's. It needs the test cluster,
where this process can see those of the Pods.
"""

from collections import Counter
from contextlib import suppress

import psutil

from tests.benchmarks import wrk
from tests.benchmarks.report import Row

# By a word of each one's command line.
PROGRAMS = {
    "warmrun.apps gateway": "gateway",
    "warmrun.apps runtimed": "runtimed",
    "warmrun.apps server": "Runtime Server",
    "worker/boot.py": "workers",
    "floor:app": "floor",
    "warmrun.apps controller": "controller",
}


def measure(bench):
    with bench.deployed("coroutine") as echo:
        for connections in (1, 32):
            ours, floor = (_cost(bench, each, connections) for each in (echo, bench.floor))
            for program in list(PROGRAMS.values())[:-2]:
                measured = f"CPU for a call at {connections}, {program}"
                yield Row(measured, "µs", ours[program], "floor", floor["floor"])


def _cost(bench, subject, connections):
    subject, seconds = subject._replace(executions=None), bench.rounds.seconds
    wrk.load(subject, connections, 1, wrk.SMALL_BODY)
    before = cpu_seconds()
    calls = wrk.load(subject, connections, seconds, wrk.SMALL_BODY).rate * seconds
    return {
        program: 1e6 * (used - before[program]) / calls for program, used in cpu_seconds().items()
    }


def cpu_seconds():
    used = Counter()
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            command = " ".join(process.cmdline())
            for word, program in PROGRAMS.items():
                if word in command:
                    used[program] += sum(process.cpu_times()[:2])
    return used
