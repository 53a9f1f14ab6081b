"""The faults that both sites share.

A fault that strikes a process first finds it, as a pair of the process and the parts of calls'
paths that it carries. Only processes of the site's own PID namespace can be seen at all.
"""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psutil

from tests.chaos.functions import EXECUTION_SECONDS
from tests.chaos.history import pod_parts, preloaded_parts, worker_parts
from tests.chaos.schedules import seconds_to_tick
from warmrun_api.limits import DATABASE_SECONDS


def shuffled(faults, random):
    return random.sample(list(faults.items()), len(faults))


def at_once(faults, *pairs):
    """A fault for each pair of names in `faults`. Both take aim, and then they strike together."""

    def both(*names):
        def fault(round):
            with round.together(len(names)), ThreadPoolExecutor(len(names)) as threads:
                list(threads.map(lambda name: faults[name](round), names))

        return fault

    return {" + ".join(pair): both(*pair) for pair in pairs}


def paired(faults, *pairs):
    """The same faults, each once, in less time."""
    alone = {name: faults[name] for name in faults if not any(name in pair for pair in pairs)}
    return alone | at_once(faults, *pairs)


def kill(find):
    def fault(round):
        process, parts = find(round)
        with round.striking(parts), suppress(psutil.NoSuchProcess):
            process.kill()

    return fault


def freeze(find, seconds=None):
    """With no `seconds`, for too short a time for any limit to run out."""

    def fault(round):
        process, parts = find(round)
        with round.striking(parts), suppress(psutil.NoSuchProcess):
            process.suspend()
            try:
                time.sleep(seconds or round.random.uniform(0.5, 2))
            finally:
                process.resume()

    return fault


def worker(round, kind="", function=None):
    execution, process, _ = _busy_worker(round, kind, function)
    return process, worker_parts(execution)


def template(round):
    execution, _, process = _busy_worker(round, function="plain")
    return process, pod_parts(execution.host)


def preloaded_template(round):
    execution, _, process = _busy_worker(round, function="batched")
    return process, preloaded_parts(execution)


def runtime_server(round, kind="spawn"):
    """Ordinary calls are always in flight, so by default it waits for a spawned one."""
    host = round.slow_execution(kind).host
    return round.site.runtime_servers()[host], pod_parts(host)


def wait_for_tick(round):
    """Returns while the Schedules are being served."""
    time.sleep(seconds_to_tick() + round.random.uniform(0.01, 0.1))


def kill_database(round):
    round.slow_execution("spawn")
    with round.striking():
        round.site.database.kill()
        time.sleep(round.random.uniform(0, 1))
        round.site.database.start()


def freeze_database(seconds=None):
    def fault(round):
        round.slow_execution("spawn")
        with round.striking():
            round.site.database.freeze()
            try:
                time.sleep(seconds or round.random.uniform(0.5, 2))
            finally:
                round.site.database.thaw()

    return fault


def _busy_worker(round, kind="", function=None):
    """An execution that has just begun, its worker, and that worker's template."""
    while True:
        execution = round.slow_execution(kind, function)
        for process in round.site.runtime_servers()[execution.host].children(recursive=True):
            with suppress(OSError, psutil.NoSuchProcess):  # Workers come and go.
                if _own_pid(process) == execution.pid:
                    return execution, process, process.parent()


def _own_pid(process):
    """The PID that a process has in its container."""
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(next(line for line in status.splitlines() if line.startswith("NSpid")).split()[-1])


WORKER_FAULTS = {
    "kill a worker": kill(worker),
    "freeze a worker": freeze(worker),
    "kill the workers' template": kill(template),
    "kill a preloaded template": kill(preloaded_template),
}
DATABASE_FAULTS = {"kill PostgreSQL": kill_database, "freeze PostgreSQL": freeze_database()}
LONG_DATABASE_FAULTS = {"freeze PostgreSQL past all limits": freeze_database(DATABASE_SECONDS + 5)}
LONG_WORKER_FAULTS = {"freeze a worker past its timeout": freeze(worker, EXECUTION_SECONDS + 1)}
