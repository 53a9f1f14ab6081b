"""What a process prints: its start and end for the result, and the latest part for followers."""

import asyncio
import codecs
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import suppress

from . import facts
from .calls import Message

STREAMS = ("stdout", "stderr")
# JSON may take six bytes for one, and an item of a reply has a limit.
PIECE_BYTES = 65536
_Decoder = codecs.getincrementaldecoder("utf-8")


class Clip:
    """Keeps the start and the end of a text that may be endless."""

    def __init__(self, limit: int, data: bytes = b"") -> None:
        self._half, self._kept, self._cut = limit // 2, bytearray(), 0
        if data:
            self.add(data)

    def add(self, data: bytes) -> None:
        self._kept += data
        excess = max(0, len(self._kept) - 2 * self._half)
        del self._kept[self._half : self._half + excess]
        self._cut += excess

    def text(self) -> str:
        marker = f"\n[{self._cut} bytes cut]\n".encode() if self._cut else b""
        whole = self._kept[: self._half] + marker + self._kept[self._half :]
        return whole.decode(errors="replace")


class Output:
    """A position counts the bytes of both streams, in the order in which they were read."""

    def __init__(self) -> None:
        self._clips = {stream: Clip(facts.SANDBOX_OUTPUT_BYTES) for stream in STREAMS}
        self._decoders: dict[str, codecs.IncrementalDecoder] = {}
        # Each with the positions at which it starts and ends.
        self._pieces: deque[tuple[int, int, str, str]] = deque()
        self.end = 0
        self._news = asyncio.Event()
        self._closed = False
        # How far a live reader has read. While it is set, the process blocks when it gets too far
        # ahead, so that the reader misses nothing.
        self._awaited_position: int | None = None
        self._resume: list[Callable[[], object]] = []

    def add(self, stream: str, data: bytes) -> None:
        self._clips[stream].add(data)
        decoder = self._decoders.setdefault(stream, _Decoder("replace"))
        self._pieces.append((self.end, self.end + len(data), stream, decoder.decode(data)))
        self.end += len(data)
        oldest = self.end - facts.SANDBOX_PROCESS_OUTPUT_BYTES
        if self._awaited_position is not None:
            oldest = min(oldest, self._awaited_position)
        # Bound the number of pieces too, since a one-byte piece takes about 100 bytes of memory.
        while self._pieces[0][0] < oldest or (len(self._pieces) > 8192 and not self.is_awaited):
            self._pieces.popleft()
        self._news.set()

    @property
    def is_awaited(self) -> bool:
        return self._awaited_position is not None

    @property
    def is_full(self) -> bool:
        position = self._awaited_position
        return position is not None and self.end - position > PIECE_BYTES

    def when_read(self, resume: Callable[[], object]) -> None:
        self._resume.append(resume)

    def await_follower(self, position: int | None = 0) -> None:
        self._awaited_position = position
        while self._resume and not self.is_full:
            self._resume.pop()()

    def close(self) -> None:
        self._closed = True
        self.await_follower(None)
        self._news.set()

    def texts(self) -> Message:
        return {stream: clip.text() for stream, clip in self._clips.items()}

    async def follow(
        self, position: int = 0, until: int | None = None, seconds: float | None = None
    ) -> AsyncIterator[Message]:
        """Yields output from `position`.

        It stops at the end, at position `until`, or after `seconds`.
        """
        deadline = None if seconds is None else asyncio.get_running_loop().time() + seconds
        while position < self.end or not self._closed:
            if until is not None and position >= until:
                return
            if deadline and asyncio.get_running_loop().time() >= deadline:
                return
            if position >= self.end:
                self._news.clear()
                with suppress(TimeoutError):
                    async with asyncio.timeout_at(deadline):
                        await self._news.wait()
                continue
            position, stream, text = self._after(position)
            yield {"stream": stream, "text": text, "position": position}
            if self.is_awaited:
                self.await_follower(position)

    def _after(self, position: int) -> tuple[int, str, str]:
        """As many pieces of one stream as fit an item, and the position that follows them."""
        if (missed := self._pieces[0][0] - position) > 0:
            return position + missed, "stderr", f"\n[{missed} bytes cut]\n"
        unread = []
        for piece in reversed(self._pieces):
            if piece[1] <= position:
                break
            unread.append(piece)
        _, end, stream, text = unread.pop()
        while unread and unread[-1][2] == stream and unread[-1][1] - position <= PIECE_BYTES:
            _, end, _, more = unread.pop()
            text += more
        return end, stream, text
