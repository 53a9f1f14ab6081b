"""The real pools, with made-up time and made-up processes."""

import asyncio
import signal
from pathlib import Path
from types import SimpleNamespace

import orjson
import pytest

from warmrun.contracts.invoker import Envelope
from warmrun.pool.clock import Clock
from warmrun.pool.config import Config
from warmrun.pool.manager import Manager
from warmrun.pool.memory import Memory
from warmrun.pool.program import Program
from warmrun.worker.frames import Kind, read_call_head
from warmrun_api.envelope import envelope_from_json
from warmrun_api.settings import PoolSettings


class FakeClock(Clock):
    def __init__(self):
        self.time = 1000.0
        self.now = lambda: self.time
        self.timers = {}

    def call_at(self, when, callback):
        key = object()
        self.timers[key] = max(when, self.time), callback
        return SimpleNamespace(cancel=lambda: self.timers.pop(key, None))

    def fire_next(self, until):
        key = min(self.timers, key=lambda key: self.timers[key][0], default=None)
        if key is None or self.timers[key][0] > until:
            return False
        when, callback = self.timers.pop(key)
        self.time = max(self.time, when)
        callback()
        return True


class FakeProcess:
    """Loads at once, and exits when asked. A call runs until the test finishes it."""

    pid = 0

    def __init__(self, world, program, listener):
        self.name = program.handler
        self.calls = {}  # Their numbers, by invocation ID.
        self.unread = []
        self.frozen = False
        self.alive = True
        self._world, self._listener = world, listener
        if self.name not in world.hanging_imports:
            self.say(Kind.LOADED, head=b'{"async": true}')

    def say(self, kind, number=0, head=b"", body=b""):
        self.unread.append((kind, number, head, body))

    def send(self, kind, number, head=b"", body=b"", *, soon=False):
        if kind == Kind.CALL:
            invocation_id = envelope_from_json(read_call_head(head)[-1]).invocation_id
            self.calls[invocation_id] = number
            self._world.began.append(invocation_id)
        elif kind == Kind.PING and not self.frozen:
            self.say(Kind.PONG)
        return self.alive

    def collect_frames(self):
        while self.unread:
            self._listener.on_frame(self.unread.pop(0))

    def exit(self, code):
        def end():
            if self.alive:
                self.alive = False
                self._listener.on_exit(code)

        asyncio.get_running_loop().call_soon(end)

    def hang_up(self):
        self.exit(0)

    def signal(self, number):
        self.exit(-number)

    def kill_after_grace(self):
        self.exit(-signal.SIGKILL)

    def collect_printed(self):
        pass


class World:
    def __init__(self, **settings):
        self.clock = FakeClock()
        self.began = []
        self.said = []
        self.hanging_imports = set()
        self.started = []
        self.manager = Manager(
            PoolSettings(**settings), memory=Plenty(), clock=self.clock, start_process=self._start
        )

    def _start(self, program, listener):
        self.started.append(FakeProcess(self, program, listener))
        assert len(self.processes()) <= self.manager.settings.max_total_workers
        return self.started[-1]

    def processes(self, name=None):
        return [each for each in self.started if each.alive and name in (None, each.name)]

    def process_of(self, invocation_id):
        [process] = [each for each in self.processes() if invocation_id in each.calls]
        return process

    async def settle(self):
        """Delivers all that the processes have said, and all that follows from it."""
        for _ in range(12):
            for process in self.processes():
                process.collect_frames()
            await asyncio.sleep(0)

    async def elapse(self, seconds):
        until = self.clock.time + seconds
        while self.clock.fire_next(until):
            await self.settle()
        self.clock.time = until

    def opening(self, name, revision="", **config):
        program = Program(
            directory=Path(),
            handler=name + revision,
            revision=revision,
            about={"function_name": name},
            log=lambda stream, lines, call: self.said.append(lines.decode()),
        )
        config = Config(**{"max_queue_size": 10} | config)
        return asyncio.create_task(self.manager.open(program, config))

    async def open(self, name="app", revision="", **config):
        opening = self.opening(name, revision, **config)
        await self.settle()
        return opening.result()

    async def call(self, service, invocation_id, **fields):
        task = asyncio.create_task(service.invoke(Envelope(b"null", invocation_id, **fields)))
        await self.settle()
        return task

    def answer(self, invocation_id):
        """The answer is written, and the server has yet to read it."""
        process = self.process_of(invocation_id)
        number = process.calls.pop(invocation_id)
        process.say(Kind.RESULT, number, body=orjson.dumps(invocation_id))

    async def finish(self, *invocation_ids):
        for invocation_id in invocation_ids:
            self.answer(invocation_id)
            await self.settle()


class Plenty(Memory):
    def room(self):
        return 2**60


@pytest.fixture
def world():
    return World()


@pytest.fixture
def server_of():
    return lambda workers: World(max_total_workers=workers)
