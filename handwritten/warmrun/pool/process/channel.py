"""The server's end of a worker's channel."""

import asyncio
import socket
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from itertools import islice

from warmrun.worker.frames import Decoder, Frame, FrameTooLarge, prefix

_SMALL_BYTES = 16384
_PIECES_AT_ONCE = 512
_BUFFER_BYTES = 1 << 21
# Larger than this, and the allocator would map fresh pages for every read.
_READ_BYTES = 120 * 1024
_READS_TO_EMPTY = 256


class Channel:
    """Not an asyncio transport, which needs a task to open and cannot be drained on demand."""

    def __init__(
        self,
        connection: socket.socket,
        max_frame_bytes: int,
        on_frames: Callable[[list[Frame]], None],
        on_lost: Callable[[], None],
    ) -> None:
        self._loop = asyncio.get_running_loop()
        self._socket = connection
        self._decoder = Decoder(max_frame_bytes)
        self._on_frames = on_frames
        self._on_lost = on_lost
        self._outbox: deque[bytes | memoryview] = deque()
        self._blocked = False
        self._open = True
        connection.setblocking(False)
        with suppress(OSError):
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _BUFFER_BYTES)
        self._loop.add_reader(connection.fileno(), self._read)

    def send(
        self, kind: int, number: int, head: bytes = b"", body: bytes = b"", *, soon: bool = False
    ) -> bool:
        """Returns False if the peer was gone, and provably got none of the frame.

        With `soon`, the frame waits to share a write with others from this turn of the loop.
        """
        if not self._open:
            return False
        start, first = prefix(kind, number, head, body), not self._outbox
        if len(body) < _SMALL_BYTES:
            self._outbox.append(start + body)
        else:
            self._outbox += (start, memoryview(body))
        if first and soon:
            self._loop.call_soon(self._write)
        elif first:
            return self._write()
        return True

    def hang_up(self) -> None:
        """Tells the peer that no more is coming, and goes on reading."""
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_WR)

    def collect(self) -> None:
        """Delivers what the peer has sent so far. A peer that never stops cannot hold us here."""
        for _ in range(_READS_TO_EMPTY):
            if not (self._open and self._read()):
                return

    def close(self) -> None:
        """First delivers what the peer had sent."""
        self.collect()
        self._shut()
        del self._on_frames, self._on_lost  # Breaks a reference cycle.

    def _write(self) -> bool:
        outbox, wrote = self._outbox, False
        try:
            while outbox:
                if len(outbox) == 1:
                    sent = self._socket.send(outbox[0])
                else:
                    sent = self._socket.sendmsg(islice(outbox, _PIECES_AT_ONCE))
                wrote = True
                while outbox and sent >= len(outbox[0]):
                    sent -= len(outbox.popleft())
                if sent:
                    outbox[0] = memoryview(outbox[0])[sent:]
        except BlockingIOError:
            if not self._blocked:
                self._blocked = True
                self._loop.add_writer(self._socket.fileno(), self._write)
            return True
        except OSError:
            outbox.clear()
            self._unblock()
            return wrote
        self._unblock()
        return True

    def _unblock(self) -> None:
        if self._blocked:
            self._blocked = False
            self._loop.remove_writer(self._socket.fileno())

    def _read(self) -> bool:
        try:
            data = self._socket.recv(_READ_BYTES)
            frames = self._decoder.feed(data)
        except BlockingIOError:
            return False
        except (OSError, FrameTooLarge):
            data = b""
        if not data:
            self._shut()
            self._on_lost()
            return False
        if frames:
            self._on_frames(frames)
        return True

    def _shut(self) -> None:
        if self._open:
            self._open = False
            self._outbox.clear()
            self._unblock()
            self._loop.remove_reader(self._socket.fileno())
            self._socket.close()
