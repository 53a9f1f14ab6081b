"""Puts load on a URL with wrk."""

import json
import os
import subprocess
import tempfile
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

SMALL_BODY = b'{"name":"Ada"}'
_SCRIPT = Path(__file__).with_name("wrk.lua")


class Subject(NamedTuple):
    url: str
    token: str = ""
    # How often its handler has run, by the handler's own count.
    executions: Callable[[], int] | None = None
    # Each request gets an idempotency key of its own.
    keyed: bool = False

    @property
    def name(self):
        """The Function's."""
        return self.url.rpartition("/")[2].partition(":")[0]

    # For one that takes its own kind of request. Each header is `Name: value`.
    headers: tuple[str, ...] = ()
    body: bytes | None = None


class Load(NamedTuple):
    p50: float  # microseconds
    p99: float
    rate: float  # calls per second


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
        output = subprocess.check_output(["wrk", *options, subject.url], env=env, text=True)
    result = json.loads(output.splitlines()[-1])
    replies = result["replies"]
    if result["failures"] or not replies:
        raise VoidRound(f"{subject.url} did not accept every call:\n{output}")
    if count and (ran := count() - before) < replies:
        raise VoidRound(f"{subject.url} gave {replies} replies, but its handler ran {ran} times")
    return Load(result["p50"], result["p99"], replies / result["seconds"])
