"""Calls per second on 32 connections."""

from tests.benchmarks import baselines
from tests.benchmarks.report import Row


def measure(bench):
    with (
        bench.deployed("coroutine") as coroutine,
        bench.deployed("plain") as plain,
        baselines.granian() as granian,
        baselines.over_tls("fastapi_app:app") as fastapi,
        baselines.peer(asgi=True) as async_peer,
        baselines.peer(asgi=False) as plain_peer,
    ):
        # The gateway reads a repeated head only once, so this one has a new header each time.
        varied = coroutine._replace(keyed=True)
        subjects = coroutine, bench.floor, plain, varied, granian, fastapi, async_peer, plain_peer
        loads = bench.rounds.loads(*subjects, connections=32)
    coroutine, floor, plain, varied, granian, fastapi, async_peer, plain_peer = loads
    yield Row.of_rates("Throughput, async", coroutine, "floor", floor, at_least=1.6)
    yield Row.of_rates("Throughput, async", coroutine, "Granian", granian)
    yield Row.of_rates("Throughput, async", coroutine, "FastAPI", fastapi)
    yield Row.of_rates("Throughput, async", coroutine, "peer, --asgi", async_peer, at_least=1)
    yield Row.of_rates("Throughput, async, no head repeated", varied, "floor", floor)
    yield Row.of_rates("Throughput, plain def", plain, "floor", floor, at_least=1.6)
    yield Row.of_rates("Throughput, plain def", plain, "peer", plain_peer, at_least=4)
