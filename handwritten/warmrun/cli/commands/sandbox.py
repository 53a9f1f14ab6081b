"""`krt sandbox`."""

import os
import secrets
import shlex
import signal
import sys
import termios
import threading
import tty
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Annotated

import typer

from warmrun.cli import options, sandboxing
from warmrun.cli.terminal import relay
from warmrun.sdk.client import Client
from warmrun.sdk.sandbox import Output, Process, Sandbox
from warmrun_api import limits
from warmrun_api.errors import WarmrunError

_STDIN = 0
_SECONDS = limits.LONGEST_SANDBOX_PROCESS_SECONDS
# Runs its arguments on a pseudo-terminal, and exits as they do.
_ON_TERMINAL = "import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))"


def sandbox(
    command: Annotated[
        list[str] | None,
        typer.Argument(help="A program and its arguments, after --, or one line of Bash."),
    ] = None,
    requirements: sandboxing.Requirements = None,
    upload: sandboxing.Uploads = None,
    download: Annotated[
        list[str] | None,
        typer.Option(metavar="PATH", help="Copy a file or folder out to this folder, at the end."),
    ] = None,
    network: sandboxing.Network = True,
    isolated: sandboxing.Isolated = True,
    env: options.Env = None,
    runtime: sandboxing.RuntimeName = None,
    connect: Annotated[
        str | None, typer.Option(metavar="NAME", help="Use a sandbox that exists, and leave it.")
    ] = None,
    context: options.Context = None,
    namespace: options.Namespace = None,
) -> None:
    """Open a shell in a new, isolated sandbox, or run one command there and exit with its code."""
    wanted = sandboxing.wanted(requirements, network, isolated, env, runtime)
    if connect and wanted != sandboxing.wanted():
        raise typer.BadParameter("--connect takes the sandbox as it is, so set nothing else of it")
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)
    with Client(context=context, namespace=namespace) as client, ExitStack() as stack:
        if connect:
            box = Sandbox.connect(connect, client=client)
        else:
            box = stack.enter_context(Sandbox.create(client=client, **wanted))
        try:
            for path in upload or ():
                box.upload(path)
            if command or not (sys.stdin.isatty() and sys.stdout.isatty()):
                code = _run(box, command or ["bash"])
            else:
                code = _shell(box)
            for name in download or ():
                box.download(name, Path(name).name)
        except BrokenPipeError:
            raise
        except OSError as error:
            raise WarmrunError(str(error)) from None
    raise typer.Exit(code)


def _run(box: Sandbox, command: list[str]) -> int:
    """Runs the command with `run`, and feeds its stdin through a pipe with `start`.

    Both are needed: only `run` waits for a slow reader, and only `start` takes input as it comes.
    """
    argv, pipe = ["bash", "-c", *command] if len(command) == 1 else command, _temporary("stdin")
    box.run(f"mkfifo {pipe}")
    with _attached(box.start(f"exec cat >{pipe}", timeout=_SECONDS)):
        piped = ["bash", "-c", f'exec <{pipe}; rm {pipe}; exec -- "$@"', "sandbox", *argv]
        return box.run(piped, timeout=_SECONDS, on_output=_print).exit_code


def _print(piece: Output) -> None:
    relay(piece, sys.stdout if piece.stream == "stdout" else sys.stderr)


def _temporary(name: str) -> str:
    """A new path in the sandbox, for Bash."""
    return f'"${{TMPDIR:-/tmp}}/{name}-{secrets.token_hex(4)}"'


def _shell(box: Sandbox) -> int:
    """As over ssh, each key goes to the shell, and all that it prints to the terminal."""
    terminal = _temporary("terminal")

    def resize() -> str:
        size = os.get_terminal_size()
        return f"stty rows {size.lines} cols {size.columns} <{terminal}"

    prompt = shlex.quote(rf"PS1={box.name}:\W\$ ")
    line = f'ln -s "$(tty)" {terminal}; {resize()}; exec env {prompt} bash --norc'
    process = box.start(
        ["python", "-I", "-c", _ON_TERMINAL, "bash", "-c", line],
        timeout=_SECONDS,
        env={"TERM": os.environ.get("TERM", "dumb")},
    )
    # On a thread, since the signal may come while this one is inside the client.
    signal.signal(signal.SIGWINCH, lambda *_: _in_background(box.run, resize()))
    with _raw_terminal(), _attached(process):
        for piece in process.output():
            print(piece, end="", flush=True)
        return process.wait().exit_code


@contextmanager
def _attached(process: Process) -> Iterator[None]:
    """Feeds our stdin to the process during the block, and then kills it if it still runs."""

    def feed() -> None:
        while data := os.read(_STDIN, limits.SANDBOX_CHUNK_BYTES):
            process.write(data)
        process.close_stdin()

    _in_background(feed)
    try:
        yield
    finally:
        with suppress(WarmrunError):
            process.kill()


def _in_background(work: Callable[..., object], *arguments: object) -> None:
    def quietly() -> None:
        with suppress(OSError, WarmrunError):  # The process has ended, and its output will say so.
            work(*arguments)

    threading.Thread(target=quietly, daemon=True).start()


@contextmanager
def _raw_terminal() -> Iterator[None]:
    before = termios.tcgetattr(_STDIN)
    tty.setraw(_STDIN)
    try:
        yield
    finally:
        termios.tcsetattr(_STDIN, termios.TCSADRAIN, before)
