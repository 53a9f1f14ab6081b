"""The worker's child processes."""

import asyncio
import os
import threading
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from . import environment
from .output import PIECE_BYTES, STREAMS, Output

T = TypeVar("T")

# A pipe holds at most this many pieces.
_PIPE_PIECES = 16
_tasks: set[asyncio.Task[Any]] = set()


def detach(work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
    """Runs the work in its own task, so that a cancelled call need not wait for it."""
    _tasks.add(task := asyncio.get_running_loop().create_task(work))
    task.add_done_callback(_tasks.discard)
    return task


async def make_ready() -> None:
    if not environment.is_ready():
        await asyncio.to_thread(environment.make_ready)


class Child:
    """A process with a group of its own, so that a signal reaches all that it started."""

    def __init__(self, launch: Callable[[int, int], tuple[int, Callable[[], int]]]) -> None:
        """`launch` takes stdout and stderr.

        It returns the process ID, and a function that waits for the exit.
        """
        self._loop = asyncio.get_running_loop()
        (stdout, their_stdout), (stderr, their_stderr) = os.pipe(), os.pipe()
        try:
            self.pid, wait = launch(their_stdout, their_stderr)
        except BaseException:
            os.close(stdout)
            os.close(stderr)
            raise
        finally:
            os.close(their_stdout)
            os.close(their_stderr)
        # While this is None, output is read and dropped, so background processes never block on it.
        self.output: Output | None = Output()
        self._pipes = dict(zip(STREAMS, (stdout, stderr), strict=True))
        for stream, pipe in self._pipes.items():
            os.set_blocking(pipe, False)
            self._listen(stream)
        # The pipes may stay open after this: its children hold them.
        self.exit_code: asyncio.Future[int] = self._loop.create_future()
        threading.Thread(target=self._await_exit, args=(wait,), daemon=True).start()

    def signal(self, number: int) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.pid, number)

    def take_output(self, successor: Output | None) -> Output:
        """All that it has printed so far."""
        for stream in list(self._pipes):
            for _ in range(_PIPE_PIECES):
                if self._read(stream) < PIECE_BYTES:
                    break
        output, self.output = self.output, successor
        assert output
        output.close()
        return output

    def _listen(self, stream: str) -> None:
        if stream in self._pipes:
            self._loop.add_reader(self._pipes[stream], self._on_readable, stream)

    def _on_readable(self, stream: str) -> None:
        if self._read(stream) and self.output and self.output.is_full:
            self._loop.remove_reader(self._pipes[stream])
            self.output.when_read(partial(self._listen, stream))

    def _read(self, stream: str) -> int:
        try:
            data = os.read(self._pipes[stream], PIECE_BYTES)
        except BlockingIOError:
            return 0
        if not data:
            self._loop.remove_reader(self._pipes[stream])
            os.close(self._pipes.pop(stream))
        elif self.output:
            self.output.add(stream, data)
        return len(data)

    def _await_exit(self, wait: Callable[[], int]) -> None:
        code = wait()
        self._loop.call_soon_threadsafe(
            self.exit_code.set_result, code if code >= 0 else 128 - code
        )
