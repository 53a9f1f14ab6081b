"""An echo as a task of huey, which syncs each write to the SQLite file $HUEY_FILE.

`python huey_jobs.py THREADS SECONDS` enqueues for that long, and prints the jobs done a second.
"""

import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor

from huey import SqliteHuey

huey = SqliteHuey(filename=os.environ["HUEY_FILE"], fsync=True, timeout=60)


@huey.task()
def echo(event):
    return event


def rate(threads, seconds):
    echo("has the consumer started?").get(blocking=True, timeout=60)
    before, began = huey.result_count(), time.monotonic()

    def enqueue(_):
        jobs = 0
        while time.monotonic() < began + seconds:
            echo({"name": "Ada"})
            jobs += 1
        return jobs

    with ThreadPoolExecutor(threads) as pool:
        jobs = sum(pool.map(enqueue, range(threads)))
    while huey.result_count() < before + jobs:
        assert time.monotonic() < began + seconds + 120, "the consumer has stopped"
        time.sleep(0.02)
    return jobs / (time.monotonic() - began)


if __name__ == "__main__":
    # The consumer knows the task by its module's name, which here would be `__main__`.
    import huey_jobs

    print(huey_jobs.rate(*map(int, sys.argv[1:])))
