"""Makes one call in a worker that shares the user's terminal, so that a debugger works in it."""

import asyncio
import getpass
import os
import signal
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import AsyncExitStack, aclosing
from dataclasses import replace
from functools import partial
from pathlib import Path

import orjson

from warmrun.common.tasks import spawn
from warmrun.contracts.functions import Functions
from warmrun.contracts.identity import Identity
from warmrun.contracts.invoker import Envelope, Reply, StreamEnd
from warmrun.contracts.runtime_server import FunctionWorkload, Progress
from warmrun.executor.logs.book import LogBook
from warmrun.executor.programs import Programs, inherited_env
from warmrun.pool.config import Config
from warmrun.pool.manager import Manager
from warmrun.pool.process.channel import Channel
from warmrun.pool.process.child import Listener
from warmrun.pool.program import Program
from warmrun.worker import boot
from warmrun.worker.frames import Frame, Kind
from warmrun_api import envelope as protocol
from warmrun_api import limits
from warmrun_api.models import Language
from warmrun_api.settings import HostSettings

# A user may stay at a breakpoint for as long as they like.
_PATIENCE_SECONDS = 86400
_CONFIG = Config(execution_timeout=_PATIENCE_SECONDS, ready_timeout=_PATIENCE_SECONDS)
# These keep the user's values, since debuggers store their settings there.
_KEPT_VARIABLES = ("HOME", "XDG_CACHE_HOME")


async def call(
    workload: FunctionWorkload,
    envelope: Envelope,
    *,
    language: Language,
    directory: Path,
    data_dir: Path,
    host: HostSettings,
    functions: Functions,
    progress: Progress,
    deliver: Callable[[Reply | StreamEnd, bool], None],
) -> None:
    """Prepares the workload's folder, but runs in `directory`, where an editor has the files.

    `deliver` is given each result, and whether that is part of a stream.
    """
    async with AsyncExitStack() as stack:
        scratch = stack.enter_context(tempfile.TemporaryDirectory(prefix="warmrun-"))
        manager = Manager(env=inherited_env(host), start_process=partial(_Process, scratch))
        programs = Programs(
            language,
            workload.working_dir,
            data_dir,
            host,
            manager.templates,
            LogBook(),
            None,
            functions,
        )
        await stack.enter_async_context(manager)
        await stack.enter_async_context(programs.tidying())
        program = await stack.enter_async_context(programs.prepared(workload, progress))
        env = {name: value for name, value in program.env.items() if name not in _KEPT_VARIABLES}
        env |= {"PWD": str(directory), **workload.env}
        service = await manager.open(replace(program, directory=directory, env=env), _CONFIG)
        stack.push_async_callback(manager.close, service, 0)
        result = await service.invoke(envelope, Identity(_username(), "", ()))
        if isinstance(result, Reply):
            deliver(result, False)
            return
        async with aclosing(result):
            async for element in result:
                deliver(element, True)


def _username() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # A container's user may have no name.
        return str(os.getuid())


class _Process:
    """A worker that reads our stdin, and prints to our stderr."""

    def __init__(self, scratch: str, program: Program, listener: Listener) -> None:
        self._listener = listener
        ours, theirs = socket.socketpair()
        with theirs:
            arguments = [str(theirs.fileno()), scratch, protocol.__file__, boot.FOREGROUND]
            self._process = subprocess.Popen(
                [program.python, boot.__file__, *arguments],
                stdout=sys.stderr.fileno(),
                pass_fds=[theirs.fileno()],
            )
        self.pid = self._process.pid
        self._channel = Channel(ours, sys.maxsize, self._on_frames, listener.on_channel_lost)
        self.send = self._channel.send
        self.send(Kind.LAUNCH, 0, orjson.dumps(program.launch(None)))
        spawn(self._report_exit())

    def collect_frames(self) -> None:
        self._channel.collect()

    def collect_printed(self) -> None:
        """What it prints does not come through us."""

    def hang_up(self) -> None:
        self._channel.hang_up()

    def signal(self, number: signal.Signals) -> None:
        self._process.send_signal(number)

    def kill_after_grace(self) -> None:
        asyncio.get_running_loop().call_later(limits.STOP_GRACE_SECONDS, self._process.kill)

    def _on_frames(self, frames: list[Frame]) -> None:
        for frame in frames:
            self._listener.on_frame(frame)

    async def _report_exit(self) -> None:
        code = await asyncio.to_thread(self._process.wait)
        self._channel.close()
        self._listener.on_exit(code)
