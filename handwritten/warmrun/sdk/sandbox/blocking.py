"""`Sandbox`, whose methods wait for their results."""

import errno
import io
import math
import os
import warnings
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path
from typing import Any, Self

from warmrun.sdk import waiting
from warmrun.sdk.client import Client
from warmrun.sdk.errors import InstallFailed, StateLost
from warmrun.sdk.naming import unique
from warmrun.sdk.sandbox import files, runs
from warmrun.sdk.sandbox.files import SandboxPath
from warmrun.sdk.sandbox.process import Process
from warmrun.sdk.sandbox.results import CodeResult, CommandResult, FileEntry, OnOutput
from warmrun.sdk.sandbox.tools import Tools, check_timeout
from warmrun_api import limits
from warmrun_api.errors import InvalidRequest, NotFound, Unsupported
from warmrun_api.models import Language, Run


class IsolationWarning(UserWarning):
    """The sandbox's code can reach more than its own sandbox."""


class Sandbox:
    """Get one from `create` or `connect`. Leaving a `with` block closes it."""

    def __init__(self, client: Client, run: Run, cleanup: ExitStack) -> None:
        self.name = run.metadata.name
        self._tools = Tools(client, run)
        self._cleanup = cleanup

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
        isolated: bool = False,
        network: bool = True,
    ) -> Self:
        """Gives up after `timeout` seconds. Unused for `idle_timeout` seconds, it expires.

        `isolated` keeps it from the server's files and from other Runs, or else this raises.
        `network=False` isolates it too, and lets it connect to no other host.
        """
        manifest = runs.manifest(
            name or unique("sandbox"),
            runtime,
            requirements,
            env or {},
            idle_timeout,
            isolated=isolated,
            network=network,
        )
        isolated = isolated or not network
        with ExitStack() as cleanup, ExitStack() as undo:
            client = client or cleanup.enter_context(Client())
            if not isolated and (weakness := runs.lack_of_isolation(client, runtime)):
                warnings.warn(weakness, IsolationWarning, stacklevel=2)
            if name:
                runs.free_name(client, manifest)
            run = client.api.create_run(client.namespace, manifest)
            undo.callback(client.api.delete_run, client.namespace, run.metadata.name)
            run = waiting.wait_until(client.objects, run, partial(runs.is_ready, client), timeout)
            if isolated and not run.status.isolation:
                raise Unsupported("this server or Runtime image is too old to isolate a sandbox")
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
        if self._tools.state.closed:
            return
        client = self._tools.client
        with suppress(NotFound):
            run = client.api.get_run(client.namespace, self.name)
            if run.metadata.uid == self._tools.run.metadata.uid:
                client.api.delete_run(client.namespace, self.name)
        self._tools.state.closed = True
        self._cleanup.close()

    def run_code(
        self,
        code: str,
        *,
        timeout: float = limits.SANDBOX_CALL_SECONDS,
        on_output: OnOutput | None = None,
        results: bool = True,
    ) -> CodeResult:
        """Runs Python as a notebook's next cell. At the timeout it is interrupted.

        With `results=False` nothing is drawn, and `plt.show()` closes no figure.
        """
        *parts, reply = self._tools.execute(
            "code",
            timeout,
            on_output,
            code=code,
            results=results,
            interruptSeconds=limits.SANDBOX_INTERRUPT_SECONDS,
            turnSeconds=limits.SANDBOX_CALL_SECONDS,
        )
        if reply.get("refused"):
            raise StateLost(
                f"the sandbox {self.name} has lost its variables, so the code was not run. "
                "The next call starts afresh, with the same files."
            )
        return CodeResult.of(reply, parts)

    def interrupt(self) -> bool:
        """Stops the running code as Ctrl-C would, and waits for that. False if none was running."""
        self._tools.require("interrupt", "interrupt")
        return bool(self._tools.call("interrupt")["interrupted"])

    def install(
        self,
        *requirements: str,
        timeout: float = limits.INSTALL_SECONDS,
        on_output: OnOutput | None = None,
    ) -> CommandResult:
        """Takes the arguments of `uv pip install`. Raises `InstallFailed` if that fails."""
        if not requirements or not all(isinstance(each, str) for each in requirements):
            raise InvalidRequest('install takes one or more names, as in install("numpy", "rich")')
        self._tools.require("install", "install")
        [reply] = self._tools.execute("install", timeout, on_output, requirements=requirements)
        if not (result := CommandResult.of(reply)).ok:
            cause = f"it ran past its timeout of {timeout} s" if result.timed_out else result.stderr
            raise InstallFailed(f"cannot install {' '.join(requirements)}:\n{cause.strip()}")
        return result

    def run(
        self,
        command: str | Sequence[str],
        *,
        timeout: float = limits.SANDBOX_CALL_SECONDS,
        cwd: SandboxPath = ".",
        env: Mapping[str, str] | None = None,
        stdin: str = "",
        on_output: OnOutput | None = None,
    ) -> CommandResult:
        """Runs a line of Bash, or a program and its arguments. At the timeout it is killed."""
        arguments = self._launch(command, cwd, env)
        [reply] = self._tools.execute("command", timeout, on_output, stdin=stdin, **arguments)
        return CommandResult.of(reply)

    def start(
        self,
        command: str | Sequence[str],
        *,
        timeout: float = limits.SANDBOX_PROCESS_SECONDS,
        cwd: SandboxPath = ".",
        env: Mapping[str, str] | None = None,
    ) -> Process:
        """Like `run`, but returns at once. The sandbox does not expire while the process runs."""
        check_timeout(timeout)
        self._tools.require("start", "start")
        reply = self._tools.call("start", timeout=timeout, **self._launch(command, cwd, env))
        if not reply["staysAlive"]:
            warnings.warn(
                "On this older server or Runtime image, a started process does not keep its "
                "sandbox alive. The sandbox expires after its idle_timeout without a call.",
                stacklevel=2,
            )
        return Process.of(self._tools, reply)

    def processes(self) -> list[Process]:
        """Those that `start` began, from any program, and whether they have ended or not."""
        self._tools.require("processes", "processes")
        found = self._tools.call("processes")["processes"]
        return [Process.of(self._tools, each) for each in found]

    def process(self, id: str) -> Process:
        self._tools.require("processes", "processes")
        return Process.of(self._tools, self._tools.call("processes", id=id)["processes"][0])

    def read_file(self, path: SandboxPath, *, max_bytes: float = math.inf) -> bytes:
        """Raises OSError for a file of more than `max_bytes`, without reading the rest."""
        content = io.BytesIO()
        with closing(files.read(self._tools, self._path(path))) as chunks:
            for chunk in chunks:
                content.write(chunk)
                if content.tell() > max_bytes:
                    raise OSError(errno.EFBIG, f"it has over {max_bytes} bytes", os.fspath(path))
        return content.getvalue()

    def write_file(self, path: SandboxPath, content: bytes | str) -> None:
        """Makes any missing folders. The file is replaced at once, or not at all."""
        data = content.encode() if isinstance(content, str) else content
        files.write(self._tools, self._path(path), io.BytesIO(data))

    def list_files(self, path: SandboxPath = ".", *, recursive: bool = False) -> list[FileEntry]:
        """By name. Links are not followed."""
        self._tools.require("entries", "list_files")
        parts = self._tools.items("entries", path=self._path(path), recursive=recursive)
        return [FileEntry(**entry) for part in parts for entry in part["entries"]]

    def remove(self, path: SandboxPath, *, recursive: bool = False) -> None:
        """A file, a link or an empty folder. With `recursive`, a folder and all that is in it."""
        self._tools.require("remove", "remove")
        self._tools.call("remove", path=self._path(path), recursive=recursive)

    def upload(self, source: SandboxPath, path: SandboxPath | None = None) -> None:
        """Copies a file or folder of this machine to `path`, or else under its own name."""
        local = Path(source).expanduser()
        files.upload(self._tools, local, self._path(path or local.resolve().name))

    def download(self, path: SandboxPath, target: SandboxPath) -> None:
        """Copies a file or folder to this machine, where it becomes `target`."""
        files.download(self._tools, self._path(path), Path(target).expanduser())

    def _path(self, path: SandboxPath) -> str:
        return files.path_in(self._tools, path)

    def _launch(
        self, command: str | Sequence[str], cwd: SandboxPath, env: Mapping[str, str] | None
    ) -> dict[str, Any]:
        argv = ["bash", "-c", command] if isinstance(command, str) else list(command)
        if not argv:
            raise InvalidRequest("the command is empty")
        return {"argv": argv, "cwd": self._path(cwd), "env": dict(env or {})}
