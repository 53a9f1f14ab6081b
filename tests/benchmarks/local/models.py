"""A function that is slow to load and quick in batches: preloading, batching and LitServe."""

import json
import statistics
from contextlib import contextmanager
from functools import partial

import psutil

from tests.benchmarks import baselines, wrk
from tests.benchmarks.local import unique_name
from tests.benchmarks.report import Row
from tests.benchmarks.rounds import interleaved, milliseconds
from tests.support.waiting import eventually

FOREST = baselines.PROGRAMS / "forest"
EVENT = {"row": [0.5] * 8, "item": 7}
BODY = json.dumps(EVENT).encode()
ONE_WORKER = {"maxWorkers": 1}


def measure(bench):
    yield _new_worker(bench)
    with _forest(bench, "single", pool=ONE_WORKER) as single:
        yield _four_workers(bench, single)
        with (
            _forest(bench, "batched", pool=ONE_WORKER) as batched,
            baselines.litserve("forest") as peer,
        ):
            ours, unbatched, theirs = bench.rounds.loads(
                batched, single, peer, connections=64, body=BODY
            )
    yield Row.of_rates("Forest, batched", ours, "unbatched", unbatched, at_least=10)
    yield Row.of_rates("Forest, batched", ours, "LitServe, batched", theirs, at_least=2)

    with bench.deployed("plain") as plain:
        with bench.deployed("batch", module="batches") as batched:
            lone, usual = bench.rounds.loads(batched, plain, connections=1)
        with baselines.litserve("echo") as peer:
            ours, theirs = bench.rounds.loads(plain, peer, connections=32)
    yield Row("A lone batched call, CPU", "µs", lone.cpu, "unbatched", usual.cpu, at_most=1.1)
    yield Row("A lone batched call, p50", "µs", lone.p50, "unbatched", usual.p50)
    yield Row.of_rates("Throughput, plain def", ours, "LitServe", theirs)


@contextmanager
def _forest(bench, handler, **options):
    client, name = bench.server.client, unique_name()
    function = client.deploy(name, FOREST, handler=f"serving.{handler}", **options)
    url = function.status.endpoint.url
    yield wrk.Subject(url, client.server.token, pid=bench.server.process.pid)
    client.delete(name)


def _new_worker(bench):
    """Each call finds no worker, and its worker exits after it."""
    pool = {"minWorkers": 0, "maxWorkers": 1, "maxRequestsPerWorker": 1}
    client = bench.server.client

    def first_reply(subject):
        replies = []
        taken = milliseconds(lambda: replies.append(client.invoke(subject.name, EVENT)))
        eventually(lambda: not psutil.pid_exists(replies[0]["pid"]))
        return taken

    with (
        _forest(bench, "single", pool=pool, preload=True) as forked,
        _forest(bench, "single", pool=pool) as fresh,
    ):
        starts = [partial(first_reply, subject) for subject in (forked, fresh)]
        ours, theirs = map(statistics.median, interleaved(starts, bench.rounds.count))
    return Row("New worker to its reply, --preload", "ms", ours, "without", theirs, at_most=1 / 50)


def _four_workers(bench, single):
    """They are weighed after load, which makes each copy the shared pages that it writes to."""
    client = bench.server.client
    wrk.load(single, 1, 1, BODY)
    one = _mebibytes([client.invoke(single.name, EVENT)["pid"]])
    with _forest(bench, "single", pool={"minWorkers": 4, "maxWorkers": 4}, preload=True) as four:
        wrk.load(four, 8, 2, BODY)
        template = psutil.Process(client.invoke(four.name, EVENT)["pid"]).parent()
        workers = template.children()
        assert len(workers) == 4
        # The lone worker is still there, and holds its part of the libraries' pages.
        together = [client.invoke(single.name, EVENT)["pid"], template.pid]
        total = _mebibytes(together + [each.pid for each in workers])
        ours = total - psutil.Process(together[0]).memory_full_info().uss / 2**20
    return Row("Four workers and their template", "MiB", ours, "one worker", one, at_most=1.3)


def _mebibytes(pids):
    return sum(psutil.Process(pid).memory_full_info().pss for pid in pids) / 2**20
