"""What 1,000 Ready Runs with no worker cost, on a server of their own."""

import time

import psutil

from tests.benchmarks.report import Row
from tests.support.local import LocalServer
from tests.support.objects import function_run
from tests.support.waiting import eventually

STEP, TOTAL = 100, 1000
# A cost counts as flat if the last Runs take no more than this many times what the first took.
FLAT = 1.5


def measure(bench):
    with LocalServer(bench.folder / "crowded") as crowded:
        process = psutil.Process(crowded.process.pid)
        _add_runs(crowded, "warm-up", 5)
        costs, memory = [], [process.memory_info().rss]
        for step in range(TOTAL // STEP):
            began = _cpu_seconds(process)
            _add_runs(crowded, f"step-{step}", STEP)
            costs.append(1000 * (_cpu_seconds(process) - began) / STEP)
            memory.append(process.memory_info().rss)
        yield Row("CPU to add a Run, at 1,000", "ms", costs[-1], "at 100", costs[0], at_most=FLAT)
        first, last = (
            (memory[steps] - memory[0]) / (steps * STEP) / 1000 for steps in (1, len(costs))
        )
        yield Row("Memory for each Run, at 1,000", "kB", last, "at 100", first, at_most=FLAT)

        eventually(lambda: crowded.api.read_runtime_metrics().total_workers == 0, 600, interval=1)
        seconds = bench.rounds.count * bench.rounds.seconds
        began = _cpu_seconds(process)
        time.sleep(seconds)
        idle = 100 * (_cpu_seconds(process) - began) / seconds
        yield Row("Idle CPU with 1,000 Runs", "%", idle, "budget", 3, at_most=1)

        with bench.deployed("plain", crowded) as among_many, bench.deployed("plain") as alone:
            many, one = bench.rounds.loads(among_many, alone, connections=1)
        yield Row("Warm p50 with 1,000 Runs", "µs", many.p50, "with one", one.p50, at_most=1.2)


def _add_runs(server, prefix, count):
    for number in range(count):
        name = f"{prefix}-{number}"
        server.api.create_run("default", function_run(name, pool={"minWorkers": 0}))
        server.client.wait(name)


def _cpu_seconds(process):
    """Of the server and of the processes that it keeps."""
    family = [process, *process.children()]
    return sum(sum(member.cpu_times()[:2]) for member in family)
