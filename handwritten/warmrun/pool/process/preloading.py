"""The second-tier template of `--preload`: it holds the user's code, and forks one Run's workers.

It is an ordinary child of its environment's template, which stays free of user code and reaps it.
So whatever the import does to this one, it can be killed, and nothing outlives it.
"""

import asyncio
import signal
import socket

from warmrun.pool.process.child import Listener, Process
from warmrun.pool.process.templates import Child, Forker, Templates
from warmrun.pool.process.transcript import Transcript
from warmrun.pool.program import Program
from warmrun.worker.failures import describe_exit
from warmrun.worker.frames import Frame, Kind
from warmrun_api import limits


class PreloadedTemplate(Forker):
    """Commands wait in its control socket until the import is over."""

    def __init__(self, parent: Forker, program: Program) -> None:
        self._program = program
        self._transcript = Transcript(program)
        self._loaded = self._ending = False
        self._load_error = self._fault = ""
        # The workers that were asked for during the import, and those of them no longer wanted.
        self._waiting: list[Listener] = []
        self._unwanted: set[int] = set()
        self._exited = asyncio.Event()
        control, theirs = socket.socketpair()
        with theirs:
            try:
                self.process = Process(parent, program, self, control=theirs)
            except OSError:
                control.close()
                raise
        super().__init__(control)

    @property
    def gone(self) -> bool:
        return self._ending or super().gone

    def start(self, listener: Listener) -> Process:
        process = Process(self, self._program, listener)
        if not self._loaded:
            self._waiting.append(listener)
        return process

    def signal(self, child: Child, number: signal.Signals) -> None:
        super().signal(child, number)
        if number != signal.SIGKILL:
            return
        if self._loaded:
            self._loop.call_later(limits.PING_SECONDS, self._insist, child)
            return
        self._unwanted.add(child.number)
        if self._unwanted >= self._children.keys():
            self.kill("was stopped")

    def kill(self, fault: str) -> None:
        """`fault` ends a sentence about the template."""
        self._ending, self._fault = True, self._fault or fault
        self.process.signal(signal.SIGKILL)

    async def close(self) -> None:
        self._ending = True
        self.process.kill_after_grace()
        await super().close()
        await self._exited.wait()

    def on_frame(self, frame: Frame) -> None:
        kind, _, _, body = frame
        if kind == Kind.LOADED:
            self._loaded = True
            self._waiting.clear()
            self._transcript.finish()
        elif kind == Kind.LOAD_FAILED:
            self._load_error = body.decode(errors="replace")

    def on_printed(self, stream: str, data: bytes) -> None:
        self._transcript.write(stream, data)

    def on_channel_lost(self) -> None:
        """It closes its channel after the import, so that no worker inherits it."""

    def on_exit(self, code: int) -> None:
        printed = self._transcript.finish()
        end = f"the preloaded template {self._fault or describe_exit(code)}"
        reason = self._load_error or f"{end} while it loaded the handler\n{printed}".strip()
        while self._waiting:
            self._waiting.pop().on_frame((Kind.LOAD_FAILED, 0, b"", reason.encode()))
        if not self._cleaned_up:
            if self._loaded:
                self._program.say(f"{end}, and took its workers with it")
            self._disconnect()
        self._exited.set()

    def _on_lost(self) -> None:
        """Its workers are told once its exit has said why."""
        self._ending = True
        self._loop.remove_reader(self._control.fileno())
        self.process.kill_after_grace()

    def _insist(self, child: Child) -> None:
        """The user's threads or fork hooks may keep it from obeying."""
        if not self.gone:
            self._read()
        if child.number in self._children:
            self.kill("was killed because it no longer answered")


class Preloader:
    """Starts one Run's workers. The first one starts the template, and again if that has died."""

    def __init__(self, templates: Templates) -> None:
        self._templates = templates
        self._template: PreloadedTemplate | None = None

    @property
    def template(self) -> PreloadedTemplate | None:
        return None if self._template is None or self._template.gone else self._template

    @property
    def pid(self) -> int:
        """The template's, or 0 if there is none."""
        return template.process.pid if (template := self.template) else 0

    def start(self, program: Program, listener: Listener) -> Process:
        if (template := self.template) is None:
            parent = self._templates.get(program.python)
            template = self._template = PreloadedTemplate(parent, program)
        return template.start(listener)

    async def close(self) -> None:
        if self._template:
            await self._template.close()
