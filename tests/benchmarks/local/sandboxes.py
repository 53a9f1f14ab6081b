"""How soon a sandbox answers, through the Python SDK."""

import statistics
from functools import partial

from tests.benchmarks import wrk
from tests.benchmarks.report import Row
from tests.benchmarks.rounds import interleaved, milliseconds, python_start
from tests.benchmarks.sandboxes import create, first_result

# With the most Python starts that each may take.
KINDS = {
    "Sandbox": ({}, 5),
    "Isolated sandbox": ({"isolated": True}, 5),
    "Isolated sandbox with pandas": ({"isolated": True, "requirements": ["pandas"]}, 10),
    "Sandbox with pandas": ({"requirements": ["pandas"]}, 10),
}


def measure(bench):
    client = bench.server.client
    starts = [partial(first_result, client, **options) for options, _ in KINDS.values()]
    for start in starts:
        start()  # fills the cache
    python, *taken = bench.rounds.samples(python_start, *starts)
    for (kind, (_, target)), ours in zip(KINDS.items(), taken, strict=True):
        yield Row(f"{kind} to its first result", "ms", ours, "Python start", python, at_most=target)

    with create(client) as sandbox:

        def warm():
            calls = range(500 * bench.rounds.seconds)
            return 1000 * statistics.median(milliseconds(sandbox.run_code, "1") for _ in calls)

        def floor():
            return wrk.load(bench.floor, 1, bench.rounds.seconds, wrk.SMALL_BODY).p50

        ours, theirs = map(statistics.median, interleaved([warm, floor], bench.rounds.count))
    yield Row('Warm run_code("1") p50', "µs", ours, "floor", theirs, at_most=10)
