"""One round: deploy, call and write while faults strike alone or in pairs, and then audit.

A site is where it happens. `LocalSite` and `ClusterSite` have the same attributes.
"""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from itertools import takewhile
from random import Random

from tests.chaos.audit import Audit
from tests.chaos.callers import SLOW_SECONDS, keep_calling, keep_waking
from tests.chaos.checker import NOTICE_SECONDS
from tests.chaos.connection import Connection
from tests.chaos.functions import SPAWNED, functions
from tests.chaos.history import OK, Fault, History
from tests.chaos.recorder import recording
from tests.chaos.releases import keep_releasing, keep_watching_sizes
from tests.chaos.schedules import ticking
from tests.chaos.spawners import keep_bursting, keep_one_in_flight, keep_reading, keep_spawning
from tests.chaos.ways import NESTED, WAYS
from tests.chaos.writer import Writer
from tests.support.waiting import PATIENCE, eventually


class Round:
    """A fault is a function of the round, and does its harm inside `striking`."""

    def __init__(self, site, seed):
        self.site = site
        self.random = Random(seed)
        self.history = History()
        self._fault_name = ""
        self._barrier, self._met = None, 0

    def play(self, faults, calls=0, spawned=0, patience=PATIENCE):
        """`faults` are pairs of a name and a fault.

        It goes on until at least `calls` calls have run, `spawned` of them spawned.
        """
        began = time.monotonic()
        with recording(self.site.recorder_host, self.history.executions) as (record, port):
            self.recorder_port = port
            self._deploy(record)
            with ticking(self.site.gateway, self.history.ticks), self._load(record):
                assert self._answering(time.monotonic(), PATIENCE), self.history.sends[-20:]
                for self._fault_name, fault in faults:
                    time.sleep(self.random.uniform(0, 0.5))
                    print(time.strftime("%X"), self._fault_name, flush=True)
                    fault(self)
                    self._recover()
                eventually(lambda: self._have_run(calls, spawned), 10 * PATIENCE, interval=1)
            with closing(Audit(self.site, patience)) as audit:
                audit.complete(self.history, began)
        return self.history

    @contextmanager
    def striking(self, parts=()):
        """The block may add to `parts`."""
        began = time.monotonic()
        if self._barrier:
            self._barrier.wait(PATIENCE)
            began = self._met
        yield
        fault = Fault(self._fault_name, frozenset(parts), began, time.monotonic())
        self.history.faults.append(fault)

    @contextmanager
    def together(self, count):
        """Within the block, `striking` waits until that many faults are about to strike."""

        def meet():
            self._met = time.monotonic()

        self._barrier = threading.Barrier(count, meet)
        yield
        self._barrier = None

    def slow_execution(self, kind="", function=None):
        """Waits for a slow call to start, so that what follows happens in the middle of it."""
        executions = self.history.executions
        seen = len(executions)

        def fits(execution):
            slow = execution.pause == SLOW_SECONDS
            return slow and execution.id.startswith(kind) and function in (None, execution.function)

        return eventually(lambda: next(filter(fits, executions[seen:]), None), interval=0.005)

    def _have_run(self, calls, spawned):
        return self.history.calls_run() >= calls and self.history.spawned_calls_run() >= spawned

    def _deploy(self, record):
        with closing(Connection(self.site.gateway)) as connection:
            eventually(lambda: connection.ask("GET", "functions").code == OK, interval=0.2)
            for document in functions(record):
                answer = connection.ask("POST", "functions", document)
                assert answer.code == OK, answer

    @contextmanager
    def _load(self, record):
        site, history, stop = self.site, self.history, threading.Event()
        self.writer = Writer(site.gateway, history, record, self._new_random())
        jobs = [
            (keep_one_in_flight, history.spawns),
            (keep_bursting, history.spawns),
            (keep_reading, history),
            (keep_waking, history.sends),
            (keep_releasing, history.changes),
            (keep_watching_sizes, history.changes),
        ]
        for name, way in WAYS.items():
            for _ in range(way.callers):
                rate = site.calls_per_second * way.share / 100 / way.callers
                jobs.append((keep_calling, name, rate, history.sends, self._new_random()))
        for name in SPAWNED:
            rate = site.spawns_per_second / len(SPAWNED)
            jobs.append((keep_spawning, name, rate, history.spawns, self._new_random()))
        with ThreadPoolExecutor(len(jobs) + 1) as threads:
            running = [threads.submit(self.writer.keep_writing, site.writes_per_second, stop)]
            running += [threads.submit(job, site.gateway, *rest, stop) for job, *rest in jobs]
            try:
                yield
            finally:
                stop.set()
            for thread in running:
                thread.result()

    def _new_random(self):
        return Random(self.random.random())

    def _recover(self):
        """Keeps outages apart, so that none can excuse what another did."""
        outage = self.history.outages()[-1]
        self._answering(outage.ended, self.site.recovery_seconds)
        self.site.settle()
        for fault in self.history.faults:
            if fault.parts:
                time.sleep(max(0, fault.ended + NOTICE_SECONDS - time.monotonic()))

    def _answered(self, since):
        recent = takewhile(lambda send: send.ended >= since, reversed(self.history.sends))
        return {send.way for send in recent if send.code == OK and send.began >= since}

    def _answering(self, since, timeout):
        """Whether each way came to answer a call, and each Function to run a spawn, made since."""

        def all_answered():
            spawns = takewhile(lambda spawn: spawn.ended >= since, reversed(self.history.spawns))
            spawned = {spawn.id for spawn in spawns if spawn.began >= since}
            ran = {each.function for each in self.history.executions[-1000:] if each.id in spawned}
            return self._answered(since) == {*WAYS, NESTED} and ran == set(SPAWNED)

        with suppress(AssertionError):
            return eventually(all_answered, timeout, interval=0.1)
        return False
