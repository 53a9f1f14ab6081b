"""A command that runs to its end under the template, and so dies with the server."""

import asyncio
import signal
from collections.abc import Sequence
from functools import partial
from time import monotonic

from warmrun.pool.host_calls import HostCalls
from warmrun.pool.process.child import Process
from warmrun.pool.process.templates import Templates
from warmrun.pool.process.transcript import Transcript
from warmrun.pool.program import Origin, Program
from warmrun.pool.replies import MalformedFrame, read_frame
from warmrun.worker.frames import Frame, Kind
from warmrun_api import limits
from warmrun_api.errors import InvalidRequest


class TaskProcess:
    def __init__(self, templates: Templates, program: Program, args: Sequence[str]) -> None:
        self.load_error = ""
        # The end of both streams together, once it has exited.
        self.tail = ""
        self._printed = {"stdout": bytearray(), "stderr": bytearray()}
        self._transcript = Transcript(program)
        self._exit: asyncio.Future[int] = asyncio.get_running_loop().create_future()
        try:
            self._process = Process(templates.get(program.python), program, self, args)
        except OSError as error:
            raise InvalidRequest(f"cannot start a process: {error}") from None
        self._host_calls = HostCalls(program, partial(self._process.send, Kind.ANSWER), monotonic)

    async def wait(self, timeout: float | None) -> int:
        """Returns the exit code. A timeout or a cancellation stops the process first."""
        try:
            began = monotonic()
            await asyncio.wait([self._exit], timeout=timeout)
            if timeout is not None and not self._exit.done():
                # If the server was paused, an exit that came in time may still be unread.
                late = monotonic() - began - timeout
                await asyncio.wait([self._exit], timeout=min(late, limits.LATE_RESULT_SECONDS))
            if not self._exit.done():
                raise TimeoutError
            return self._exit.result()
        except BaseException:
            self._process.signal(signal.SIGTERM)
            self._process.kill_after_grace()
            await asyncio.shield(self._exit)
            raise

    def printed(self, stream: str) -> str:
        data = self._printed[stream]
        text = data[: limits.TASK_STREAM_BYTES].decode(errors="replace")
        return f"{text}\n[output truncated]\n" if len(data) > limits.TASK_STREAM_BYTES else text

    def on_frame(self, frame: Frame) -> None:
        kind, number, head, body = frame
        try:
            content = read_frame(kind, head, body)
        except MalformedFrame:
            return
        if kind == Kind.LOAD_FAILED:
            self.load_error = body.decode(errors="replace")
        elif kind == Kind.QUESTION:
            self._host_calls.start(Origin(), number, content, body)
        elif kind == Kind.WITHDRAW:
            self._host_calls.withdraw(number, content["question"])

    def on_printed(self, stream: str, data: bytes) -> None:
        kept = self._printed[stream]
        kept += data[: limits.TASK_STREAM_BYTES + 1 - len(kept)]
        self._transcript.write(stream, data)

    def on_channel_lost(self) -> None:
        """Starting the command closes the channel."""

    def on_exit(self, code: int) -> None:
        self._host_calls.cancel_all()
        self.tail = self._transcript.finish()
        self._exit.set_result(code)
