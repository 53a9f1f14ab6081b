"""A forked process: its channel, its two pipes, and its end."""

import asyncio
import os
import select
import signal
import socket
from collections.abc import Sequence
from contextlib import ExitStack
from typing import Protocol

import orjson

from warmrun.pool.process.channel import Channel
from warmrun.pool.process.confined import Confinement
from warmrun.pool.process.templates import Forker
from warmrun.pool.program import Program
from warmrun.worker.frames import Frame, Kind
from warmrun_api import limits

# A pipe holds no more than this, so one read empties it.
_PIPE_BYTES = 65536
# JSON may spell one byte of an outputs file with six.
_HEAD_BYTES = 8 * limits.OUTPUTS_FILE_BYTES


class Listener(Protocol):
    def on_frame(self, frame: Frame) -> None: ...

    def on_printed(self, stream: str, data: bytes) -> None: ...

    def on_channel_lost(self) -> None: ...

    def on_exit(self, code: int) -> None:
        """Called last, after all that the process sent or printed has been delivered."""


class Process:
    def __init__(
        self,
        template: Forker | Confinement,
        program: Program,
        listener: Listener,
        args: Sequence[str] | None = None,
        control: socket.socket | None = None,
    ) -> None:
        """Starts a worker; with `args`, a task; or with `control`, a template that preloads.

        Raises OSError if the system refuses.
        """
        self._loop = asyncio.get_running_loop()
        self._listener = listener
        self._template = template
        self._killer: asyncio.TimerHandle | None = None
        self._ended = False
        ours, theirs, self._pipes = _open_descriptors()
        if control:
            theirs.append(control.detach())
        self._child = self._template.fork(theirs, self._on_exit)
        self._poll = select.poll()
        for pipe in self._pipes:
            os.set_blocking(pipe, False)
            self._poll.register(pipe, select.POLLIN)
            self._loop.add_reader(pipe, self._read, pipe)
        self._grace_seconds = program.stop_grace_seconds
        frame_bytes = max(program.output_bytes, limits.UPLOAD_BYTES) + _HEAD_BYTES
        self._channel = Channel(ours, frame_bytes, self._on_frames, listener.on_channel_lost)
        self.send = self._channel.send
        self.send(Kind.LAUNCH, 0, orjson.dumps(program.launch(args)))

    @property
    def pid(self) -> int:
        """0 until the template has reported it."""
        return self._child.pid

    def collect_printed(self) -> None:
        """Delivers what has been printed so far, which may be behind the channel."""
        for pipe, _ in self._poll.poll(0):
            self._read(pipe)

    def collect_frames(self) -> None:
        self._channel.collect()

    def hang_up(self) -> None:
        self._channel.hang_up()

    def signal(self, number: signal.Signals) -> None:
        self._template.signal(self._child, number)

    def kill_after_grace(self) -> None:
        if self._killer is None and not self._ended:
            self._killer = self._loop.call_later(self._grace_seconds, self.signal, signal.SIGKILL)

    def _on_frames(self, frames: list[Frame]) -> None:
        self.collect_printed()  # What was printed before a frame must not come after it.
        for frame in frames:
            self._listener.on_frame(frame)

    def _read(self, pipe: int) -> None:
        try:
            data = os.read(pipe, _PIPE_BYTES)
        except BlockingIOError:
            return
        if data:
            self._listener.on_printed(self._pipes[pipe], data)
        else:
            self._close(pipe)

    def _close(self, pipe: int) -> None:
        del self._pipes[pipe]
        self._poll.unregister(pipe)
        self._loop.remove_reader(pipe)
        os.close(pipe)

    def _on_exit(self, code: int) -> None:
        self._ended = True
        if self._killer:
            self._killer.cancel()
        self._channel.close()
        self.collect_printed()
        for pipe in list(self._pipes):
            self._close(pipe)
        self._listener.on_exit(code)
        del self._listener, self._child.on_exit  # Both are cycles.


def _open_descriptors() -> tuple[socket.socket, list[int], dict[int, str]]:
    """Our end of the channel, the child's three descriptors, and our ends of its pipes."""
    with ExitStack() as undo:
        ours, channel = socket.socketpair()
        undo.enter_context(ours)
        theirs, pipes = [channel.detach()], {}
        undo.callback(os.close, theirs[0])
        for stream in ("stdout", "stderr"):
            reader, writer = os.pipe()
            undo.callback(os.close, reader)
            undo.callback(os.close, writer)
            pipes[reader] = stream
            theirs.append(writer)
        undo.pop_all()
    return ours, theirs, pipes
