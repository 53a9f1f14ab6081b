"""The handler inside a sandbox. Both SDKs send this file as the Run's source.

It uses only the standard library. Run as a program, it is the interpreter that keeps the
sandbox's variables: a process of its own, so that code which hangs or crashes costs no sandbox.
"""

import ast
import base64
import errno
import importlib
import json
import linecache
import os
import selectors
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
import traceback
import types
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, ClassVar

Message = dict[str, Any]

FILES = Path(__file__).resolve().with_name("files")
# Outlives the worker, so that its successor knows that there were variables.
HAS_STATE = FILES.with_name("has-state")
STARTED = b"."
STARTUP_SECONDS = 30


def handler(event: Message) -> Message:
    FILES.mkdir(exist_ok=True)
    tools = {"command": run_command, "code": run_code, "read": read_file, "write": write_file}
    try:
        return tools[event["tool"]](event)
    except OSError as error:
        name = errno.errorcode[error.errno or errno.EIO]
        path = event.get("path") or str(error.filename)
        return {"errno": name, "message": error.strerror, "path": path}


def read_file(event: Message) -> Message:
    with (FILES / event["path"]).open("rb") as file:
        file.seek(event["offset"])
        return {"data": base64.b64encode(file.read(event["size"])).decode()}


def write_file(event: Message) -> Message:
    """Collects the chunks beside the file, which changes only when the last has come."""
    path = Path(os.path.realpath(FILES / event["path"]))
    if path.is_dir():
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{event['upload']}.part")
    with draft.open("r+b" if event["offset"] else "wb") as file:
        file.seek(event["offset"])
        file.write(base64.b64decode(event["data"]))
    if event["last"]:
        if path.exists():
            draft.chmod(path.stat().st_mode)
        draft.replace(path)
    return {}


def run_command(event: Message) -> Message:
    with tempfile.TemporaryFile() as stdin:
        stdin.write(event["stdin"].encode())
        stdin.seek(0)
        child = Child(event["argv"], FILES / event["cwd"], event["env"] or {}, stdin=stdin)
    output = Output(child, event["outputBytes"])
    timed_out = not output.collect_until([child.exited], event["timeout"])
    if timed_out:
        child.signal(signal.SIGKILL)
    result = output.finish() | {"exitCode": child.exit_code(), "timedOut": timed_out}
    child.release()
    return result


def run_code(event: Message) -> Message:
    if Interpreter.current and Interpreter.current.child.process.poll() is not None:
        Interpreter.current.end()
    if Interpreter.current is None:
        if HAS_STATE.exists():
            HAS_STATE.unlink()
            return {"stateLost": True, "refused": True}
        Interpreter.current = Interpreter()
        HAS_STATE.touch()
    return Interpreter.current.run(event)


class Child:
    """A process with a group of its own, so that a signal reaches all that it started."""

    def __init__(self, argv: list[str], cwd: Path, env: dict[str, str], **options: Any) -> None:
        path = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
        self.process = subprocess.Popen(
            argv,
            cwd=cwd,
            env=os.environ | {"PATH": path, "PYTHONUNBUFFERED": "1"} | env,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            process_group=0,
            **options,
        )
        # Becomes readable at the exit. The process's own pipes may not: its children hold them.
        self.exited, exiting = os.pipe()
        threading.Thread(target=self._await_exit, args=(exiting,), daemon=True).start()

    def signal(self, number: int) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, number)

    def exit_code(self) -> int:
        code: int = self.process.wait()
        return code if code >= 0 else 128 - code

    def release(self) -> None:
        """What it left in the background goes on, and may go on printing."""
        os.close(self.exited)
        for pipe in (self.process.stdout, self.process.stderr):
            threading.Thread(target=_discard, args=(pipe,), daemon=True).start()

    def _await_exit(self, exiting: int) -> None:
        self.process.wait()
        os.close(exiting)


def _discard(pipe: IO[bytes]) -> None:
    with pipe:
        while os.read(pipe.fileno(), 65536):
            pass


class Clip:
    """Keeps the start and the end of a text that may be endless."""

    def __init__(self, limit: int, data: bytes = b"") -> None:
        self._half, self._kept, self._cut = limit // 2, bytearray(), 0
        self.add(data)

    def add(self, data: bytes) -> None:
        self._kept += data
        excess = max(0, len(self._kept) - 2 * self._half)
        del self._kept[self._half : self._half + excess]
        self._cut += excess

    def text(self) -> str:
        marker = f"\n[{self._cut} bytes cut]\n".encode() if self._cut else b""
        whole = self._kept[: self._half] + marker + self._kept[self._half :]
        return whole.decode(errors="replace")


class Output:
    """What a child prints during one call."""

    def __init__(self, child: Child, limit: int) -> None:
        self._clips = {"stdout": Clip(limit), "stderr": Clip(limit)}
        self._selector = selectors.DefaultSelector()
        for name, clip in self._clips.items():
            self._selector.register(getattr(child.process, name), selectors.EVENT_READ, clip)

    def collect_until(self, signs: list[int], seconds: float) -> bool:
        """Whether one of the descriptors became readable in time."""
        deadline = time.monotonic() + seconds
        for sign in signs:
            self._selector.register(sign, selectors.EVENT_READ)
        seen = False
        while not seen and (left := deadline - time.monotonic()) > 0:
            seen = self._read(left)
        for sign in signs:
            self._selector.unregister(sign)
        return seen

    def finish(self) -> Message:
        self._read(0)
        self._selector.close()
        return {name: clip.text() for name, clip in self._clips.items()}

    def _read(self, seconds: float) -> bool:
        ready = [key for key, _ in self._selector.select(seconds)]
        for key in (key for key in ready if key.data):
            # One read takes all that a pipe can hold.
            if data := os.read(key.fd, 1 << 20):
                key.data.add(data)
            else:
                self._selector.unregister(key.fd)
        return any(key.data is None for key in ready)


class Interpreter:
    """The worker's end of the process that keeps the variables."""

    current: ClassVar["Interpreter | None"] = None

    def __init__(self) -> None:
        self._socket, theirs = socket.socketpair()
        with theirs:
            argv = [sys.executable, str(Path(__file__).resolve()), str(theirs.fileno())]
            self.child = Child(
                argv, FILES, {}, stdin=subprocess.DEVNULL, pass_fds=[theirs.fileno()]
            )
        self._replies = self._socket.makefile("rb")

    def run(self, event: Message) -> Message:
        output = Output(self.child, event["outputBytes"])
        signs = [self._socket.fileno(), self.child.exited]
        self._socket.sendall(json.dumps(event).encode() + b"\n")
        # The clock starts with the code, since an interrupt before that would be lost.
        if output.collect_until(signs, STARTUP_SECONDS) and self.child.process.poll() is None:
            self._socket.recv(len(STARTED))
        answered = in_time = output.collect_until(signs, event["timeout"])
        if not in_time:
            self.child.signal(signal.SIGINT)
            answered = output.collect_until(signs, event["interruptSeconds"])
        reply = self._replies.readline() if answered and self.child.process.poll() is None else b""
        result = output.finish() | {"timedOut": not in_time}
        if reply.endswith(b"\n"):
            return result | dict(json.loads(reply))
        code = self.end()
        cause = f"exited with code {code}" if answered else "ignored the interrupt, and was killed"
        HAS_STATE.unlink(missing_ok=True)
        return result | {"stateLost": True, "error": f"Python {cause}. Its variables are lost."}

    def end(self) -> int:
        Interpreter.current = None
        self.child.signal(signal.SIGKILL)
        code = self.child.exit_code()
        self.child.release()
        self._replies.close()
        self._socket.close()
        return code


def interpret(channel: socket.socket) -> None:
    """The interpreter's own loop."""
    module = sys.modules["__main__"] = types.ModuleType("__main__")
    sys.path[0], sys.argv = str(FILES), [""]
    # Files here change faster than the times by which cached bytecode is checked.
    sys.dont_write_bytecode = True
    channel.set_inheritable(False)
    process = os.getpid()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for number, line in enumerate(channel.makefile("rb"), 1):
        event = json.loads(line)
        outcome = _attempt(event["code"], f"<code {number}>", vars(module), channel)
        for stream in (sys.stdout, sys.stderr):
            with suppress(Exception):
                stream.flush()
        if os.getpid() != process:
            os._exit(0)  # The code forked, and only one of the two may answer.
        limit = event["outputBytes"] // 4
        texts = {
            key: Clip(limit, text.encode(errors="replace")).text() for key, text in outcome.items()
        }
        channel.sendall(json.dumps(texts).encode() + b"\n")


def _attempt(
    code: str, name: str, variables: dict[str, Any], channel: socket.socket
) -> dict[str, str]:
    linecache.cache[name] = (len(code), None, code.splitlines(keepends=True), name)
    importlib.invalidate_caches()
    try:
        try:
            signal.signal(signal.SIGINT, signal.default_int_handler)
            channel.sendall(STARTED)
            value = _evaluate(code, name, variables)
            return {} if value is None else {"value": repr(value)}
        finally:
            signal.signal(signal.SIGINT, signal.SIG_IGN)
    except BaseException as error:
        if isinstance(error, SystemExit) and not error.code:
            return {}
        frames = error.__traceback__
        while frames and frames.tb_frame.f_globals is globals():
            frames = frames.tb_next
        return {"error": "".join(traceback.format_exception(type(error), error, frames))}


def _evaluate(code: str, name: str, variables: dict[str, Any]) -> object:
    """Returns the value of a last expression, as a notebook does."""
    tree = compile(code, name, "exec", ast.PyCF_ONLY_AST)
    assert isinstance(tree, ast.Module)
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, name, "exec"), variables)
    if isinstance(last, ast.Expr):
        return eval(compile(ast.Expression(last.value), name, "eval"), variables)
    return None


if __name__ == "__main__":
    interpret(socket.socket(fileno=int(sys.argv[1])))
