"""The blocking client: one call beside bare `http.client`, and `map` beside wrk."""

import http.client
import json
import statistics
import time
from contextlib import closing
from functools import partial
from itertools import count, takewhile
from urllib.parse import urlsplit

from tests.benchmarks import wrk
from tests.benchmarks.report import Row
from tests.benchmarks.rounds import interleaved
from warmrun_api.limits import CLIENT_MAP_CONCURRENCY

EVENT = json.loads(wrk.SMALL_BODY)
CALLS_IN_A_SAMPLE = 200


def measure(bench):
    with bench.deployed("coroutine") as echo:
        yield _invoke(bench, echo)
        yield _map(bench, echo)


def _invoke(bench, echo):
    client, url, name = bench.server.client, urlsplit(echo.url), echo.name
    headers = {"Content-Type": "application/json"} | client.server.credentials()
    with closing(http.client.HTTPSConnection(url.netloc, context=client.server.tls())) as bare:

        def over_http():
            bare.request("POST", url.path, json.dumps(EVENT).encode(), headers)
            return json.loads(bare.getresponse().read())["output"]

        calls = partial(client.invoke, name, EVENT), over_http
        ours, theirs = bench.rounds.samples(*(partial(_p50, call) for call in calls))
    return Row("Client.invoke, p50", "µs", ours, "http.client", theirs, at_most=1.2)


def _p50(call):
    taken = []
    for _ in range(CALLS_IN_A_SAMPLE):
        began = time.perf_counter()
        output = call()
        taken.append(time.perf_counter() - began)
        assert output == EVENT
    return 1e6 * statistics.median(taken)


def _map(bench, echo):
    """The CPU time of a map's call includes the caller's."""
    seconds = bench.rounds.seconds

    def mapped():
        began, used = time.perf_counter(), echo.cpu_seconds() + time.process_time()
        inputs = takewhile(lambda _: time.perf_counter() < began + seconds, count())
        outputs = list(bench.server.client.map(echo.name, inputs))
        rate = len(outputs) / (time.perf_counter() - began)
        used = echo.cpu_seconds() + time.process_time() - used
        assert outputs == list(range(len(outputs)))
        return wrk.Load(0, 0, rate, 1e6 * used / len(outputs))

    load = partial(wrk.load, echo, CLIENT_MAP_CONCURRENCY, body=wrk.SMALL_BODY)
    load(1)  # starts the workers that this load needs
    rounds = interleaved([mapped, partial(load, seconds)], bench.rounds.count)
    ours, theirs = map(wrk.Load.median, rounds)
    return Row.of_rates("Client.map", ours, "wrk", theirs, at_least=0.4)
