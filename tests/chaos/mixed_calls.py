"""Functions, and a call for each way in which one can end."""

from typing import NamedTuple

from tests.chaos.history import OK
from tests.support.objects import function
from tests.support.runs import NS, function_when

PLAIN = """
import os, time

def handler(event):
    if "print" in event:
        print("x" * 1000)
    if "raise" in event:
        raise ValueError(event)
    if "exit" in event:
        os._exit(1)
    if "sleep" in event:
        time.sleep(event["sleep"])
    return iter([1, 2]) if "invalid" in event else event
"""
ASYNC = """
import asyncio

async def handler(event):
    if "raise" in event:
        raise ValueError(event)
    await asyncio.sleep(event.get("sleep", 0))
    return event
"""
GENERATOR = "def handler(event):\n    yield from range(3)\n"
# Only `fragile` loses workers. Those of the others must last, or their leaks would not show.
FUNCTIONS = {"plain": PLAIN, "async": ASYNC, "generator": GENERATOR, "fragile": PLAIN}
POOL = {"minWorkers": 2, "maxWorkers": 2, "maxRequestsPerWorker": 0}


class Kind(NamedTuple):
    """A kind of call. With no `code` to expect, the caller hangs up once it has sent it."""

    share: float
    code: str | None
    function: str
    body: object
    headers: dict | tuple = ()
    path: str = "functions/{}:invoke"
    public: bool = False


KINDS = [
    Kind(40, OK, "plain", {}),
    Kind(40, OK, "async", {}),
    Kind(5, OK, "plain", {"print": 1}),
    Kind(1, OK, "async", {"large": "x" * 100_000}),
    Kind(4, OK, "generator", {}),
    Kind(2, "HandlerError", "plain", {"raise": 1}),
    Kind(2, "HandlerError", "async", {"raise": 1}),
    Kind(1, "InvalidOutput", "plain", {"invalid": 1}),
    Kind(2, "InvalidRequest", "plain", b"{"),
    Kind(2, "Unauthenticated", "plain", {}, {"Authorization": "Bearer wrong"}),
    Kind(0.02, "NotFound", "absent", {}),
    Kind(0.02, "WorkerCrashed", "fragile", {"exit": 1}),
    Kind(0.02, "ExecutionTimeout", "fragile", {"sleep": 9}, {"X-Kruntime-Timeout": 0.01}),
    Kind(0.2, None, "async", {"sleep": 0.01}),
    Kind(0.2, None, "generator", {}),
]


def deploy(server):
    for name, code in FUNCTIONS.items():
        server.api.create_function(NS, function(name, code, pool=POOL))
        function_when(server, name, "RolledOut")


def make_call(connection, kind):
    request = "POST", kind.path.format(kind.function), kind.body, kind.headers
    if kind.code:
        answer = connection.ask(*request)
        assert answer.code == kind.code, answer
    else:
        connection.connect()
        connection.send(*request)
        connection.close()
