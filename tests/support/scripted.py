"""The far end of a hop, for testing that hop alone: it does what each call's input says."""

import asyncio
import json
from collections import defaultdict
from datetime import UTC, datetime

from warmrun.contracts.invoker import BYTES, Reply, StreamEnd
from warmrun_api.errors import ERRORS, HandlerError
from warmrun_api.models import LogLine, RuntimeMetrics


class ScriptedDataplane:
    """Echoes a call, unless its input has `wait`, `fail`, `bug`, `bytes` or `items`."""

    def __init__(self):
        self.calls = []
        self.cancelled = []
        self.release = asyncio.Event()
        self.refusals = {}  # by Run UID
        self.items_made = 0
        self.streams_closed = 0
        self.lines = defaultdict(list)  # by Run UID

    async def invoke(self, call):
        if refusal := self.refusals.get(call.target.uid):
            raise refusal
        self.calls.append(call)
        script = json.loads(call.envelope.body)
        script = script if isinstance(script, dict) else {}
        if "wait" in script:
            try:
                await self.release.wait()
            except asyncio.CancelledError:
                self.cancelled.append(call.envelope.invocation_id)
                raise
        if "items" in script:
            return self._stream(script)
        if "fail" in script:
            raise ERRORS[script["fail"]]("as scripted", error_type="KeyError", logs="said this")
        if "bug" in script:
            raise ZeroDivisionError
        if "bytes" in script:
            return Reply(b'"AP8="', BYTES, {"rows": "3"}, "printed\n")
        return Reply(call.envelope.body)

    async def _stream(self, script):
        try:
            for number in range(script["items"]):
                self.items_made += 1
                yield Reply(json.dumps([number, "x" * script.get("size", 0)]).encode())
                await asyncio.sleep(0)
            if "fail" in script:
                raise HandlerError("in mid-stream")
            yield StreamEnd({"count": str(script["items"])}, "done\n")
        finally:
            self.streams_closed += 1

    def print(self, run_uid, message):
        line = LogLine(time=datetime.now(UTC), run=run_uid, stream="stdout", message=message)
        self.lines[run_uid].append(line)

    async def logs(self, target, query, token):
        """Ends at the last line even when following, as a broken connection would."""
        if refusal := self.refusals.get(target.uid):
            raise refusal
        lines = self.lines[target.uid]
        for line in lines[:] if query.tail is None else lines[::-1][: query.tail][::-1]:
            yield line

    async def metrics(self, namespace, token):
        return RuntimeMetrics(
            total_services=1, total_workers=2, total_requests=len(self.calls), services=[]
        )


async def settled(read, pause=0.3):
    """The value of `read()` once it has stopped changing."""
    value = None
    while value != (value := read()):
        await asyncio.sleep(pause)
    return value
