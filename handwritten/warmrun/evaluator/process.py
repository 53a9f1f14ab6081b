"""Runs a function as a process: the list on stdin and stdout, the log on stderr."""

import asyncio
import os
import signal
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from warmrun.evaluator.interface import Evaluation
from warmrun_api.errors import InvalidOutput, LaunchFailed
from warmrun_api.limits import EVALUATION_LOG_BYTES, RESOURCE_LIST_BYTES

_STDOUT = 1
_KILLED = 128  # What a shell adds to the number of a signal.


async def run_process(
    evaluator: str, command: Sequence[str], stdin: bytes, env: Mapping[str, str]
) -> Evaluation:
    """The process and its children end with the call."""
    try:
        transport, output = await _start(command, env)
    except OSError as error:
        raise LaunchFailed(f"cannot start {command[0]}: {error.strerror}") from None
    try:
        pipe: Any = transport.get_pipe_transport(0)
        if not pipe.is_closing():
            pipe.write(stdin)
            pipe.write_eof()
        await output.stopped.wait()
        # Its children may hold the pipes open.
        _kill(transport.get_pid())
        await output.closed.wait()
    finally:
        if not output.stopped.is_set():
            _kill(transport.get_pid())
            await output.stopped.wait()
        transport.close()
    if len(output.stdout) > RESOURCE_LIST_BYTES:
        raise InvalidOutput(f"the output has more than the limit of {RESOURCE_LIST_BYTES} bytes")
    code = transport.get_returncode() or 0
    exit_code = _KILLED - code if code < 0 else code
    return Evaluation(evaluator, bytes(output.stdout), output.log(), exit_code)


async def _start(
    command: Sequence[str], env: Mapping[str, str]
) -> "tuple[asyncio.SubprocessTransport, _Output]":
    """If asyncio's own start is cancelled, it kills the process but not its children."""
    loop = asyncio.get_running_loop()
    starting = loop.create_task(
        loop.subprocess_exec(_Output, *command, env=env, start_new_session=True)
    )
    try:
        return await asyncio.shield(starting)
    except asyncio.CancelledError:
        with suppress(OSError):
            transport, output = await starting
            _kill(transport.get_pid())
            await output.stopped.wait()
            transport.close()
        raise


class _Output(asyncio.SubprocessProtocol):
    def __init__(self) -> None:
        self.stdout = bytearray()
        # Set once the process has exited, or has written too much.
        self.stopped = asyncio.Event()
        self.closed = asyncio.Event()
        self._stderr = bytearray()
        self._dropped = 0

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        if fd != _STDOUT:
            self._stderr += data
            excess = max(len(self._stderr) - EVALUATION_LOG_BYTES, 0)
            self._dropped += excess
            del self._stderr[:excess]
        elif len(self.stdout) <= RESOURCE_LIST_BYTES:
            self.stdout += data
        else:
            self.stopped.set()

    def process_exited(self) -> None:
        self.stopped.set()

    def connection_lost(self, exc: Exception | None) -> None:
        self.closed.set()

    def log(self) -> bytes:
        marker = f"[{self._dropped} bytes cut]\n" if self._dropped else ""
        return marker.encode() + self._stderr


def _kill(group: int) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(group, signal.SIGKILL)
