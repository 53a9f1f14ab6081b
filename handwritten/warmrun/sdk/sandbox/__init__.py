"""A place for an agent to run commands and Python, and to keep files."""

import base64
import errno
import os
import secrets
import warnings
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from typing import Any, Self

from warmrun.sdk import waiting
from warmrun.sdk.client import Client
from warmrun.sdk.errors import SandboxGone, StateLost
from warmrun.sdk.naming import unique
from warmrun.sdk.sandbox import runs
from warmrun_api import limits
from warmrun_api.errors import InvalidRequest, NotFound, NotReady
from warmrun_api.exchange.replies import Document
from warmrun_api.models import Language, Run

SandboxPath = str | os.PathLike[str]


class IsolationWarning(UserWarning):
    """The sandbox's code can reach more than its own sandbox."""


@dataclass(frozen=True, slots=True)
class CommandResult:
    stdout: str
    stderr: str
    exit_code: int
    timed_out: bool

    @property
    def ok(self) -> bool:
        return self.exit_code == 0 and not self.timed_out


@dataclass(frozen=True, slots=True)
class CodeResult:
    stdout: str
    stderr: str
    # The repr of a last expression, unless that is None.
    value: str | None
    # The traceback, if the code failed.
    error: str | None
    timed_out: bool
    # The interpreter died, and the next call starts with no variables. Files are kept.
    state_lost: bool

    @property
    def ok(self) -> bool:
        return self.error is None and not self.timed_out


class Sandbox:
    """Get one from `create` or `connect`. Leaving a `with` block closes it."""

    def __init__(self, client: Client, run: Run, cleanup: ExitStack) -> None:
        self.name = run.metadata.name
        self._client = client
        self._run = run
        self._cleanup = cleanup
        self._closed = False

    @classmethod
    def create(
        cls,
        name: str | None = None,
        *,
        runtime: str = Language.PYTHON,
        requirements: Sequence[str] = (),
        env: Mapping[str, str] | None = None,
        idle_timeout: float = limits.SANDBOX_IDLE_SECONDS,
        timeout: float = limits.DEPLOY_IMPORT_SECONDS,
        client: Client | None = None,
    ) -> Self:
        """Gives up after `timeout` seconds. Unused for `idle_timeout` seconds, it expires."""
        manifest = runs.manifest(
            name or unique("sandbox"), runtime, requirements, env or {}, idle_timeout
        )
        with ExitStack() as cleanup, ExitStack() as undo:
            client = client or cleanup.enter_context(Client())
            if weakness := runs.lack_of_isolation(client, runtime):
                warnings.warn(weakness, IsolationWarning, stacklevel=2)
            runs.free_name(client, manifest)
            run = client.api.create_run(client.namespace, manifest)
            undo.callback(client.api.delete_run, client.namespace, run.metadata.name)
            run = waiting.wait_until(client.objects, run, waiting.goal(run, None), timeout)
            undo.pop_all()
            return cls(client, run, cleanup.pop_all())

    @classmethod
    def connect(cls, name: str, *, client: Client | None = None) -> Self:
        """Finds a sandbox that this or another program has created."""
        with ExitStack() as cleanup:
            client = client or cleanup.enter_context(Client())
            return cls(client, runs.living(client, name), cleanup.pop_all())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Ends the sandbox's processes, and deletes its files."""
        if self._closed:
            return
        client = self._client
        with suppress(NotFound):
            run = client.api.get_run(client.namespace, self.name)
            if run.metadata.uid == self._run.metadata.uid:
                client.api.delete_run(client.namespace, self.name)
        self._closed = True
        self._cleanup.close()

    def run(
        self,
        command: str | Sequence[str],
        *,
        timeout: float = limits.SANDBOX_CALL_SECONDS,
        cwd: SandboxPath = ".",
        env: Mapping[str, str] | None = None,
        stdin: str = "",
    ) -> CommandResult:
        """Runs a line of Bash, or a program and its arguments. At the timeout it is killed."""
        argv = ["bash", "-c", command] if isinstance(command, str) else list(command)
        reply = self._execute(
            "command", timeout, argv=argv, cwd=os.fspath(cwd), env=dict(env or {}), stdin=stdin
        )
        return CommandResult(reply["stdout"], reply["stderr"], reply["exitCode"], reply["timedOut"])

    def run_code(self, code: str, *, timeout: float = limits.SANDBOX_CALL_SECONDS) -> CodeResult:
        """Runs Python among the variables of earlier calls. At the timeout it is interrupted."""
        reply = self._execute(
            "code", timeout, code=code, interruptSeconds=limits.SANDBOX_INTERRUPT_SECONDS
        )
        if reply.get("refused"):
            raise StateLost(
                f"the sandbox {self.name} has lost its variables, so the code was not run. "
                "The next call starts afresh, with the same files."
            )
        return CodeResult(
            reply["stdout"],
            reply["stderr"],
            reply.get("value"),
            reply.get("error"),
            reply["timedOut"],
            reply.get("stateLost", False),
        )

    def read_file(self, path: SandboxPath) -> bytes:
        content = bytearray()
        size = limits.SANDBOX_CHUNK_BYTES
        while True:
            reply = self._use("read", path=os.fspath(path), offset=len(content), size=size)
            content += (chunk := base64.b64decode(reply["data"]))
            if len(chunk) < size:
                return bytes(content)

    def write_file(self, path: SandboxPath, content: bytes | str) -> None:
        """Makes any missing folders. The file is replaced at once, or not at all."""
        data = content.encode() if isinstance(content, str) else content
        size, upload = limits.SANDBOX_CHUNK_BYTES, secrets.token_hex(8)
        for offset in range(0, len(data) or 1, size):
            chunk = base64.b64encode(data[offset : offset + size]).decode()
            last = offset + size >= len(data)
            self._use(
                "write", path=os.fspath(path), upload=upload, offset=offset, data=chunk, last=last
            )

    def _execute(self, tool: str, timeout: float, **arguments: Any) -> Document:
        if timeout <= 0:
            raise InvalidRequest(f"timeout must be above 0, not {timeout}")
        return self._use(
            tool, timeout=timeout, outputBytes=limits.SANDBOX_OUTPUT_BYTES, **arguments
        )

    def _use(self, tool: str, **arguments: Any) -> Document:
        if self._closed:
            raise SandboxGone(f"the sandbox {self.name} is closed")
        client, run = self._client, self._run
        # The tools keep time themselves. The server's limit would cost the worker, so it is later.
        patience = arguments.get("timeout", 0) + limits.SANDBOX_CALL_SECONDS
        try:
            reply: Document = client.api.invoke_run(
                client.namespace,
                run.spec.runtime,
                run.metadata.uid,
                {"tool": tool, **arguments},
                timeout=patience,
            ).output
        except (NotFound, NotReady) as error:
            if runs.living(client, self.name).metadata.uid != run.metadata.uid:
                raise SandboxGone(f"another sandbox has taken the name {self.name}") from error
            raise
        if "errno" in reply:
            number = getattr(errno, reply["errno"], errno.EIO)
            raise OSError(number, reply["message"], reply.get("path"))
        return reply
