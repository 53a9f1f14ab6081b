"""The pieces of a log, and how they turn into lines."""

import asyncio
from collections.abc import AsyncGenerator, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import islice

from warmrun.common.masking import Mask
from warmrun_api.models import LogLine

# What keeping a chunk costs beyond its text.
_OVERHEAD = 256


@dataclass(frozen=True, slots=True)
class Origin:
    """The Run that a log belongs to. A task has no Function and no revision."""

    run_uid: str
    run_name: str
    namespace: str = ""
    function: str = ""
    revision: str = ""
    mask: Mask = field(default_factory=Mask)


@dataclass(frozen=True, slots=True)
class Chunk:
    """Whole lines that arrived together. They are split only when someone reads them."""

    time: float
    run_name: str
    stream: str
    lines: bytes
    invocation_id: str = ""

    @property
    def size(self) -> int:
        return len(self.lines) + _OVERHEAD

    @property
    def count(self) -> int:
        return self.lines.count(b"\n")

    def messages(self) -> list[str]:
        lines = self.lines.decode(errors="replace").split("\n")[:-1]
        return [line.removesuffix("\r") for line in lines]


def notice(when: float, run_name: str, text: str) -> Chunk:
    return Chunk(when, run_name, "system", f"[{text}]\n".encode())


def gap_before(first: Chunk) -> Chunk:
    return notice(first.time, first.run_name, "earlier lines dropped")


async def lines_of(chunks: Sequence[Chunk], tail: int | None) -> AsyncGenerator[LogLine, None]:
    lines = _split(chunks) if tail is None else _last(tail, chunks)
    for count, line in enumerate(lines, start=1):
        yield line
        if count % 100 == 0:
            await asyncio.sleep(0)  # A long log must not hold up calls.


def _last(count: int, chunks: Sequence[Chunk]) -> Iterator[LogLine]:
    first, held = len(chunks), 0
    while first and held < count:
        first -= 1
        held += chunks[first].count
    return islice(_split(chunks[first:]), max(0, held - count), None)


def _split(chunks: Sequence[Chunk]) -> Iterator[LogLine]:
    for chunk in chunks:
        when = datetime.fromtimestamp(chunk.time, UTC)
        for message in chunk.messages():
            yield LogLine(
                time=when,
                run=chunk.run_name,
                stream=chunk.stream,
                message=message,
                invocation_id=chunk.invocation_id or None,
            )
