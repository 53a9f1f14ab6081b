"""What Runs have printed, within bounds, for a while."""

import asyncio
from collections import deque
from collections.abc import AsyncGenerator, Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import islice
from time import monotonic, time

from warmrun.contracts.dataplane import LogQuery
from warmrun_api import limits
from warmrun_api.models import LogLine

# What keeping a log, and each chunk of it, costs beyond the text.
_LOG_OVERHEAD = 2048
_CHUNK_OVERHEAD = 256
# A Run keeps this much even when the server is over its limit.
_ASSURED_BYTES = 65536


@dataclass(frozen=True, slots=True)
class _Chunk:
    """Whole lines that arrived together. They are split only when someone reads them."""

    time: float
    stream: str
    lines: bytes
    invocation_id: str

    @property
    def size(self) -> int:
        return len(self.lines) + _CHUNK_OVERHEAD


class RunLog:
    def __init__(self, book: "LogBook", run_name: str) -> None:
        self.size = 0
        self._book = book
        self._run_name = run_name
        self._chunks: deque[_Chunk] = deque()
        self._dropped = 0
        self._writers = 0
        self._changed = asyncio.Event()
        self._grow(_LOG_OVERHEAD)

    def write(self, stream: str, lines: bytes, invocation_id: str = "") -> None:
        chunk = _Chunk(time(), stream, lines, invocation_id)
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
            chunks = self._since(position, query.invocation_id)
            position = self._dropped + len(self._chunks)
            if tail is not None:
                lines: Iterable[LogLine] = self._last(tail, chunks)
            else:
                if gap and query.invocation_id is None:
                    when = chunks[0].time
                    chunks.insert(0, _Chunk(when, "system", b"[earlier lines dropped]\n", ""))
                lines = (line for chunk in chunks for line in self._lines(chunk))
            for count, line in enumerate(lines, start=1):
                yield line
                if count % 100 == 0:
                    await asyncio.sleep(0)  # A long log must not hold up calls.
            tail = None
            if not query.follow:
                return
            while position == self._dropped + len(self._chunks):
                if not self._writers:
                    return
                self._changed.clear()
                await self._changed.wait()

    def _since(self, position: int, invocation_id: str | None) -> list[_Chunk]:
        count = self._dropped + len(self._chunks) - position
        newest_first = islice(reversed(self._chunks), count)
        return [each for each in newest_first if invocation_id in (None, each.invocation_id)][::-1]

    def _last(self, count: int, chunks: list[_Chunk]) -> Iterator[LogLine]:
        first, held = len(chunks), 0
        while first and held < count:
            first -= 1
            held += chunks[first].lines.count(b"\n")
        lines = (line for chunk in chunks[first:] for line in self._lines(chunk))
        return islice(lines, max(0, held - count), None)

    def _lines(self, chunk: _Chunk) -> Iterator[LogLine]:
        when = datetime.fromtimestamp(chunk.time, UTC)
        for line in chunk.lines.decode(errors="replace").split("\n")[:-1]:
            yield LogLine(
                time=when,
                run=self._run_name,
                stream=chunk.stream,
                message=line.removesuffix("\r"),
                invocation_id=chunk.invocation_id or None,
            )

    def _grow(self, size: int) -> None:
        self.size += size
        self._book.size += size


class LogBook:
    def __init__(self) -> None:
        self.size = 0
        self._logs: dict[str, RunLog] = {}
        self._ended: dict[str, float] = {}

    def open(self, run_uid: str, run_name: str) -> RunLog:
        """A later attempt goes on in the same log. Each `open` needs its `close`."""
        self._ended.pop(run_uid, None)
        if run_uid not in self._logs:
            self._logs[run_uid] = RunLog(self, run_name)
            self.make_room()
        self._logs[run_uid].add_writers(1)
        return self._logs[run_uid]

    def close(self, run_uid: str) -> None:
        if not self._logs[run_uid].add_writers(-1):
            self._ended[run_uid] = monotonic()
            self._forget_old()

    async def read(self, run_uid: str, query: LogQuery) -> AsyncGenerator[LogLine, None]:
        self._forget_old()
        if log := self._logs.get(run_uid):
            async for line in log.read(query):
                yield line

    def make_room(self) -> bool:
        """Forgets ended Runs while the server is over its limit, and says if that was enough."""
        while self.size > limits.SERVER_LOG_BYTES and self._ended:
            self._forget_oldest()
        return self.size <= limits.SERVER_LOG_BYTES

    def _forget_old(self) -> None:
        too_old = monotonic() - limits.ENDED_LOG_SECONDS
        while self._ended and next(iter(self._ended.values())) < too_old:
            self._forget_oldest()

    def _forget_oldest(self) -> None:
        run_uid = next(iter(self._ended))
        del self._ended[run_uid]
        self.size -= self._logs.pop(run_uid).size
