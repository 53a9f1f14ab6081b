"""Workers that each run under a bubblewrap of their own.

They have no template: it would be within reach of their code, and the server believes what a
template says about process IDs. All that is known here comes from bubblewrap's outer process.
"""

import asyncio
import itertools
import json
import os
import signal
import socket
import subprocess
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass

import psutil

from warmrun.pool.process.templates import Child
from warmrun.pool.program import Program

_READ_BYTES = 4096
# bubblewrap reports a death by signal as a shell does.
_SIGNAL_BASE = 128


@dataclass(frozen=True, slots=True)
class Command:
    """bubblewrap and its options, then the worker's command line, which lacks only CONTROL_FD."""

    wrapper: Sequence[str]
    worker: Callable[[int], Sequence[str]]
    env: Mapping[str, str]


class Standby:
    """An interpreter under bubblewrap that can become one worker. Starting raises OSError."""

    def __init__(self, command: Command) -> None:
        self._loop = asyncio.get_running_loop()
        # What went wrong, or an empty text once it waits for work.
        self.started: asyncio.Future[str] = self._loop.create_future()
        self.ended = asyncio.Event()
        self._child: Child | None = None
        self._status = b""
        # The first process inside. The kernel ends all the others with it.
        self._init: psutil.Process | None = None
        with ExitStack() as theirs, ExitStack() as undo:
            self._control, control = socket.socketpair()
            undo.enter_context(self._control)
            theirs.enter_context(control)
            self._reports, reports = os.pipe()
            undo.callback(os.close, self._reports)
            theirs.callback(os.close, reports)
            wrapper = [*command.wrapper, "--json-status-fd", str(reports)]
            self._process = subprocess.Popen(
                [*wrapper, "--", *command.worker(control.fileno())],
                env=command.env,
                cwd="/",
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                pass_fds=[control.fileno(), reports],
                start_new_session=True,
            )
            undo.pop_all()
        self._loop.add_reader(self._control.fileno(), self._on_started)
        self._loop.add_reader(self._reports, self._on_report)

    def become(self, child: Child) -> None:
        self._child, child.pid = child, self._process.pid
        with suppress(ConnectionError):  # Its exit will say why.
            socket.send_fds(self._control, [b"."], child.descriptors)
        child.close_descriptors()

    def kill(self) -> None:
        self._process.kill()

    def _on_started(self) -> None:
        self._loop.remove_reader(self._control.fileno())
        with suppress(ConnectionError):
            if self._control.recv(1):
                self.started.set_result("")

    def _on_report(self) -> None:
        data = os.read(self._reports, _READ_BYTES)
        if not data:
            self._on_exit()
        elif b"\n" not in self._status:
            self._status += data
            first, whole, _ = self._status.partition(b"\n")
            with suppress(psutil.Error):
                self._init = psutil.Process(json.loads(first)["child-pid"]) if whole else None

    def _on_exit(self) -> None:
        # It should die with the outer process, but the code inside may have tampered with it.
        if self._init:
            with suppress(psutil.Error):
                self._init.kill()
        for descriptor in (self._control.fileno(), self._reports):
            self._loop.remove_reader(descriptor)
        self._control.close()
        os.close(self._reports)
        code = self._process.wait()
        assert self._process.stderr is not None
        with self._process.stderr as stderr:
            os.set_blocking(stderr.fileno(), False)
            complaint = (stderr.read(_READ_BYTES) or b"").decode(errors="replace").strip()
        if not self.started.done():
            self.started.set_result(complaint or f"it exited with code {code}")
        self.ended.set()
        if child := self._child:
            child.on_exit(_SIGNAL_BASE - code if code > _SIGNAL_BASE else code)


class Confinement:
    """Starts one Run's workers, in the place of a template. The first is waiting already."""

    def __init__(self, command: Command, first: Standby, memory_bytes: int) -> None:
        self.memory_bytes = memory_bytes
        self._command = command
        self._numbers = itertools.count()
        self._standbys = {0: first}

    def fork(self, descriptors: list[int], on_exit: Callable[[int], None]) -> Child:
        child = Child(next(self._numbers), on_exit, descriptors)
        standbys = self._standbys = {
            n: s for n, s in self._standbys.items() if not s.ended.is_set()
        }
        try:
            if child.number not in standbys:
                standbys[child.number] = Standby(self._command)
            standbys[child.number].become(child)
        finally:
            child.close_descriptors()
        return child

    def signal(self, child: Child, number: signal.Signals) -> None:
        """bubblewrap passes no signal on, so each one kills."""
        if standby := self._standbys.get(child.number):
            standby.kill()

    def kill(self) -> None:
        for standby in self._standbys.values():
            standby.kill()

    async def close(self) -> None:
        self.kill()
        for standby in list(self._standbys.values()):
            await standby.ended.wait()


@dataclass(frozen=True, slots=True, kw_only=True)
class ConfinedProgram(Program):
    """Its paths are those that its workers see."""

    confinement: Confinement
