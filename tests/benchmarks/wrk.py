"""Puts load on a URL with wrk."""

import json
import os
import statistics
import subprocess
import tempfile
import uuid
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

SMALL_BODY = b'{"name":"Ada"}'
_SCRIPT = Path(__file__).with_name("wrk.lua")


class Subject(NamedTuple):
    url: str
    token: str = ""
    # How often its handler has run, by the handler's own count.
    executions: Callable[[], int] | None = None
    # Each request gets an idempotency key of its own.
    keyed: bool = False
    # For one that takes its own kind of request. Each header is `Name: value`.
    headers: tuple[str, ...] = ()
    body: bytes | None = None
    # Its server's process, if that is on this machine.
    pid: int = 0

    @property
    def name(self):
        """The Function's."""
        return self.url.rpartition("/")[2].partition(":")[0]

    def cpu_seconds(self):
        return cpu_seconds(self.pid) if self.pid else 0


class Load(NamedTuple):
    p50: float  # microseconds
    p99: float
    rate: float  # calls per second
    cpu: float = 0  # microseconds for each call, in the server and its workers

    @classmethod
    def median(cls, loads):
        return cls(*map(statistics.median, zip(*loads, strict=True)))


class VoidRound(Exception):
    pass


def load(subject, connections, seconds, body):
    count = subject.executions
    before = count() if count else 0
    with tempfile.NamedTemporaryFile() as file:
        file.write(subject.body or body)
        file.flush()
        options = ["-t1", f"-c{connections}", f"-d{seconds}s", "--timeout=30s", f"-s{_SCRIPT}"]
        options += [f"-H{header}" for header in subject.headers]
        env = os.environ | {"BENCH_BODY": file.name, "BENCH_TOKEN": subject.token}
        env["BENCH_KEY"] = uuid.uuid4().hex if subject.keyed else ""
        used = subject.cpu_seconds()
        output = subprocess.check_output(["wrk", *options, subject.url], env=env, text=True)
        used = subject.cpu_seconds() - used
    result = json.loads(output.splitlines()[-1])
    replies = result["replies"]
    if result["failures"] or not replies:
        raise VoidRound(f"{subject.url} did not accept every call:\n{output}")
    if count and (ran := count() - before) < replies:
        raise VoidRound(f"{subject.url} gave {replies} replies, but its handler ran {ran} times")
    return Load(result["p50"], result["p99"], replies / result["seconds"], 1e6 * used / replies)


def cpu_seconds(pid):
    """With its descendants. One that has ended counts in its parent's time for children."""
    total, root = 0, psutil.Process(pid)
    for process in (root, *root.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            times = process.cpu_times()
            total += times.user + times.system + times.children_user + times.children_system
    return total
