"""What Runs have printed, in memory, within bounds, for a while."""

import asyncio
from collections import deque
from collections.abc import AsyncGenerator, Iterable
from itertools import islice
from time import monotonic, time

from warmrun.contracts.dataplane import LogQuery
from warmrun.executor.logs.archive import LogArchive
from warmrun.executor.logs.chunks import Chunk, Origin, gap_before, lines_of
from warmrun.executor.logs.export import LogExport
from warmrun_api import limits
from warmrun_api.models import LogLine

# What keeping a log costs beyond its chunks.
_LOG_OVERHEAD = 2048
# A Run keeps this much even when the server is over its limit.
_ASSURED_BYTES = 65536


class RunLog:
    def __init__(self, book: "LogBook", origin: Origin) -> None:
        self.size = 0
        self.origin = origin
        self._book = book
        self._chunks: deque[Chunk] = deque()
        self._dropped = 0
        self._writers = 0
        self._changed = asyncio.Event()
        self._grow(_LOG_OVERHEAD)

    def write(self, stream: str, lines: bytes, invocation_id: str = "") -> None:
        chunk = Chunk(time(), self.origin.run_name, stream, lines, invocation_id)
        self.keep(chunk)
        if self._book.copy:
            self._book.copy.add(self.origin, chunk)

    def keep(self, chunk: Chunk) -> None:
        self._chunks.append(chunk)
        self._grow(chunk.size)
        while not self._book.make_room() or self.size > limits.RUN_LOG_BYTES:
            if self.size <= _ASSURED_BYTES or len(self._chunks) == 1:
                break
            self._grow(-self._chunks.popleft().size)
            self._dropped += 1
        self._changed.set()

    def add_writers(self, count: int) -> int:
        self._writers += count
        self._changed.set()
        return self._writers

    async def read(self, query: LogQuery) -> AsyncGenerator[LogLine, None]:
        position, tail = 0, query.tail
        while True:
            gap = position < self._dropped
            count = self._dropped + len(self._chunks) - position
            chunks = _selected(islice(reversed(self._chunks), count), query)[::-1]
            position += count
            if gap and tail is None and query.invocation_id is None:
                chunks.insert(0, gap_before(chunks[0]))
            async for line in lines_of(chunks, tail):
                yield line
            tail = None
            if not query.follow:
                return
            while position == self._dropped + len(self._chunks):
                if not self._writers:
                    return
                self._changed.clear()
                await self._changed.wait()

    def _grow(self, size: int) -> None:
        self.size += size
        self._book.size += size


class LogBook:
    """`copy` gets every chunk as well. An archive also gives back what memory no longer holds."""

    def __init__(self, copy: LogArchive | LogExport | None = None) -> None:
        self.size = 0
        self.copy = copy
        self._logs: dict[str, RunLog] = {}
        self._ended: dict[str, float] = {}

    async def open(self, origin: Origin) -> RunLog:
        """A later attempt goes on in the same log. Each `open` needs its `close`."""
        run_uid = origin.run_uid
        earlier = [] if run_uid in self._logs else await self._archived(run_uid)
        self._ended.pop(run_uid, None)
        if run_uid not in self._logs:
            self._logs[run_uid] = RunLog(self, origin)
            self.make_room()
            for chunk in earlier:
                self._logs[run_uid].keep(chunk)
        log = self._logs[run_uid]
        log.origin = origin  # Its Secrets may have changed.
        log.add_writers(1)
        return log

    def close(self, run_uid: str) -> None:
        log = self._logs[run_uid]
        if not log.add_writers(-1):
            if self.copy:
                self.copy.finish(log.origin)
            self._ended[run_uid] = monotonic()
            self._forget_old()

    async def read(self, run_uid: str, query: LogQuery) -> AsyncGenerator[LogLine, None]:
        self._forget_old()
        if log := self._logs.get(run_uid):
            lines = log.read(query)
        else:
            await self.flush()
            lines = lines_of(_selected(await self._archived(run_uid), query), query.tail)
        async for line in lines:
            yield line

    async def runs_of(self, namespace: str, function: str, since: float) -> list[str]:
        if not isinstance(self.copy, LogArchive):
            return []
        return await self.copy.runs_of(namespace, function, since)

    async def flush(self) -> None:
        if self.copy:
            await self.copy.spool.flush()

    def make_room(self) -> bool:
        """Forgets ended Runs while the server is over its limit, and says if that was enough."""
        while self.size > limits.SERVER_LOG_BYTES and self._ended:
            self._forget_oldest()
        return self.size <= limits.SERVER_LOG_BYTES

    async def _archived(self, run_uid: str) -> list[Chunk]:
        return await self.copy.chunks(run_uid) if isinstance(self.copy, LogArchive) else []

    def _forget_old(self) -> None:
        too_old = monotonic() - limits.ENDED_LOG_SECONDS
        while self._ended and next(iter(self._ended.values())) < too_old:
            self._forget_oldest()

    def _forget_oldest(self) -> None:
        run_uid = next(iter(self._ended))
        del self._ended[run_uid]
        self.size -= self._logs.pop(run_uid).size


def _selected(chunks: Iterable[Chunk], query: LogQuery) -> list[Chunk]:
    return [chunk for chunk in chunks if query.invocation_id in (None, chunk.invocation_id)]
