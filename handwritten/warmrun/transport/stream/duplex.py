"""What both ends of the call stream do alike: batch frames, read them, and notice silence."""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import Any, Protocol

from grpc import aio

from warmrun_api.grpc import warmrun_v1_pb2 as pb
from warmrun_api.limits import PEER_SILENCE_SECONDS

MESSAGE_BYTES = 32 * 1024 * 1024
# How far a reply's stream may run ahead of its reader. Both ends assume it, so it cannot change.
WINDOW_BYTES = 256 * 1024
_BATCH_BYTES = 256 * 1024
_FRAME_OVERHEAD_BYTES = 1024
_SILENT_BEATS = 5


class Rpc(Protocol):
    """A client's call, or a server's context."""

    async def read(self) -> Any: ...

    async def write(self, batch: Any, /) -> None: ...


class Duplex:
    """Only its own task writes, since a cancelled write would end the stream for every call.

    Frames that are sent while a write is under way go out together in the next.
    """

    def __init__(self, rpc: Rpc) -> None:
        self._rpc = rpc
        self._unsent: deque[pb.Batch] = deque()
        self._room = 0
        self._has_unsent = asyncio.Event()
        self._silent_beats = 0

    def batch_for(self, size: int = 0) -> pb.Batch:
        """The batch to add a frame of about that size to."""
        self._room -= size + _FRAME_OVERHEAD_BYTES
        if self._room < 0 or not self._unsent:
            self._unsent.append(pb.Batch())
            self._room = _BATCH_BYTES - size
            self._has_unsent.set()
        return self._unsent[-1]

    def is_unsent(self, batch: pb.Batch) -> bool:
        """If so, the peer cannot have seen any of it."""
        return any(each is batch for each in self._unsent)

    async def run(self, receive: Callable[[pb.Batch], None]) -> str:
        """Carries batches until the stream ends, and says why it did."""
        jobs = (self._read(receive), self._write(), self._beat())
        tasks = [asyncio.create_task(job) for job in jobs]  # noqa: TID251 (read below)
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            reasons = [_reason(task) for task in tasks if task in done]
            return reasons[0]
        finally:
            for task in tasks:
                task.cancel()

    async def _read(self, receive: Callable[[pb.Batch], None]) -> str:
        while (batch := await self._rpc.read()) is not aio.EOF:
            self._silent_beats = 0
            receive(batch)
        return "the peer ended the stream"

    async def _write(self) -> str:
        while True:
            await self._has_unsent.wait()
            while self._unsent:
                await self._rpc.write(self._unsent.popleft())
            self._has_unsent.clear()

    async def _beat(self) -> str:
        # Counts beats and not seconds, so that our own freeze is not held against the peer.
        while self._silent_beats < _SILENT_BEATS:
            await asyncio.sleep(PEER_SILENCE_SECONDS / _SILENT_BEATS)
            self._silent_beats += 1
            self.batch_for()
        return f"the peer was silent for the limit of {PEER_SILENCE_SECONDS} s"


def _reason(task: asyncio.Task[str]) -> str:
    if task.cancelled():
        return "the stream was closed"
    error = task.exception()
    if isinstance(error, aio.AioRpcError):
        return str(error.details())
    return repr(error) if error else task.result()
