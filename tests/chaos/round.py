"""One round: deploy, call and write while faults strike one after another, and then audit.

A site is where it happens. `LocalSite` and `ClusterSite` have the same attributes.
"""

import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from itertools import takewhile
from random import Random

from tests.chaos.audit import Audit
from tests.chaos.callers import CALLERS_PER_FUNCTION, FUNCTIONS, functions, keep_calling
from tests.chaos.checker import NOTICE_SECONDS
from tests.chaos.connection import Connection
from tests.chaos.history import OK, Fault, History
from tests.chaos.recorder import recording
from tests.chaos.schedules import ticking
from tests.chaos.spawners import SPAWNERS_PER_FUNCTION, keep_reading, keep_spawning
from tests.chaos.writer import Writer
from tests.support.waiting import PATIENCE, eventually


class Round:
    """A fault is a function of the round, and does its harm inside `striking`."""

    def __init__(self, site, seed):
        self.site = site
        self.random = Random(seed)
        self.history = History()
        self._fault_name = ""

    def play(self, faults, calls=0, spawns=0, patience=PATIENCE):
        """`faults` are pairs of a name and a fault. It goes on until that many calls have run."""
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
                eventually(lambda: self._have_run(calls, spawns), 10 * PATIENCE, interval=1)
            with closing(Audit(self.site, patience)) as audit:
                audit.complete(self.history, began)
        return self.history

    @contextmanager
    def striking(self, parts=()):
        """The block may add to `parts`."""
        began = time.monotonic()
        yield
        fault = Fault(self._fault_name, frozenset(parts), began, time.monotonic())
        self.history.faults.append(fault)

    def slow_execution(self, kind=""):
        """Waits for a slow call to start, so that what follows happens in the middle of it."""
        executions = self.history.executions
        seen = len(executions)

        def slow():
            return next((e for e in executions[seen:] if e.pause and e.id.startswith(kind)), None)

        return eventually(slow, interval=0.005)

    def _have_run(self, calls, spawns):
        kinds = Counter(execution.id.partition("-")[0] for execution in self.history.executions)
        return kinds["call"] >= calls and kinds["spawn"] >= spawns

    def _deploy(self, record):
        with closing(Connection(self.site.gateway)) as connection:
            eventually(lambda: connection.ask("GET", "functions").code == OK, interval=0.2)
            for document in functions(record):
                answer = connection.ask("POST", "functions", document)
                assert answer.code == OK, answer

    @contextmanager
    def _load(self, record):
        gateway, stop = self.site.gateway, threading.Event()
        callers = [*FUNCTIONS] * CALLERS_PER_FUNCTION
        rate, sends = self.site.calls_per_second / len(callers), self.history.sends
        writer = self.writer = Writer(gateway, self.history, record, self._new_random())
        spawners = [*FUNCTIONS] * SPAWNERS_PER_FUNCTION
        spawning = self.site.spawns_per_second / len(spawners), self.history.spawns
        with ThreadPoolExecutor(len(callers) + len(spawners) + 2) as threads:
            running = [threads.submit(writer.keep_writing, self.site.writes_per_second, stop)]
            running += [
                threads.submit(keep_calling, gateway, name, rate, sends, self._new_random(), stop)
                for name in callers
            ]
            running += [
                threads.submit(keep_spawning, gateway, name, *spawning, self._new_random(), stop)
                for name in spawners
            ]
            running.append(threads.submit(keep_reading, gateway, self.history, stop))
            try:
                yield
            finally:
                stop.set()
            for thread in running:
                thread.result()

    def _new_random(self):
        return Random(self.random.random())

    def _recover(self):
        """Keeps faults apart, so that none can excuse what another did."""
        fault = self.history.faults[-1]
        self._answering(fault.ended, self.site.recovery_seconds)
        self.site.settle()
        if fault.parts:
            time.sleep(max(0, fault.ended + NOTICE_SECONDS - time.monotonic()))

    def _answering(self, since, timeout):
        """Whether every Function came to answer a call, and to run a spawn, made after `since`."""

        def all_answered():
            recent = takewhile(lambda send: send.ended >= since, reversed(self.history.sends))
            answered = {s.function for s in recent if s.code == OK and s.began >= since}
            spawns = takewhile(lambda spawn: spawn.ended >= since, reversed(self.history.spawns))
            spawned = {spawn.id for spawn in spawns if spawn.began >= since}
            ran = {each.function for each in self.history.executions[-1000:] if each.id in spawned}
            return answered == ran == FUNCTIONS.keys()

        with suppress(AssertionError):
            return eventually(all_answered, timeout, interval=0.1)
        return False
