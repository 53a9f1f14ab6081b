"""Spawned calls on SQLite. Each has an idempotency key, as those of the SDKs do."""

import json
import re
import socket
import sqlite3
import statistics
import time
import uuid
from contextlib import closing, contextmanager
from functools import partial
from urllib.parse import urlsplit

from tests.benchmarks import baselines, wrk
from tests.benchmarks.local.cpu import cpu_seconds, microseconds_per_call
from tests.benchmarks.report import Row
from tests.benchmarks.rounds import interleaved
from tests.support.local import LocalServer
from tests.support.waiting import eventually
from warmrun.durable.record import Record, queue_of

CONNECTIONS = 32
STORED = 1_000_000


def measure(bench):
    with bench.deployed("plain") as echo:
        yield _throughput(bench, echo)
        yield from _latency(bench, echo)
    yield from _growth(bench)


def _throughput(bench, echo):
    seconds = bench.rounds.seconds
    bench.server.client.spawn(echo.name, 1).result()  # makes the database
    _spawn_and_complete(bench.server, echo, 1)  # starts the workers that this load needs
    rates = [
        partial(_spawn_and_complete, bench.server, echo, seconds),
        *(partial(baselines.huey, bench.folder, threads, seconds) for threads in (1, CONNECTIONS)),
    ]
    ours, *huey = map(statistics.median, interleaved(rates, bench.rounds.count))
    return Row("Spawn and complete", "/s", ours, "huey, synced", max(huey), at_least=1.5)


def _latency(bench, echo):
    client, seconds = bench.server.client, bench.rounds.seconds

    def through_the_sdk():
        assert client.spawn(echo.name, 1).result() == 1

    with _plain_requests(client.server) as request:

        def over_http():
            path = urlsplit(echo.url).path.removesuffix(":invoke")
            call = request("POST", f"{path}:spawn", "1")["id"]
            assert request("GET", f"{path}/calls/{call}?wait=30")["output"] == 1

        medians = [
            partial(_p50, over_http, seconds),
            partial(_p50, through_the_sdk, seconds),
            lambda: wrk.load(bench.floor, 1, seconds, wrk.SMALL_BODY).p50,
        ]
        http, sdk, floor = map(statistics.median, interleaved(medians, bench.rounds.count))
    yield Row("Spawn to result, p50", "µs", http, "floor", floor, at_most=25)
    yield Row("Spawn to result in the SDK, p50", "µs", sdk, "floor", floor)


def _growth(bench):
    seconds = bench.rounds.seconds
    with (
        LocalServer(bench.folder / "calls-many") as full,
        LocalServer(bench.folder / "calls-few") as fresh,
        bench.deployed("plain", full) as crowded,
        bench.deployed("plain", fresh) as alone,
    ):
        pairs = [(full, crowded), (fresh, alone)]
        _store_copies(full, crowded)

        def compare(cost):
            costs = [partial(cost, *pair, seconds=seconds) for pair in pairs]
            return map(statistics.median, interleaved(costs, bench.rounds.count))

        # So far the second server has had no spawn, and has no database.
        ours, unused = compare(partial(microseconds_per_call, connections=CONNECTIONS))
        assert len(list(fresh.client.calls(alone.name))) == 0, "a warm call left a record"
        measured = f"CPU for a warm call, {STORED:,} records"
        yield Row(measured, "µs", ours, "no spawn yet", unused, at_most=1.05)

        fresh.client.spawn(alone.name, 1).result()
        for pair in pairs:
            _spawn_and_complete(*pair, 1)
        many, few = compare(_microseconds_per_spawn)
        yield Row(f"CPU for a spawn, {STORED:,} records", "µs", many, "few", few, at_most=1.2)


def _spawn_and_complete(server, echo, seconds):
    """The calls a second, from the first spawn until the last result is on disk."""
    before, began = echo.executions(), time.monotonic()
    spawns = wrk.Subject(echo.url.replace(":invoke", ":spawn"), echo.token, keyed=True)
    wrk.load(spawns, CONNECTIONS, seconds, wrk.SMALL_BODY)

    def any_in(phase):
        return server.api.list_calls("default", echo.name, phase=phase, limit=1).items

    eventually(lambda: not any_in("Queued,Running"), timeout=300)
    rate = (echo.executions() - before) / (time.monotonic() - began)
    assert not any_in("Failed,Unknown,Cancelled,Expired")
    return rate


def _microseconds_per_spawn(server, echo, seconds):
    used, calls = cpu_seconds(server), echo.executions()
    _spawn_and_complete(server, echo, seconds)
    return 1e6 * (cpu_seconds(server) - used) / (echo.executions() - calls)


def _store_copies(server, echo):
    """Copies one real record, since a million real calls would take many minutes."""
    server.client.spawn(echo.name, {"name": "Ada"}).result()
    changed = {
        "id": "printf('call-%028x', n)",
        "key_digest": "lower(hex(randomblob(16)))",
        "completion_time": "completion_time - 1000 + n * 0.0001",
    }
    values = ", ".join(changed.get(column, column) for column in Record._fields)
    with closing(sqlite3.connect(server.home / "calls.db", timeout=60)) as database:
        database.execute("PRAGMA cache_size = -500000")
        # In parts, so that the server's own writes do not wait for long.
        for first in range(1, STORED, part := STORED // 20):
            with database:
                database.execute(
                    "WITH RECURSIVE numbers(n) AS "
                    "(SELECT ? UNION ALL SELECT n + 1 FROM numbers LIMIT ?) "
                    f"INSERT INTO calls ({', '.join(Record._fields)}) SELECT {values} "
                    "FROM (SELECT * FROM calls ORDER BY queue DESC, id DESC LIMIT 1), numbers",
                    (first, part),
                )
            time.sleep(0.1)
        with database:
            database.execute(
                "UPDATE call_queues SET (kept, kept_bytes) = "
                "(SELECT count(*), sum(size) FROM calls) WHERE name = ?",
                (queue_of("default", echo.name),),
            )
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _p50(action, seconds):
    taken, end = [], time.perf_counter() + seconds
    while (began := time.perf_counter()) < end:
        action()
        taken.append(time.perf_counter() - began)
    return 1e6 * statistics.median(taken)


@contextmanager
def _plain_requests(server):
    """A client that adds about as little as wrk does to the floor's time."""
    address = server.address()
    with (
        socket.create_connection((address.hostname, address.port)) as plain,
        server.tls().wrap_socket(plain, server_hostname=address.hostname) as secure,
    ):

        def request(method, target, body=""):
            secure.sendall(
                f"{method} {target} HTTP/1.1\r\nHost: {address.netloc}\r\n"
                f"Authorization: Bearer {server.token}\r\nIdempotency-Key: {uuid.uuid4()}\r\n"
                f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n"
                f"{body}".encode()
            )
            head, _, reply = secure.recv(65536).partition(b"\r\n\r\n")
            missing = int(re.search(rb"(?i)content-length: (\d+)", head)[1]) - len(reply)
            return json.loads(reply + secure.recv(missing))

        yield request
