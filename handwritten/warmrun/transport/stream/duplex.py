"""What both ends of the call stream do alike: batch frames, read them, and notice silence."""

import asyncio
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Coroutine
from typing import Any, Protocol

from grpc import aio

from warmrun.transport.stream.socket_rpc import SocketRpc
from warmrun_api.grpc import warmrun_v1_pb2 as pb
from warmrun_api.limits import PEER_SILENCE_SECONDS

# How far a reply's stream may run ahead of its reader. Both ends assume it, so it cannot change.
WINDOW_BYTES = 256 * 1024
_BATCH_BYTES = 256 * 1024
_SILENT_BEATS = 5
_ENDED = "the peer ended the stream"

Receive = Callable[[pb.Batch], None]
# Its result says why the stream has ended.
_Job = Coroutine[None, None, str]


class GrpcRpc(Protocol):
    """A client's call, or a server's context."""

    async def read(self) -> Any: ...

    async def write(self, batch: Any, /) -> None: ...


Rpc = GrpcRpc | SocketRpc


def duplex_over(rpc: Rpc) -> "Duplex":
    return _OverSocket(rpc) if isinstance(rpc, SocketRpc) else _OverGrpc(rpc)


class Duplex(ABC):
    """Frames that are added in one turn of the loop, or during a write, go out together."""

    _batch_frames: int

    def __init__(self) -> None:
        self._unsent: deque[pb.Batch] = deque()
        self._room_bytes = self._room_frames = 0
        self._silent_beats = 0
        self._over = False

    @property
    def silent(self) -> bool:
        """Whether the stream has ended because the peer went silent."""
        return self._silent_beats >= _SILENT_BEATS

    def batch_for(self, size: int = 0) -> pb.Batch:
        """The batch to add a frame of about that size to. Add it before asking again."""
        self._room_bytes -= size
        self._room_frames -= 1
        if self._room_bytes < 0 or self._room_frames <= 0 or not self._unsent:
            self._before_new_batch()
            self._unsent.append(pb.Batch())
            self._room_bytes, self._room_frames = _BATCH_BYTES - size, self._batch_frames
        return self._unsent[-1]

    def is_unsent(self, batch: pb.Batch) -> bool:
        """If so, the peer cannot have seen any of it."""
        return any(each is batch for each in self._unsent)

    async def run(self, receive: Receive) -> str:
        """Carries batches until the stream ends, and says why it did. Nothing is sent after."""

        def hear(batch: pb.Batch) -> None:
            self._silent_beats = 0
            receive(batch)

        jobs = (*self._carry(hear), self._beat())
        tasks = [asyncio.create_task(job) for job in jobs]  # noqa: TID251 (read below)
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            reasons = [_reason(task) for task in tasks if task in done]
            return reasons[0]
        finally:
            self._over = True
            for task in tasks:
                task.cancel()

    @abstractmethod
    def _before_new_batch(self) -> None:
        """Sees to it that the batch will be written. The earlier ones are complete."""

    @abstractmethod
    def _carry(self, receive: Receive) -> list[_Job]: ...

    async def _beat(self) -> str:
        # Counts beats, not seconds, so that a pause of this process never makes the peer look dead.
        while not self.silent:
            await asyncio.sleep(PEER_SILENCE_SECONDS / _SILENT_BEATS)
            self._silent_beats += 1
            self.batch_for()
        return f"the peer was silent for the limit of {PEER_SILENCE_SECONDS} s"


class _OverSocket(Duplex):
    # A full batch goes at once, so that the next hop works while this one does. With larger ones,
    # calls cross the hops as one convoy, and only one process at a time has work.
    _batch_frames = 8

    def __init__(self, rpc: SocketRpc) -> None:
        super().__init__()
        self._rpc = rpc
        self._loop = asyncio.get_running_loop()
        rpc.on_writable = self._write_soon

    def _before_new_batch(self) -> None:
        if self._unsent:
            self._write()  # A later write is already due, and takes the new batch.
        else:
            self._write_soon()

    def _carry(self, receive: Receive) -> list[_Job]:
        return [self._read(receive)]

    async def _read(self, receive: Receive) -> str:
        await self._rpc.read(receive)
        return _ENDED

    def _write_soon(self) -> None:
        self._loop.call_soon(self._write)

    def _write(self) -> None:
        while self._unsent and self._rpc.writable and not self._over:
            self._rpc.write(self._unsent.popleft())


class _OverGrpc(Duplex):
    """Only its own task writes, since a cancelled write would end the stream for every call."""

    _batch_frames = 256

    def __init__(self, rpc: GrpcRpc) -> None:
        super().__init__()
        self._rpc = rpc
        self._has_unsent = asyncio.Event()

    def _before_new_batch(self) -> None:
        self._has_unsent.set()

    def _carry(self, receive: Receive) -> list[_Job]:
        return [self._read(receive), self._write()]

    async def _read(self, receive: Receive) -> str:
        while (batch := await self._rpc.read()) is not aio.EOF:
            receive(batch)
        return _ENDED

    async def _write(self) -> str:
        while True:
            await self._has_unsent.wait()
            while self._unsent:
                await self._rpc.write(self._unsent.popleft())
            self._has_unsent.clear()


def _reason(task: asyncio.Task[str]) -> str:
    if task.cancelled():
        return "the stream was closed"
    error = task.exception()
    if isinstance(error, aio.AioRpcError):
        return str(error.details())
    return repr(error) if error else task.result()
