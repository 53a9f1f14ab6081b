"""How long first things take, beside the start of `python -c "import json"`."""

from contextlib import suppress

from tests.benchmarks.local import unique_name
from tests.benchmarks.report import Row
from tests.benchmarks.rounds import milliseconds, python_start
from tests.support.objects import function, function_run
from tests.support.waiting import eventually
from warmrun_api.errors import NotReady


def measure(bench):
    server = bench.server
    cold, warm = unique_name(), unique_name()
    for name, pool in (
        (cold, {"minWorkers": 0, "maxRequestsPerWorker": 1}),
        (warm, {"minWorkers": 1}),
    ):
        server.api.create_function("default", function(name, pool=pool))
        server.client.wait(name)

    def has_no_worker():
        [pool] = (
            each for each in server.api.read_runtime_metrics().services if each.function == cold
        )
        return pool.workers.total + pool.workers.pending == 0

    def first_call():
        server.client.invoke(cold)  # uses up the worker, if there is one
        eventually(has_no_worker)
        return milliseconds(server.client.invoke, cold)

    def create_and_call(name):
        uid = server.api.create_run("default", function_run(name)).metadata.uid

        def answers():
            with suppress(NotReady):
                return server.api.invoke_run("default", "python", uid, 1)

        eventually(answers, interval=0.001)

    def new_run():
        name = unique_name()
        taken = milliseconds(create_and_call, name)
        server.client.delete(name)
        return taken

    def command():
        return milliseconds(server.krt, "invoke", warm, "1")

    python, first, created, krt = bench.rounds.samples(python_start, first_call, new_run, command)
    yield Row("First call with no worker", "ms", first, "Python start", python, at_most=0.5)
    yield Row("New Run to its first reply", "ms", created, "Python start", python, at_most=3)
    yield Row("krt invoke", "ms", krt, "Python start", python, at_most=10)
    for name in (cold, warm):
        server.client.delete(name)
