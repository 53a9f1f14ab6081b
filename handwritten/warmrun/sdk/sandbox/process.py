"""A process that goes on in a sandbox between calls."""

import base64
import math
import time
from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass, field
from signal import SIGKILL, Signals

from warmrun.sdk.errors import WaitTimeout
from warmrun.sdk.sandbox.results import CommandResult, Output
from warmrun.sdk.sandbox.tools import Tools
from warmrun_api import limits
from warmrun_api.exchange.replies import Document


@dataclass(frozen=True)
class Process:
    """Get one from a sandbox's `start`, `process` or `processes`."""

    id: str
    # As the sandbox's own commands see it.
    pid: int
    command: str
    _tools: Tools = field(repr=False, compare=False)

    @classmethod
    def of(cls, tools: Tools, described: Document) -> "Process":
        return cls(described["id"], described["pid"], described["command"], tools)

    def output(self, *, follow: bool = True) -> Generator[Output, None, None]:
        """What it has printed, and then what it prints until it ends, if you `follow`."""
        position, ended = 0, False
        while not ended:
            reply = self._tools.items("follow", id=self.id, position=position, wait=follow)
            with closing(reply):
                for item in reply:
                    position, ended = item.get("position", position), item.get("ended", False)
                    if item.get("text"):
                        yield Output.of(item)

    def write(self, data: bytes | str) -> None:
        """To its stdin. Waits while the process has not read what came before."""
        content = data.encode() if isinstance(data, str) else data
        for start in range(0, len(content), limits.SANDBOX_CHUNK_BYTES):
            chunk = base64.b64encode(content[start : start + limits.SANDBOX_CHUNK_BYTES])
            self._tools.call("feed", id=self.id, data=chunk.decode(), close=False)

    def close_stdin(self) -> None:
        self._tools.call("feed", id=self.id, data="", close=True)

    def poll(self) -> CommandResult | None:
        """Its result, or None while it runs."""
        return self._result_within(0)

    def wait(self, timeout: float | None = None) -> CommandResult:
        """After `WaitTimeout` the process goes on."""
        deadline = time.monotonic() + (math.inf if timeout is None else timeout)
        while (result := self._result_within(deadline - time.monotonic())) is None:
            if time.monotonic() >= deadline:
                raise WaitTimeout(f"{self.command} is still running after {timeout} s")
        return result

    def kill(self, signal: int = SIGKILL) -> None:
        """Signals it and all that it started. A process that has ended is left as it is."""
        self._tools.call("kill", id=self.id, signal=Signals(signal).name)

    def _result_within(self, seconds: float) -> CommandResult | None:
        seconds = min(max(seconds, 0), limits.SANDBOX_CALL_SECONDS)
        reply = self._tools.call("wait", id=self.id, timeout=seconds)
        return CommandResult.of(reply) if reply else None
