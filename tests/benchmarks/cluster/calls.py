"""Warm calls through the gateway's Service, runtimed and the Runtime Server."""

from tests.benchmarks.report import Row


def measure(bench):
    with bench.deployed("plain") as echo:
        ours, floor = bench.rounds.loads(echo, bench.floor, connections=1)
    yield Row("Cluster warm p50", "µs", ours.p50, "floor", floor.p50, at_most=4)

    with bench.deployed("coroutine") as echo:
        ours, floor = bench.rounds.loads(echo, bench.floor, connections=32)
    yield Row("Cluster throughput, async", "/s", ours.rate, "floor", floor.rate, at_least=0.7)
