"""Calls per second on 32 connections."""

from tests.benchmarks import baselines
from tests.benchmarks.report import Row


def measure(bench):
    with bench.deployed("coroutine") as echo, baselines.peer(asgi=True) as peer:
        ours, theirs, floor = bench.rounds.loads(echo, peer, bench.floor, connections=32)
    yield Row("Throughput, async", "/s", ours.rate, "floor", floor.rate)
    yield Row("Throughput, async", "/s", ours.rate, "peer, --asgi", theirs.rate, at_least=1)

    with bench.deployed("plain") as echo, baselines.peer(asgi=False) as peer:
        ours, theirs = bench.rounds.loads(echo, peer, connections=32)
    yield Row("Throughput, plain def", "/s", ours.rate, "peer", theirs.rate, at_least=4)
