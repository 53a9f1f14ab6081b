"""Every way to make an ordinary call. Each sends an event once, and gives the `Answer`."""

from collections.abc import Callable
from typing import NamedTuple

from tests.chaos.connection import Answer
from tests.chaos.history import OK

MCP_HEADERS = {
    "Accept": "application/json, text/event-stream",
    "MCP-Protocol-Version": "2025-11-25",
}
_MCP_VERDICTS = {"The tool did not run.": "no", "The tool ran,": "yes"}


def by_name(connection, function, event):
    return _post(connection, f"functions/{function}:invoke", event)


def as_tool(connection, function, event):
    return _post(connection, f"functions/{function}:invoke?tool=echo", event)


def as_web_request(connection, function, event):
    return _post(connection, f"functions/{function}/web/", event)


def as_public_request(connection, function, event):
    return _post(connection, f"{function}/", event)


def over_mcp(connection, function, event):
    """MCP says only in words whether a tool ran."""
    answer = connection.ask("POST", "mcp", mcp_request(f"{function}_echo", event), MCP_HEADERS)
    if answer.code != OK:
        return answer
    result = answer.document.get("result")
    if result and not result.get("isError"):
        return Answer(OK, "yes", {"output": result["structuredContent"]["result"]})
    text = result["content"][0]["text"] if result else answer.document["error"]["message"]
    executed = next((each for words, each in _MCP_VERDICTS.items() if words in text), "unknown")
    return Answer(text.partition(":")[0], executed, {"detail": text})


def mcp_request(tool, arguments):
    parameters = {"name": tool, "arguments": arguments}
    return {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": parameters}


class ByRun:
    """Keeps to one Run until that refuses a call, and then looks for another."""

    def __init__(self):
        self._uid = None

    def __call__(self, connection, function, event):
        if not (uid := self._uid or _serving_run(connection, function)):
            return Answer("NoRunFound", "no", {})
        answer = _post(connection, f"runtimes/python/functions/{uid}:invoke", event)
        self._uid = None if answer.executed == "no" else uid
        return answer


def _serving_run(connection, function):
    answer = connection.ask("GET", f"functions/{function}")
    runs = answer.document.get("status", {}).get("runs", ()) if answer.code == OK else ()
    return next((run["uid"] for run in runs if run.get("serving")), None)


def _post(connection, path, event):
    return connection.ask("POST", path, event, {"X-Kruntime-Invocation-ID": event["id"]})


class Way(NamedTuple):
    """`share` is its part of the site's calls in each second, in percent."""

    function: str
    ask: Callable
    callers: int
    share: float
    public: bool = False


# The call that `nesting` makes.
NESTED = "nested"
# It has a caller of its own, `keep_waking`.
FROM_ZERO = "from zero"
WAYS = {
    "by name": Way("plain", by_name, 2, 14),
    "by Run": Way("plain", ByRun(), 1, 8),
    "async": Way("async", by_name, 2, 16),
    "stream": Way("generator", by_name, 2, 10),
    "recycled": Way("recycled", by_name, 2, 10),
    "batched": Way("batched", by_name, 4, 16),
    "tool": Way("tools", as_tool, 1, 6),
    "MCP": Way("tools", over_mcp, 1, 2),
    "web": Way("web", as_web_request, 1, 5),
    "public": Way("web", as_public_request, 1, 3, public=True),
    "nesting": Way("nesting", by_name, 1, 4),
    "scaled": Way("scaled", by_name, 2, 6),
    FROM_ZERO: Way("sleepy", by_name, 0, 0),
}
