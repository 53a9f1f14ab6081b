"""Warm calls on one connection."""

import json

from tests.benchmarks import baselines
from tests.benchmarks.report import Row
from warmrun_api.limits import REQUEST_BODY_BYTES

_RECORD = b'{"id":1234567,"name":"Ada Lovelace","score":0.75,"tags":["a","b"]}'
LARGE_BODIES = {
    "one string": json.dumps("x" * (REQUEST_BODY_BYTES - 2)).encode(),
    "records": b"[%b]" % b",".join([_RECORD] * (REQUEST_BODY_BYTES // (len(_RECORD) + 1) - 1)),
}


def measure(bench):
    with bench.deployed("plain") as echo, baselines.granian() as peer:
        ours, floor, granian = bench.rounds.loads(echo, bench.floor, peer, connections=1)
        yield Row("Warm p50", "µs", ours.p50, "floor", floor.p50, at_most=1.25)
        yield Row("Warm p50", "µs", ours.p50, "Granian", granian.p50)
        yield Row("Warm p99", "µs", ours.p99, "floor", floor.p99, at_most=3)
        for shape, body in LARGE_BODIES.items():
            ours, floor = bench.rounds.loads(echo, bench.floor, connections=1, body=body)
            yield Row(f"1 MiB echo, {shape}", "µs", ours.p50, "floor", floor.p50, at_most=1.5)
