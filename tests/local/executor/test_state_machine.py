"""Random calls, hang-ups, crashes, timeouts, setting changes and drains, on real processes."""

import asyncio
import os
import signal
from collections import Counter
from contextlib import suppress

import psutil
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from tests.support.waiting import async_eventually
from warmrun.contracts.invoker import Envelope, Reply
from warmrun.pool.config import Config
from warmrun.pool.manager import Manager
from warmrun.pool.program import Program
from warmrun_api.errors import Busy, StartupFailed, WarmrunError
from warmrun_api.settings import PoolSettings

CAP = 4
HANDLERS = """
import asyncio, os, time

def note(context):
    with open("ran", "a") as ran:
        print(context.invocation_id, file=ran)

def finish(action):
    if action == "exit":
        os._exit(1)
    assert action != "raise"
    return (n for n in range(40)) if action == "stream" else action

def plain(action, context):
    note(context)
    time.sleep({"slow": 0.02, "hang": 300}.get(action, 0))
    return finish(action)

async def concurrent(action, context):
    note(context)
    await asyncio.sleep({"slow": 0.02, "hang": 300}.get(action, 0))
    return finish(action)
"""
actions = st.sampled_from(["return", "slow", "slow", "stream", "raise", "exit", "hang"])
configs = st.builds(
    Config,
    min_workers=st.integers(0, 1),
    max_workers=st.integers(1, 4),
    plain_concurrency=st.integers(1, 2),
    async_concurrency=st.integers(1, 3),
    max_requests_per_worker=st.sampled_from([0, 0, 1, 3]),
    max_queue_size=st.sampled_from([0, 2, 20]),
    queue_timeout=st.sampled_from([0.01, 60]),
    idle_timeout=st.sampled_from([0.005, 60]),
    execution_timeout=st.sampled_from([59, 60]),
)
names = st.sampled_from(["plain", "concurrent"])
picks = st.integers(0, 100)


class Pools(RuleBasedStateMachine):
    def __init__(self, runner, manager, folder):
        super().__init__()
        self.run, self.manager, self.folder = runner.run, manager, folder
        (folder / "ran").write_text("")
        self.services, self.opened, self.calls, self.drains = {}, [], {}, []
        # A setting that was lowered binds only what starts afterwards.
        self.most_workers, self.most_calls = Counter(), Counter()

    @rule(name=names, config=configs, drain=st.sampled_from([0, 0.01, 60]))
    def deploy(self, name, config, drain):
        async def replace():
            program = Program(directory=self.folder, handler=f"app.{name}")
            with suppress(Busy, StartupFailed):
                service = await self.manager.open(program, config)
                self.opened.append(service)
                if old := self.services.get(name):
                    self.drains.append(asyncio.create_task(self.manager.close(old, drain)))
                self.services[name] = service

        self.run(replace())

    @rule(name=names, config=configs)
    def configure(self, name, config):
        async def configure():
            if service := self.services.get(name):
                self.most_workers[service] = len(service.fleet.workers)
                self.most_calls[service] = max(self.most_calls[service], service.fleet.concurrency)
                with suppress(Busy):
                    service.configure(config)

        self.run(configure())

    @rule(name=names, burst=st.lists(st.tuples(actions, st.integers(0, 1)), min_size=1, max_size=8))
    def call(self, name, burst):
        async def call(service, action, **options):
            reply = await service.invoke(Envelope(f'"{action}"'.encode(), **options))
            if isinstance(reply, Reply):
                return reply.output == f'"{action}"'.encode()
            try:
                return len([item async for item in reply]) == 41
            finally:
                await reply.aclose()

        async def start():
            for action, priority in burst:
                id_, timeout = str(len(self.calls)), 0.03 if action == "hang" else None
                options = {"invocation_id": id_, "timeout": timeout, "priority": priority}
                self.calls[id_] = asyncio.create_task(call(self.services[name], action, **options))

        if name not in self.services:
            self.deploy(name, Config(max_workers=3, max_queue_size=5), 0)
        if name in self.services:
            self.run(start())

    @rule(pick=picks)
    def hang_up(self, pick):
        if waiting := [call for call in self.calls.values() if not call.done()]:
            waiting[pick % len(waiting)].cancel()

    @rule(pick=picks)
    def kill_a_worker(self, pick):
        if processes := self.processes():
            with suppress(ProcessLookupError):
                os.kill(processes[pick % len(processes)], signal.SIGKILL)

    @rule(seconds=st.sampled_from([0, 0.001, 0.01]))
    def let_time_pass(self, seconds):
        self.run(asyncio.sleep(seconds))

    @invariant()
    def caps_hold(self):
        assert len(self.processes()) <= CAP
        for service in self.opened:
            fleet = service.fleet
            assert len(fleet.workers) <= max(fleet.config.max_workers, self.most_workers[service])
            assert fleet.strength <= fleet.config.max_workers
            for worker in fleet.workers:
                assert len(worker.calls) <= max(fleet.concurrency, self.most_calls[service])

    def teardown(self):
        self.run(self.wind_down())
        ran = Counter((self.folder / "ran").read_text().split())
        assert set(ran.values()) <= {1}, "a call ran twice"
        for id_, call in self.calls.items():
            if call.cancelled():
                continue
            if (error := call.exception()) is None:
                assert call.result() and id_ in ran
            else:
                assert isinstance(error, WarmrunError)
                assert error.executed == "unknown" or (id_ in ran) == (error.executed == "yes")
        assert [service.stats.unfinished for service in self.opened] == [0] * len(self.opened)
        assert self.processes() == []

    async def wind_down(self):
        await async_eventually(lambda: all(call.done() for call in self.calls.values()))
        closes = [self.manager.close(service, 60) for service in self.services.values()]
        await asyncio.gather(*closes, *self.drains)

    def processes(self):
        """As the kernel has them, not as the pool believes."""
        return sorted(worker.pid for worker in self.template.children())


def test_caps_hold_every_call_ends_once_and_nothing_leaks(tmp_path):
    (tmp_path / "app.py").write_text(HANDLERS)
    pool = PoolSettings(max_total_workers=CAP, startup_retry_base_delay_ms=5)
    escaped = []
    with asyncio.Runner() as runner:
        runner.get_loop().set_exception_handler(lambda _, context: escaped.append(context))
        manager = runner.run(Manager(pool).__aenter__())
        try:
            Pools.template = runner.run(hold_template(manager, tmp_path))
            descriptors = psutil.Process().num_fds(), Pools.template.num_fds()
            run_state_machine_as_test(
                lambda: Pools(runner, manager, tmp_path),
                settings=settings(
                    max_examples=25,
                    stateful_step_count=30,
                    suppress_health_check=list(HealthCheck),
                ),
            )
            assert (psutil.Process().num_fds(), Pools.template.num_fds()) == descriptors
            assert (manager._quota.used, manager._shared.queued.size, escaped) == (0, 0, [])
        finally:
            runner.run(manager.__aexit__())


async def hold_template(manager, folder):
    program = Program(directory=folder, handler="app.plain")
    manager.templates.hold(program.python)
    service = await manager.open(program, Config())
    template = psutil.Process(service.fleet.workers[0].process.pid).parent()
    await manager.close(service, 0)
    return template
