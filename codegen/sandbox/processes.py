"""Commands: those that a call waits for, and those that are started and found again later."""

import asyncio
import base64
import errno
import os
import secrets
import shlex
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from typing import IO

from . import environment, facts
from .calls import Message, Refusal
from .children import Child, detach, make_ready

# A call that could block forever returns after this long, and the SDK calls again.
_A_WHILE = facts.SANDBOX_CALL_SECONDS
_started: dict[str, "Process"] = {}


class Process:
    def __init__(self, event: Message, stdin: IO[bytes] | int) -> None:
        self.argv: list[str] = event["argv"]
        self.deadline = time.time() + event["timeout"]

        def launch(stdout: int, stderr: int) -> tuple[int, Callable[[], int]]:
            process = subprocess.Popen(
                self.argv,
                bufsize=0,
                cwd=environment.path_of(event["cwd"]),
                env=os.environ | (event["env"] or {}),
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
                process_group=0,
            )
            self.stdin = process.stdin
            return process.pid, process.wait

        self.child = Child(launch)
        assert self.child.output
        self.output = self.child.output
        self.writing = asyncio.Lock()
        self.result = detach(self._watch(event["timeout"]))

    def kill(self, number: int = signal.SIGKILL) -> None:
        if not self.child.exit_code.done():
            self.child.signal(number)

    async def _watch(self, timeout: float) -> Message:
        in_time, _ = await asyncio.wait([self.child.exit_code], timeout=timeout)
        self.kill()
        code = await self.child.exit_code
        return self.child.take_output(None).texts() | {"exitCode": code, "timedOut": not in_time}


async def command(event: Message) -> Message | AsyncIterator[Message]:
    await make_ready()
    with tempfile.TemporaryFile(dir=environment.WORKSPACE) as stdin:
        stdin.write(event["stdin"].encode())
        stdin.seek(0)
        process = Process(event, stdin)
    if event.get("live"):
        process.output.await_follower()
        return _live(process)
    try:
        return await asyncio.shield(process.result)
    finally:
        process.kill()  # If its caller has left.


async def _live(process: Process) -> AsyncIterator[Message]:
    try:
        async for piece in process.output.follow():
            yield piece
        yield await asyncio.shield(process.result)
    finally:
        process.kill()


async def install(event: Message) -> Message | AsyncIterator[Message]:
    if not (environment.HAS_OWN_PACKAGES and environment.UV):
        raise Refusal(
            "Unsupported",
            "install needs a newer server or Runtime image, which gives a sandbox its own "
            "packages. On this one, pass `requirements` when you create the sandbox.",
        )
    argv = [environment.UV, "pip", "install", "--python", sys.executable, *event["requirements"]]
    return await command(event | {"argv": argv, "cwd": "", "env": {}, "stdin": ""})


async def start(event: Message) -> Message:
    await make_ready()
    ended = [key for key, each in _started.items() if each.result.done()]
    if len(_started) - len(ended) >= facts.SANDBOX_PROCESSES:
        raise Refusal(
            "Busy", f"{facts.SANDBOX_PROCESSES} started processes are running, which is the limit"
        )
    for key in ended[: -facts.SANDBOX_PROCESSES]:
        del _started[key]
    process = _started[key := secrets.token_hex(6)] = Process(event, subprocess.PIPE)
    assert process.stdin
    os.set_blocking(process.stdin.fileno(), False)
    detach(_keep_alive_for(process))
    return _describe(key) | {"staysAlive": environment.ALIVE.exists()}


async def _keep_alive_for(process: Process) -> None:
    def tell() -> None:
        deadlines = [each.deadline for each in _started.values() if not each.result.done()]
        environment.keep_alive(max(deadlines, default=time.time()))

    tell()
    await process.result
    tell()
    async with process.writing:
        assert process.stdin
        process.stdin.close()


async def processes(event: Message) -> Message:
    if "id" in event:
        _find(event)
    return {"processes": [_describe(key) for key in _started if event.get("id", key) == key]}


async def follow(event: Message) -> AsyncIterator[Message]:
    process = _find(event)

    async def pieces() -> AsyncIterator[Message]:
        output, position = process.output, event["position"]
        last = output.end if process.result.done() or not event["wait"] else None
        async for piece in output.follow(position, until=last, seconds=_A_WHILE):
            yield piece
            position = piece["position"]
        yield {"ended": last is not None and position >= last}

    return pieces()


async def wait(event: Message) -> Message:
    process = _find(event)
    await asyncio.wait([process.result], timeout=min(event["timeout"], _A_WHILE))
    return process.result.result() if process.result.done() else {}


async def feed(event: Message) -> Message:
    process, loop = _find(event), asyncio.get_running_loop()
    data, stdin = memoryview(base64.b64decode(event["data"])), process.stdin
    assert stdin
    with suppress(TimeoutError):
        async with asyncio.timeout(_A_WHILE), process.writing:
            while data:
                if stdin.closed:
                    raise OSError(errno.EPIPE, "the process has ended, or its stdin is closed")
                writable = asyncio.Event()
                loop.add_writer(stdin, writable.set)
                try:
                    await writable.wait()
                finally:
                    loop.remove_writer(stdin)
                data = data[stdin.write(data) or 0 :]
            if event["close"]:
                stdin.close()
            return {}
    raise OSError(errno.EAGAIN, f"the process left {len(data)} bytes unread for {_A_WHILE} s")


async def kill(event: Message) -> Message:
    # By name, since a signal's number differs between systems.
    _find(event).kill(signal.Signals[event["signal"]])
    return {}


def _find(event: Message) -> Process:
    if event["id"] not in _started:
        raise Refusal(
            "NotFound",
            f"the sandbox has no process {event['id']}. It forgets its processes when its server "
            f"restarts, and keeps only the last {facts.SANDBOX_PROCESSES} that have ended",
        )
    return _started[event["id"]]


def _describe(key: str) -> Message:
    process = _started[key]
    # Cut, so that a list of them all fits one reply.
    return {"id": key, "pid": process.child.pid, "command": shlex.join(process.argv)[:1000]}
