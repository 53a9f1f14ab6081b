"""The Functions under load. Each handler first tells the recorder that it has started."""

from tests.support.objects import function

EXECUTION_SECONDS = 5

_START = """
import asyncio, subprocess, time
import warmrun

def start(event, id):
    record(id, NAME, event["pause"])
    if event["fail"]:
        raise ValueError("as asked")
    return event["pause"]
"""
_PLAIN = """
def handler(event, context):
    time.sleep(start(event, context.invocation_id))
    return event["id"]
"""
_ASYNC = """
async def handler(event, context):
    await asyncio.sleep(start(event, event.get("nested") or context.invocation_id))
    return event["id"]
"""
_GENERATOR = """
def handler(event, context):
    pause = start(event, context.invocation_id)
    yield "started"
    time.sleep(pause)
    yield event["id"]
"""
_BATCHED = """
@warmrun.batched(max_size=8)
def handler(events, contexts):
    for event, context in zip(events, contexts):
        record(context.invocation_id, NAME, event["pause"])
    time.sleep(max(event["pause"] for event in events))
    return [ValueError("as asked") if event["fail"] else event["id"] for event in events]
"""
_TOOL = """
@warmrun.tool
async def echo(id: str, pause: float, fail: bool) -> str:
    await asyncio.sleep(start({"pause": pause, "fail": fail}, id))
    return id
"""
_WEB = """
import json

async def handler(scope, receive, send):
    if scope["type"] == "http":
        parts = [await receive()]
        while parts[-1].get("more_body"):
            parts.append(await receive())
        event = json.loads(b"".join(part["body"] for part in parts))
        await asyncio.sleep(start(event, event["id"]))
        await send({"type": "http.response.start", "status": 200})
        body = json.dumps({"output": event["id"]}).encode()
        await send({"type": "http.response.body", "body": body})
"""
# It reports what its own call was answered, which is then checked like any other answer.
_NESTING = """
def handler(event, context):
    record(context.invocation_id, NAME, 0)
    id = event["id"] + "-nested"
    try:
        answer = "OK", "yes", context.invoke("async", event | {"id": id, "nested": id})
    except warmrun.InvokeError as error:
        answer = error.code, error.executed, error.detail
    return {"id": event["id"], "nested": [id, *answer]}
"""
_CHILD = "child = subprocess.Popen(['sleep', '3600'], start_new_session=True)\n"

_POOL = {
    "minWorkers": 1,
    "maxWorkers": 3,
    "maxRequestsPerWorker": 0,
    "executionTimeout": f"{EXECUTION_SECONDS}s",
}
_ONE_WORKER = {"pool": {"maxWorkers": 1}}

# The code, and what is special about the spec.
FUNCTIONS = {
    "plain": (_CHILD + _PLAIN, {"replicas": 2}),
    "async": (_ASYNC, _ONE_WORKER),
    "generator": (_GENERATOR, {}),
    "recycled": (_PLAIN, {"pool": {"minWorkers": 0, "maxRequestsPerWorker": 200}}),
    "batched": (_BATCHED, {"preload": True, "pool": {"maxWorkers": 2}}),
    "tools": (_TOOL, _ONE_WORKER | {"handler": "main.*"}),
    "web": (_WEB, _ONE_WORKER | {"interface": "asgi", "public": True}),
    # It must outlast its callee, even one that has to wait for a new Pod.
    "nesting": (_NESTING, {"pool": {"executionTimeout": "80s"}}),
    "scaled": (_PLAIN, _ONE_WORKER | {"scaling": {"maxReplicas": 3, "scaleDownDelay": "2s"}}),
    "sleepy": (_PLAIN, {"scaling": {"minReplicas": 0, "scaleDownDelay": "1s"}}),
}
SPAWNED = ("plain", "async", "generator", "recycled", "batched", "tools", "scaled")
CANARIED = ("scaled", "web", "tools")


def functions(record):
    for name, (code, spec) in FUNCTIONS.items():
        source = f"NAME = {name!r}\n{record}{_START}{code}"
        yield function(name, source, **spec | {"pool": _POOL | spec.get("pool", {})})
