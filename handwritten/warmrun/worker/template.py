"""The template process: forks workers, reaps them, and kills them all when the server goes."""

import atexit
import gc
import os
import select
import shutil
import signal
import socket
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from . import child, kernel, preloading
from .frames import COMMAND, FORK, REPORT, expect_large_frames

# What a forked process runs, given its channel and its scratch folder. It returns the exit code.
Main = Callable[[int, str], int]


def serve(control: int, scratch: Path, main: Main = child.run) -> None:
    kernel.adopt_orphans()
    expect_large_frames()
    # The collector would otherwise write to every shared page, in every worker.
    gc.collect()
    gc.freeze()
    _Template(socket.socket(fileno=control), scratch, main).serve()


def _serve_preloaded(channel: int, scratch: str, control: int) -> int:
    os.set_inheritable(control, False)
    if (main := preloading.preload(channel, scratch)) is None:
        return 1
    serve(control, Path(scratch), main)
    atexit._run_exitfuncs()
    return 0


class _Template:
    def __init__(self, control: socket.socket, scratch: Path, main: Main) -> None:
        self._control = control
        self._main = main
        self._scratch = scratch
        self._pids: dict[int, int] = {}
        self._numbers: dict[int, int] = {}
        self._woken, self._waker = socket.socketpair()
        self._waker.setblocking(False)
        signal.set_wakeup_fd(self._waker.fileno(), warn_on_full_buffer=False)
        self._earlier_handler = signal.signal(signal.SIGCHLD, lambda *_: None)

    def serve(self) -> None:
        try:
            with suppress(EOFError, ConnectionError):
                while True:
                    ready, _, _ = select.select([self._control, self._woken], [], [])
                    if self._woken in ready:
                        self._woken.recv(4096)
                        self._reap()
                    if self._control in ready:
                        self._obey()
        finally:
            self._kill_all()
            shutil.rmtree(self._scratch, ignore_errors=True)

    def _obey(self) -> None:
        command, descriptors, _, _ = socket.recv_fds(self._control, COMMAND.size, 4)
        if not command:
            raise EOFError
        number, order = COMMAND.unpack(command)
        if order == FORK:
            self._fork(number, descriptors)
        elif number in self._pids:
            _signal(self._pids[number], order)

    def _fork(self, number: int, descriptors: list[int]) -> None:
        try:
            pid = os.fork()
        except OSError as error:
            os.write(descriptors[2], f"cannot start a process: {error}\n".encode())
            self._control.sendall(REPORT.pack(number, 0, True, 1))
        else:
            if pid == 0:
                self._become_child(*descriptors)
            self._pids[number], self._numbers[pid] = pid, number
            self._control.sendall(REPORT.pack(number, pid, False, 0))
        for descriptor in descriptors:
            os.close(descriptor)

    def _become_child(self, channel: int, stdout: int, stderr: int, *control: int) -> NoReturn:
        code = 1
        try:
            os.setsid()
            kernel.mark_as_worker()
            signal.set_wakeup_fd(-1)
            signal.signal(signal.SIGCHLD, self._earlier_handler or signal.SIG_DFL)
            for own in (self._control, self._woken, self._waker):
                own.close()
            for pipe, standard in ((stdout, 1), (stderr, 2)):
                os.dup2(pipe, standard)
                os.close(pipe)
            scratch = f"{self._scratch}/{os.getpid()}"
            if control:
                code = _serve_preloaded(channel, scratch, *control)
            else:
                code = self._main(channel, scratch)
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(code)

    def _reap(self) -> None:
        ended = []
        with suppress(ChildProcessError):
            while (exited := os.waitpid(-1, os.WNOHANG))[0]:
                pid, status = exited
                if (number := self._numbers.pop(pid, None)) is not None:
                    del self._pids[number]
                    with suppress(ProcessLookupError, PermissionError):
                        os.killpg(pid, signal.SIGKILL)
                    shutil.rmtree(self._scratch / str(pid), ignore_errors=True)
                    ended.append(REPORT.pack(number, pid, True, os.waitstatus_to_exitcode(status)))
        # What a preloaded import has started bears this process's own mark.
        for stray in kernel.strays(workers={os.getpid(), *self._numbers}):
            _signal(stray, signal.SIGKILL)
        self._control.sendall(b"".join(ended))

    def _kill_all(self) -> None:
        # Killing a process makes us the parent of its children, so repeat until none is left.
        doomed = list(self._numbers)
        while doomed or (doomed := kernel.strays(workers=())):
            for pid in doomed:
                _signal(pid, signal.SIGKILL)
            while doomed:
                os.waitpid(doomed.pop(), 0)


def _signal(pid: int, number: int) -> None:
    """Signals a child's group, or the child alone if it leads none yet."""
    try:
        os.killpg(pid, number)
    except (ProcessLookupError, PermissionError):
        with suppress(ProcessLookupError, PermissionError):
            os.kill(pid, number)
