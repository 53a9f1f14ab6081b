"""The worker's end of the process that keeps the variables.

It is a process of its own, so that code which hangs or crashes costs no sandbox. It is forked from
the worker, which takes a tenth of the time that starting Python does.
"""

import asyncio
import json
import os
import signal
import socket
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from . import environment, facts
from .calls import Message, Refusal
from .children import Child, detach
from .output import Output

# Outlives the worker, so that its successor knows that there were variables.
_HAS_STATE = environment.WORKSPACE / "has-state"
# Released clients give a call its timeout and a minute more. After that the worker is killed.
_TURN_SECONDS = facts.SANDBOX_CALL_SECONDS - 10
# A process reads these only as it starts, so a fork would ignore them.
_STARTUP_VARIABLES = ("PYTHON", "LD_", "DYLD_", "MALLOC_", "GLIBC_", "LC_", "LANG")
# In each item of a reply, which has a limit.
_RESULT_CHARS = 65536

_turn = asyncio.Lock()
_current: "Interpreter | None" = None


def start_early() -> None:
    global _current
    _current = _current or Interpreter()


async def code(event: Message) -> Message | AsyncIterator[Message]:
    await _take_turn(event.get("turnSeconds", _TURN_SECONDS))
    try:
        interpreter = _living_interpreter()
    except BaseException:
        _turn.release()
        raise
    if interpreter is None:
        _turn.release()
        return {"stateLost": True, "refused": True}
    cell = Cell(interpreter, event)
    if event.get("live"):
        cell.output.await_follower()
        return _in_parts(cell, live=True)
    try:
        reply = await asyncio.shield(cell.reply)
    finally:
        cell.interrupt()  # If its caller has left.
    return _in_parts(cell, live=False) if cell.results else reply


async def interrupt(event: Message) -> Message:
    if not (cell := _current and _current.cell):
        return {"interrupted": False}
    cell.interrupt()
    await asyncio.wait([cell.reply])
    return {"interrupted": True}


async def _take_turn(seconds: float) -> None:
    try:
        async with asyncio.timeout(seconds if _turn.locked() else None):
            await _turn.acquire()
    except TimeoutError:
        detail = f"other code has run for all of {seconds} s, so this code was not run"
        raise Refusal("QueueTimeout", detail) from None


def _living_interpreter() -> "Interpreter | None":
    """The interpreter, started if need be. Returns None once after its variables were lost."""
    global _current
    if _current and _current.child.exit_code.done():
        _current.end()
    if not (_current and _current.has_state) and _HAS_STATE.exists():
        _HAS_STATE.unlink()
        return None
    _current = _current or Interpreter()
    if not _current.has_state:
        _HAS_STATE.touch()
        _current.has_state = True
    return _current


async def _in_parts(cell: "Cell", live: bool) -> AsyncIterator[Message]:
    try:
        if live:
            async for piece in cell.output.follow():
                yield piece
        reply = await asyncio.shield(cell.reply)
    finally:
        cell.interrupt()
        cell.output.await_follower(None)
    for result in cell.results:
        data = result["data"]
        for start in range(0, len(data) or 1, _RESULT_CHARS):
            yield result | {"data": data[start : start + _RESULT_CHARS], "first": not start}
    yield reply


class Cell:
    """One piece of code. It holds the `_turn` lock until it has ended."""

    def __init__(self, interpreter: "Interpreter", event: Message) -> None:
        assert interpreter.child.output
        self.output = interpreter.child.output
        self.results: list[Message] = []
        self._interpreter = interpreter
        self._started = self._interrupted = self._timed_out = self._killed = False
        self._timer: asyncio.TimerHandle | None = None
        interpreter.cell = self
        self.reply = detach(self._run(event))

    def interrupt(self) -> None:
        if self._interpreter.cell is self and not self._interrupted:
            self._interrupted = True
            if self._started:
                self._signal()

    async def _run(self, event: Message) -> Message:
        interpreter = self._interpreter
        try:
            outcome = await self._outcome(event)
            if outcome is None:
                interpreter.child.signal(signal.SIGKILL)
                cause = f"exited with code {await interpreter.child.exit_code}"
                cause = "ignored the interrupt, and was killed" if self._killed else cause
                outcome = {"stateLost": True, "error": f"Python {cause}. Its variables are lost."}
            texts = interpreter.child.take_output(Output()).texts()
            if "stateLost" in outcome:
                interpreter.end()
                _HAS_STATE.unlink(missing_ok=True)
            return texts | outcome | {"timedOut": self._timed_out, "rich": True}
        finally:
            if self._timer:
                self._timer.cancel()
            interpreter.cell = None
            _turn.release()

    async def _outcome(self, event: Message) -> Message | None:
        """None if the interpreter has died."""
        messages, writer = await self._interpreter.channel()
        request = {"code": event["code"], "results": event.get("results", False)}
        writer.write(json.dumps(request).encode() + b"\n")
        with suppress(ConnectionError, ValueError):
            # The clock starts with the code, since an interrupt before that would be lost.
            await messages.readline()
            self._started = True
            if self._interrupted:
                self._signal()
            else:
                self._later(event["timeout"], self._time_out)
            while "mimeType" in (message := json.loads(await messages.readline())):
                self.results.append(message)
            return dict(message)
        return None

    def _time_out(self) -> None:
        self._timed_out = True
        self.interrupt()

    def _signal(self) -> None:
        # It must not hang on a pipe that a slow follower has left full.
        self.output.await_follower(None)
        self._interpreter.child.signal(signal.SIGINT)
        self._later(facts.SANDBOX_INTERRUPT_SECONDS, self._kill)

    def _kill(self) -> None:
        self._killed = True
        self._interpreter.child.signal(signal.SIGKILL)

    def _later(self, seconds: float, action: Callable[[], None]) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, action)


class Interpreter:
    def __init__(self) -> None:
        self.cell: Cell | None = None
        self.has_state = False
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
        self._socket, theirs = socket.socketpair()
        with theirs:
            self.child = Child(lambda stdout, stderr: _fork(stdout, stderr, theirs.fileno()))
        # What it has forked may hold the other end open.
        self.child.exit_code.add_done_callback(lambda _: self._hang_up())

    async def channel(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        self._streams = self._streams or await asyncio.open_connection(
            sock=self._socket, limit=8 * facts.SANDBOX_RESULT_BYTES
        )
        return self._streams

    def end(self) -> None:
        global _current
        _current = None
        self.child.signal(signal.SIGKILL)
        self.child.output = None
        (self._streams[1] if self._streams else self._socket).close()

    def _hang_up(self) -> None:
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)


def _fork(stdout: int, stderr: int, channel: int) -> tuple[int, Callable[[], int]]:
    if not (pid := os.fork()):
        _become_interpreter(stdout, stderr, channel)
    with suppress(OSError):  # Parent and child both do this, since either may run first.
        os.setpgid(pid, pid)
    return pid, lambda: os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])


def _become_interpreter(stdout: int, stderr: int, channel: int) -> NoReturn:
    try:
        os.setpgid(0, 0)
        for number, source in enumerate((os.open(os.devnull, os.O_RDONLY), stdout, stderr)):
            os.dup2(source, number)
        os.chdir(environment.FILES)
        if _needs_a_new_python():
            os.set_inheritable(channel, True)
            os.execv(sys.executable, [sys.executable, str(environment.BUNDLE), str(channel)])
        from . import cells

        cells.leave_worker(channel)
        cells.serve(channel)
    except BaseException:
        sys.excepthook(*sys.exc_info())
    finally:
        os._exit(0)


def _needs_a_new_python() -> bool:
    usual = {"PYTHONUNBUFFERED": "1"} | _variables_at_start()
    return any(
        name.startswith(_STARTUP_VARIABLES) and value != usual.get(name)
        for name, value in os.environ.items()
    )


def _variables_at_start() -> dict[str, str]:
    """The variables that this process started with. Without /proc, only the locale is assumed."""
    try:
        entries = os.fsdecode(Path("/proc/self/environ").read_bytes()).split("\0")
    except OSError:
        return {name: value for name, value in os.environ.items() if name[:3] in ("LC_", "LAN")}
    # Python sets this itself in the C locale.
    return {"LC_CTYPE": "C.UTF-8"} | dict(each.partition("=")[::2] for each in entries)
