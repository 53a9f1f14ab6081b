"""Loads a Bash handler, named `file.function`. Each call gets a new shell from the warm worker."""

import os
import selectors
import shlex
import shutil
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from .call import Call, Handler
from .failures import CallError, LoadError, describe_exit, listing, missing_file
from .launch import Launch
from .streams import ByteStream
from .values import JsonText, decode, parse

# A background job can keep the pipes open after the shell exits, so poll for the exit.
_EXIT_CHECK_SECONDS = 0.02


def load(launch: Launch, scratch: str) -> Handler:
    stem, _, name = launch.handler.rpartition(".")
    file = f"{stem}.sh"
    if not Path(file).is_file():
        raise missing_file(Path.cwd(), file)
    bash = shutil.which("bash") or shutil.which("bash", path=os.defpath)
    if bash is None:
        raise LoadError("bash is not on the PATH")
    function = _Function(bash, file, name, Path(scratch))
    function.check()
    return Handler(function.invoke)


class _Function:
    def __init__(self, bash: str, file: str, name: str, scratch: Path) -> None:
        self._bash = bash
        self._file = file
        self._name = name
        self._scratch = scratch

    def check(self) -> None:
        command = [self._bash, "-n", "-O", "extglob", "--", self._file]
        syntax = subprocess.run(command, capture_output=True)
        if syntax.returncode:
            raise LoadError(syntax.stderr.decode(errors="replace").strip())
        found = self._scratch / "functions"
        code = subprocess.call(self._command(f"declare -F >{shlex.quote(str(found))}"))
        if not found.exists():
            raise LoadError(f"{self._file} {describe_exit(code)} while it was being sourced")
        names = [line.split()[-1] for line in found.read_text(errors="replace").splitlines()]
        if self._name not in names:
            raise LoadError(
                f"{self._file} has no function {self._name!r}. Its functions: {listing(names)}"
            )

    def invoke(self, call: Call) -> Any:
        if call.stream:
            return _value_of(self._run(call, f"{shlex.quote(self._name)} ''"))
        decode(call.body)
        # A cleaner of temporary files may have been by since the last call.
        self._scratch.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Through a file, as Linux caps one argument of a process at 128 KiB.
        event = self._scratch / f"input-{call.number}"
        event.write_bytes(call.body.removeprefix("\ufeff".encode()) or b"null")
        try:
            path = shlex.quote(str(event))
            return _value_of(self._run(call, f'{shlex.quote(self._name)} "$(<{path})" <{path}'))
        finally:
            event.unlink()

    def _command(self, then: str) -> list[str]:
        return [self._bash, "-c", f"source {shlex.quote(f'./{self._file}')} >&2\n{then}", "bash"]

    def _run(self, call: Call, line: str) -> bytes:
        env = {"KRUNTIME_INVOCATION_ID": call.envelope.invocation_id}
        if call.envelope.traceparent:
            env["TRACEPARENT"] = call.envelope.traceparent
        if call.shared:
            call.outputs_file += f"-{call.number}"
            env[call.contract.outputs_variable] = call.outputs_file
        with subprocess.Popen(
            self._command(line),
            env=os.environ | env,
            stdin=subprocess.PIPE if call.stream else None,
            process_group=0 if call.stream else None,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE if call.shared else None,
        ) as shell:
            if call.stream:
                # The thread takes over the pipe, so that leaving this block does not wait for it.
                stdin, shell.stdin = shell.stdin, None
                threading.Thread(
                    target=_feed, args=(call.stream, stdin, shell), daemon=True
                ).start()
            output = _read_output(shell, call.contract.output_bytes)
        if shell.returncode:
            raise CallError("HandlerError", f"{self._name} {describe_exit(shell.returncode)}")
        return output


def _feed(stream: ByteStream, stdin: IO[bytes], shell: subprocess.Popen[bytes]) -> None:
    """If the input breaks off, the shell must not see an ordinary end of file."""
    with suppress(BrokenPipeError, ProcessLookupError), stdin:
        try:
            for chunk in stream:
                stdin.write(chunk)
                stdin.flush()
        except (ConnectionAbortedError, EOFError):
            if shell.poll() is None:
                os.killpg(shell.pid, signal.SIGKILL)


def _read_output(shell: subprocess.Popen[bytes], max_bytes: int) -> bytes:
    output = bytearray()
    with selectors.PollSelector() as pipes:
        for pipe, take in ((shell.stdout, output.extend), (shell.stderr, sys.stderr.buffer.write)):
            if pipe:
                pipes.register(pipe, selectors.EVENT_READ, take)
        ended = False
        while pipes.get_map() and not ended:
            # One more read after the exit empties a pipe.
            ended = shell.poll() is not None
            for key, _ in pipes.select(0 if ended else _EXIT_CHECK_SECONDS):
                if data := os.read(key.fd, 1 << 17):
                    key.data(data)
                else:
                    pipes.unregister(key.fileobj)
            if len(output) > max_bytes + len("\n"):
                shell.kill()
                raise CallError(
                    "InvalidOutput", f"the output is over the limit of {max_bytes} bytes"
                )
    return bytes(output)


def _value_of(output: bytes) -> JsonText | str | bytes:
    try:
        text = output.decode()
    except UnicodeDecodeError:
        return output
    with suppress(ValueError, RecursionError):
        parse(text)
        # In valid JSON, a line can end only between two tokens.
        return JsonText(text.replace("\n", "").replace("\r", "").strip())
    return text.rstrip("\n")
