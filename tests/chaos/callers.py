"""The Functions under load, and their callers."""

import itertools
from contextlib import closing
from time import monotonic

from tests.chaos.connection import Connection
from tests.chaos.history import Send
from tests.support.objects import function

CALLERS_PER_FUNCTION = 4
EXECUTION_SECONDS = 5
# Some calls are slow, so that a fault can be aimed at the middle of one.
SLOW_SECONDS, SLOW_SHARE = 0.25, 0.02
FAILING_SHARE = 0.01
NEW_CONNECTION_SHARE = 0.005

_START = """
import asyncio, subprocess, time

def start(event, context):
    record(context.invocation_id, context.function_name, event["pause"])
    if event["fail"]:
        raise ValueError("as asked")
    return event["pause"]
"""
_PLAIN = """
def handler(event, context):
    time.sleep(start(event, context))
    return event["id"]
"""
_ASYNC = """
async def handler(event, context):
    await asyncio.sleep(start(event, context))
    return event["id"]
"""
_GENERATOR = """
def handler(event, context):
    pause = start(event, context)
    yield "started"
    time.sleep(pause)
    yield event["id"]
"""
_CHILD = "child = subprocess.Popen(['sleep', '3600'], start_new_session=True)\n"

# The code, the replicas, and what is special about the pool.
FUNCTIONS = {
    "plain": (_CHILD + _PLAIN, 2, {}),
    "async": (_ASYNC, 1, {"maxWorkers": 1}),
    "generator": (_GENERATOR, 1, {}),
    "recycled": (_PLAIN, 1, {"minWorkers": 0, "maxRequestsPerWorker": 200}),
}
_POOL = {
    "minWorkers": 1,
    "maxWorkers": 3,
    "maxRequestsPerWorker": 0,
    "executionTimeout": f"{EXECUTION_SECONDS}s",
}
_numbers = itertools.count()


def functions(record):
    for name, (code, replicas, pool) in FUNCTIONS.items():
        yield function(name, record + _START + code, replicas=replicas, pool=_POOL | pool)


def new_event(id, random):
    pause = SLOW_SECONDS if random.random() < SLOW_SHARE else 0
    return {"id": id, "pause": pause, "fail": random.random() < FAILING_SHARE}


def send_call(connection, name, random=None):
    """Each call has an ID of its own. With no `random`, it is neither slow nor meant to fail."""
    id = f"call-{next(_numbers)}"
    event = new_event(id, random) if random else {"id": id, "pause": 0, "fail": False}
    began = monotonic()
    code, executed, document = connection.ask(
        "POST", f"functions/{name}:invoke", event, {"X-Kruntime-Invocation-ID": id}
    )
    output = document.get("output", document.get("detail"))
    return Send(id, name, connection.port, began, monotonic(), code, executed, output)


def keep_calling(gateway, name, rate, sends, random, stop):
    """Makes at most `rate` calls a second."""
    with closing(Connection(gateway)) as connection:
        began = 0
        while not stop.wait(began + 1 / rate - monotonic()):
            began = monotonic()
            sends.append(send_call(connection, name, random))
            if random.random() < NEW_CONNECTION_SHARE:
                connection.close()
