"""How fully a pool is used, with a handler that only sleeps and twice as many callers as places."""

from tests.benchmarks.report import Row

SLEEP_SECONDS = 0.05
WORKERS = 4


def measure(bench):
    for handler, concurrency in (("plain_sleep", 1), ("coroutine_sleep", 8)):
        places = WORKERS * concurrency
        pool = {"maxWorkers": WORKERS, "maxConcurrentRequestsPerWorker": concurrency}
        with bench.deployed(handler, pool=pool) as sleeper:
            body = str(SLEEP_SECONDS).encode()
            [ours] = bench.rounds.loads(sleeper, connections=2 * places, body=body)
        measured = f"50 ms sleep, {WORKERS} workers x {concurrency}"
        yield Row(measured, "/s", ours.rate, "ideal", places / SLEEP_SECONDS, at_least=0.9)
