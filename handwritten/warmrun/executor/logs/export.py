"""Copies what Runs print to the container's stdout, where a log collector finds it."""

import json
from dataclasses import replace
from datetime import UTC, datetime
from io import BytesIO
from time import time
from typing import BinaryIO

from warmrun.common.token_bucket import TokenBucket
from warmrun.executor.logs.chunks import Chunk, Origin
from warmrun.executor.logs.spool import Batch, Spool
from warmrun_api import limits

# About what the other fields add to each line.
_LINE_OVERHEAD = 300


class LogExport:
    """Writes a JSON object for each line.

    Each Run has its own rate limit, so none crowds out the rest.
    """

    def __init__(self, output: BinaryIO, runtime: str) -> None:
        self.spool = Spool("stdout", self._write)
        self._output, self._runtime = output, runtime
        self._shared = _bucket(limits.EXPORTED_SERVER_LOG_BYTES)
        self._own: dict[str, TokenBucket] = {}

    def add(self, origin: Origin, chunk: Chunk) -> None:
        if (own := self._own.get(origin.run_uid)) is None:
            own = self._own[origin.run_uid] = _bucket(limits.EXPORTED_RUN_LOG_BYTES)
        room = min(own.available(), self._shared.available())
        end = cost = 0
        for line in BytesIO(chunk.lines):
            if cost + len(line) + _LINE_OVERHEAD > room:
                break
            end, cost = end + len(line), cost + len(line) + _LINE_OVERHEAD
        if end:
            self.spool.put(origin, replace(chunk, lines=chunk.lines[:end]))
        if end < len(chunk.lines):
            self.spool.drop(origin, chunk.lines.count(b"\n", end))
            cost += _LINE_OVERHEAD if end else 0  # For the notice that will follow.
        own.spend(cost)
        self._shared.spend(cost)

    def finish(self, origin: Origin) -> None:
        self.spool.tell_drops(origin, time())
        self._own.pop(origin.run_uid, None)

    def _write(self, batch: Batch) -> None:
        entries = []
        for origin, chunk in batch:
            when = datetime.fromtimestamp(chunk.time, UTC).isoformat(timespec="milliseconds")
            fields = {
                "time": when,
                "stream": chunk.stream,
                "namespace": origin.namespace,
                "runtime": self._runtime,
                "function": origin.function,
                "revision": origin.revision,
                "run": origin.run_name,
                "run_uid": origin.run_uid,
                "invocation_id": chunk.invocation_id,
            }
            known = {name: value for name, value in fields.items() if value}
            masked = replace(chunk, lines=origin.mask.lines(chunk.lines))
            entries += [json.dumps(known | {"message": text}) + "\n" for text in masked.messages()]
        rest = memoryview("".join(entries).encode())
        while rest:
            rest = rest[self._output.write(rest) :]


def _bucket(per_second: int) -> TokenBucket:
    return TokenBucket(per_second, per_second * limits.EXPORTED_LOG_BURST_SECONDS)
