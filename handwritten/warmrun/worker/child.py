"""A freshly forked process: learns what it is for, and becomes a worker or a task."""

import asyncio
import atexit
import inspect
import json
import math
import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from . import bash, kernel, overlay, printing, python
from .call import Handler
from .channel import Channel
from .failures import LoadError
from .frames import Kind
from .launch import Contract, Launch
from .loop_server import LoopServer
from .protocol import Envelope
from .server import event_loop
from .thread_server import ThreadServer
from .values import encode


def _load(launch: Launch, scratch: str) -> Handler:
    enter(launch, scratch)
    if launch.args is not None and not launch.handler:
        _execute(launch.args)
    if launch.language != "bash":
        return python.prepare(launch)()
    if "interface" in launch.options:
        raise LoadError("only Python serves web apps: leave out `interface`")
    return bash.load(launch, scratch)


def run(descriptor: int, scratch: str, load: Callable[[Launch, str], Handler] = _load) -> int:
    """Returns the exit code. `scratch` names a folder that the template removes afterwards."""
    channel = Channel(descriptor)
    try:
        launch = receive_launch(channel)
    except EOFError:
        return 0
    try:
        handler = load(launch, scratch)
    except LoadError as error:
        report(channel, launch, error)
        return 1
    if launch.args is None:
        kind = LoopServer if handler.is_async else ThreadServer
        server = kind(channel, launch, handler, scratch)
        printing.flush()
        batching = {"batches": handler.batches, "onlyBatches": handler.only_batches}
        channel.send(Kind.LOADED, head={"async": handler.is_async} | batching, body=handler.tools)
        with suppress(EOFError, ConnectionError):
            server.serve()
        server.run_sigterm_hook()
        handler.shut_down()
    else:
        _call_once(channel, launch, handler, scratch)
    atexit._run_exitfuncs()
    printing.flush()
    return 0


def receive_launch(channel: Channel) -> Launch:
    while not (frames := channel.receive()):
        pass
    fields = json.loads(frames[0][2])
    return Launch(**fields | {"contract": Contract(**fields["contract"])})


def report(channel: Channel, launch: Launch, error: LoadError) -> None:
    reason = str(error)[: launch.contract.error_text_chars]
    channel.send(Kind.LOAD_FAILED, body=reason.encode(errors="backslashreplace"))


def enter(launch: Launch, scratch: str) -> None:
    """Does what starting a new interpreter in that folder and environment would have done."""
    try:
        os.chdir(launch.directory)
        os.environ.update(launch.env)
    except (OSError, ValueError) as error:
        raise LoadError(f"cannot set up the process: {error}") from None
    claim(launch, scratch)
    if launch.overlay:
        overlay.enter(launch.overlay)
    if "TZ" in launch.env:
        time.tzset()
    sys.argv = [launch.handler]
    printing.install()


def claim(launch: Launch, scratch: str) -> None:
    """Sets up what each process has for itself, even if it was forked after `enter`."""
    try:
        Path(scratch).mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise LoadError(f"cannot set up the process: {error}") from None
    os.environ[kernel.WORKER_VARIABLE] = str(os.getpid())
    if launch.args is None:
        os.environ[launch.contract.outputs_variable] = f"{scratch}/outputs"


def _execute(command: list[str]) -> None:
    # Python ignores these, and an ignored signal stays so across an exec.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    try:
        os.execvp(command[0], command)
    except (OSError, ValueError) as error:
        raise LoadError(f"cannot start {command[0]}: {error}") from None


def _call_once(channel: Channel, launch: Launch, handler: Handler, scratch: str) -> None:
    server = ThreadServer(channel, launch, handler, scratch)
    event = json.dumps({"args": launch.args}).encode()
    result = handler.invoke(
        server.open(0, (math.inf, False, False, "", list(Envelope(b"")[1:])), event)
    )
    if inspect.iscoroutine(result):
        with asyncio.Runner(loop_factory=event_loop) as runner:
            result = runner.run(result)
    if result is not None:
        print(encode(result, launch.contract.output_bytes).decode())
