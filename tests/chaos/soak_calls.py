"""What the soak adds to `mixed_calls`: the other ways in, and Functions that change."""

from tests.chaos.history import OK
from tests.chaos.mixed_calls import ASYNC, PLAIN, POOL, Kind
from tests.chaos.ways import MCP_HEADERS, mcp_request
from tests.support.objects import function, inline
from tests.support.runs import NS, function_when

BATCHED = """
import warmrun

@warmrun.batched(max_size=8)
def handler(events):
    return [ValueError(event) if "raise" in event else event for event in events]
"""
TOOL = """
import warmrun

@warmrun.tool
def invert(number: int) -> float:
    return 1 / number
"""
WEB = """
async def handler(scope, receive, send):
    if scope["type"] == "http":
        if b"raise" in (await receive()).get("body", b""):
            raise ValueError("as asked")
        await send({"type": "http.response.start", "status": 200})
        await send({"type": "http.response.body", "body": b"{}"})
"""
NESTING = "async def handler(event, context):\n    return await context.invoke('async', event)\n"

# Their workers last, so each of them is measured.
LASTING = {
    "batched": (BATCHED, {"preload": True}),
    "tools": (TOOL, {"handler": "main.*"}),
    "web": (WEB, {"interface": "asgi", "public": True}),
    "nesting": (NESTING, {}),
    "canaried": (ASYNC, {}),
}
_SCALING = {"minReplicas": 0, "maxReplicas": 3, "scaleDownDelay": "1s"}

_TOOL_CALL, _WEB_REQUEST = "functions/{}:invoke?tool=invert", "functions/{}/web/"
_SPAWN = "functions/{}:spawn"
KINDS = [
    Kind(10, OK, "batched", {}),
    Kind(1, "HandlerError", "batched", {"raise": 1}),
    Kind(10, OK, "canaried", {}),
    Kind(0.5, "HandlerError", "canaried", {"raise": 1}),
    Kind(3, OK, "nesting", {}),
    Kind(4, OK, "tools", {"number": 2}, path=_TOOL_CALL),
    Kind(0.5, "InvalidInput", "tools", {"number": "two"}, path=_TOOL_CALL),
    Kind(2, OK, "tools", mcp_request("tools_invert", {"number": 2}), MCP_HEADERS, "mcp"),
    # MCP answers a tool's failure with 200.
    Kind(0.2, OK, "tools", mcp_request("tools_invert", {"number": 0}), MCP_HEADERS, "mcp"),
    Kind(0.05, None, "tools", mcp_request("tools_invert", {"number": 2}), MCP_HEADERS, "mcp"),
    Kind(7, OK, "web", {}, path=_WEB_REQUEST),
    Kind(3, OK, "web", {}, path="{}/", public=True),
    Kind(0.5, "HandlerError", "web", {"raise": 1}, path=_WEB_REQUEST),
    Kind(0.1, None, "web", {}, path=_WEB_REQUEST),
    Kind(3, OK, "async", {}, path=_SPAWN),
    Kind(0.3, OK, "async", {"raise": 1}, path=_SPAWN),
    Kind(0.02, OK, "scaled", {}),
]
# A Run's log and the page cache of the call records are bounded, but the calls above would need
# longer than the whole soak to fill them. These do it first. The canary gets 30% of its calls.
FILLING = [
    *(Kind(1, "HandlerError", name, {"raise": 1}) for name in ("async", "batched")),
    Kind(3.5, "HandlerError", "canaried", {"raise": 1}),
    Kind(1, "HandlerError", "tools", {"number": 0}, path=_TOOL_CALL),
    Kind(1, "HandlerError", "web", {"raise": 1}, path=_WEB_REQUEST),
    Kind(0.05, OK, "async", {"large": "x" * 100_000}, path=_SPAWN),
]
# When all callers send this at once, they wake it, wait in the gateway, and make it grow.
BURST = Kind(0, OK, "scaled", {"sleep": 0.5})


def deploy(server):
    for name, (code, spec) in LASTING.items():
        server.api.create_function(NS, function(name, code, pool=POOL, **spec))
        function_when(server, name, "RolledOut")
    canary = {"source": inline(f"{ASYNC}# the canary"), "canary": {"percent": 30}}
    server.api.patch_function(NS, "canaried", {"spec": canary})
    function_when(server, "canaried", "Canary")
    scaled = function("scaled", PLAIN, scaling=_SCALING, pool={"maxWorkers": 1})
    server.api.create_function(NS, scaled)
