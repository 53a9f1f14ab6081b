"""The server's side of the template processes. Each forks the workers of one environment."""

import asyncio
import itertools
import os
import shutil
import signal
import socket
import subprocess
import tempfile
from collections import Counter, deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from warmrun import worker
from warmrun.common.tasks import spawn
from warmrun.worker import kernel
from warmrun.worker.frames import COMMAND, FORK, REPORT
from warmrun_api import envelope, limits

_BOOT = Path(worker.__file__).with_name("boot.py")


@dataclass(slots=True)
class Child:
    number: int
    # Given the exit code, which is negative after a signal.
    on_exit: Callable[[int], None]
    # Our copies, kept until the template has them: macOS can lose one that is closed on its way.
    descriptors: list[int]
    pid: int = 0

    def close_descriptors(self) -> None:
        while self.descriptors:
            os.close(self.descriptors.pop())


class Forker:
    """The server's end of a template's control socket."""

    def __init__(self, control: socket.socket) -> None:
        self._cleaned_up: asyncio.Future[None] | None = None
        self._loop = asyncio.get_running_loop()
        self._numbers = itertools.count()
        self._children: dict[int, Child] = {}
        self._outbox: deque[tuple[bytes, Sequence[int]]] = deque()
        self._unread = b""
        self._control = control
        control.setblocking(False)
        self._loop.add_reader(control.fileno(), self._read)

    @property
    def gone(self) -> bool:
        return self._cleaned_up is not None

    def fork(self, descriptors: list[int], on_exit: Callable[[int], None]) -> Child:
        """Takes over the descriptors, which become the child's channel, stdout and stderr."""
        child = Child(next(self._numbers), on_exit, descriptors)
        self._children[child.number] = child
        self._command(child, FORK, descriptors)
        return child

    def signal(self, child: Child, number: signal.Signals) -> None:
        """Signals its process group. Only the template knows that the ID is still the child's."""
        if child.number in self._children:
            self._command(child, number, ())

    async def close(self) -> None:
        """Returns once the process is gone, and with it every child."""
        await (self._cleaned_up or self._disconnect())

    def _clean_up(self, workers: set[int]) -> None:
        """Does what the template would have done, had it not been killed."""
        for pid in kernel.descendants(workers) if workers else ():
            with suppress(ProcessLookupError, PermissionError):
                os.kill(pid, signal.SIGKILL)

    def _command(self, child: Child, order: int, descriptors: Sequence[int]) -> None:
        self._outbox.append((COMMAND.pack(child.number, order), descriptors))
        self._write()

    def _write(self) -> None:
        while self._outbox:
            command, descriptors = self._outbox[0]
            try:
                if descriptors:
                    socket.send_fds(self._control, [command], descriptors)
                else:
                    self._control.send(command)
            except ConnectionError:
                pass  # Reading will find that it is gone.
            except OSError:  # The socket is full, or too many descriptors are on their way.
                self._loop.call_later(0.005, self._write)
                return
            self._outbox.popleft()

    def _read(self) -> None:
        try:
            data = self._control.recv(65536)
        except BlockingIOError:
            return
        except ConnectionError:
            data = b""
        if not data:
            self._on_lost()
            return
        data = self._unread + data
        whole = len(data) - len(data) % REPORT.size
        self._unread = data[whole:]
        for number, pid, ended, code in REPORT.iter_unpack(data[:whole]):
            self._children[number].close_descriptors()
            if ended:
                self._children.pop(number).on_exit(code)
            else:
                self._children[number].pid = pid

    def _on_lost(self) -> None:
        self._disconnect()

    def _disconnect(self) -> asyncio.Future[None]:
        workers = {child.pid for child in self._children.values() if child.pid}
        self._cleaned_up = self._loop.run_in_executor(None, self._clean_up, workers)
        self._loop.remove_reader(self._control.fileno())
        self._control.close()
        self._outbox.clear()
        while self._children:
            _, child = self._children.popitem()
            child.close_descriptors()
            if child.pid:
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(child.pid, signal.SIGKILL)
            child.on_exit(-signal.SIGKILL)
        return self._cleaned_up


class Template(Forker):
    """A fresh interpreter, which never runs the user's code itself."""

    def __init__(self, python: str, env: Mapping[str, str]) -> None:
        control, theirs = socket.socketpair()
        self._scratch = tempfile.mkdtemp(prefix="warmrun-")
        with theirs:
            try:
                self._process = subprocess.Popen(
                    [python, "-P", _BOOT, str(theirs.fileno()), self._scratch, envelope.__file__],
                    env=env,
                    cwd="/",
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.DEVNULL,
                    pass_fds=[theirs.fileno()],
                    # Out of reach of a Ctrl-C, which is the server's to handle.
                    start_new_session=True,
                )
            except OSError:
                control.close()
                shutil.rmtree(self._scratch)
                raise
        super().__init__(control)

    def _clean_up(self, workers: set[int]) -> None:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(limits.STOP_GRACE_SECONDS)
        self._process.kill()
        self._process.wait()
        super()._clean_up(workers)
        shutil.rmtree(self._scratch, ignore_errors=True)


class Templates:
    """One template for each Python environment that is in use."""

    def __init__(self, env: Mapping[str, str]) -> None:
        self._env = env
        self._running: dict[str, Template] = {}
        self._holds: Counter[str] = Counter()
        self._closing: set[asyncio.Task[None]] = set()

    def get(self, python: str) -> Template:
        """Starts the template if it has not run yet, or has died."""
        if python not in self._running or self._running[python].gone:
            self._close(python)
            self._running[python] = Template(python, self._env)
        return self._running[python]

    def hold(self, python: str) -> None:
        self._holds[python] += 1

    def release(self, python: str) -> None:
        self._holds[python] -= 1
        if not self._holds[python]:
            del self._holds[python]
            self._close(python)

    async def close(self) -> None:
        for python in list(self._running):
            self._close(python)
        await asyncio.gather(*self._closing)

    def _close(self, python: str) -> None:
        if template := self._running.pop(python, None):
            closing = spawn(template.close())
            self._closing.add(closing)
            closing.add_done_callback(self._closing.discard)
