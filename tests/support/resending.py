"""When a call is sent again: one table for every client, and a server that follows its scripts.

A client's own test file subclasses `ResendCases`, and gives the fixture `invoke`. That is a
function of a `Server` and a number of calls. It calls `default/f` so many times on one client,
each with the invocation ID `mine`, and returns the last call's `output`, or its `code`,
`executed` and `invocationId`.
"""

import json
import socket
import ssl
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from warmrun.security.authority import Authority
from warmrun_api import errors
from warmrun_api.client import Server


def http(status, body, kind="application/json", **headers):
    fields = {"Content-Type": kind, "Content-Length": len(body)} | headers
    head = "".join(f"{name.replace('_', '-')}: {value}\r\n" for name, value in fields.items())
    return f"HTTP/1.1 {status} X\r\n{head}\r\n{body}".encode()


def problem(error, **headers):
    return http(error.status, json.dumps(error("scripted").problem()), **headers)


def newer_problem(executed, **headers):
    document = {"code": "Newer", "status": 429, "detail": "", "executed": executed}
    return http(429, json.dumps(document), **headers)


def stream(*events):
    lines = [json.dumps(event) + "\n" for event in events]
    chunks = "".join(f"{len(line):x}\r\n{line}\r\n" for line in [*lines, ""])
    head = "Content-Type: application/x-ndjson\r\nTransfer-Encoding: chunked"
    return f"HTTP/1.1 200 OK\r\n{head}\r\n\r\n{chunks}".encode()


class Last(bytes):
    """A reply after which the server closes the connection, without having said so."""


RESULT = '{"invocationId": "mine", "output": 1}'
DONE = http(200, RESULT)
HANG_UP = Last()
ITEM = {"type": "item", "output": 1}
END = {"type": "end", "invocationId": "mine"}
LOST = {"code": "ConnectionLost", "executed": "unknown", "invocationId": "mine"}


def failed(code, executed):
    return {"code": code, "executed": executed}


@dataclass(frozen=True)
class Case:
    """The client must ask for every reply of the script, and for no more."""

    script: list[bytes]
    outcome: dict
    calls: int = 1
    retry_seconds: float = 60
    # The least time between the first request and the last.
    pause: float = 0


CASES = {
    "it did not run": Case(
        [problem(errors.NotReady), problem(errors.OwnerUnreachable), DONE], {"output": 1}
    ),
    "a newer refusal, with Retry-After": Case(
        [newer_problem("no", Retry_After=1), DONE], {"output": 1}, pause=0.95
    ),
    "Retry-After is past the deadline": Case(
        [problem(errors.NotReady, Retry_After=3600)], failed("NotReady", "no")
    ),
    "resending is off": Case([problem(errors.NotReady)], failed("NotReady", "no"), retry_seconds=0),
    "it never could run": Case([problem(errors.Forbidden)], failed("Forbidden", "no")),
    "it ran": Case([problem(errors.HandlerError)], failed("HandlerError", "yes")),
    "a 503 that may have run": Case(
        [problem(errors.StoreUnavailable)], failed("StoreUnavailable", "unknown")
    ),
    "a newer error that may have run": Case([newer_problem("unknown")], failed("Newer", "unknown")),
    "it ran on the second try": Case(
        [problem(errors.NotReady), problem(errors.WorkerCrashed)],
        failed("WorkerCrashed", "unknown"),
    ),
    "a proxy's page": Case(
        [http(503, "<h1>busy</h1>", "text/html", Retry_After=1)], failed("Internal", "unknown")
    ),
    "a proxy's JSON": Case([http(429, '{"code": "Busy"}')], failed("Internal", "unknown")),
    "a proxy's page with status 200": Case(
        [http(200, "<h1>log in</h1>", "text/html")], failed("Internal", "unknown")
    ),
    "a redirect": Case([http(307, "", Location="/elsewhere")], failed("Internal", "unknown")),
    "a hang-up": Case([HANG_UP], LOST),
    "a hang-up on a used connection": Case([DONE, HANG_UP], LOST, calls=2),
    "no HTTP": Case([Last(b"SSH-2.0-OpenSSH\r\n\r\n")], LOST),
    "a cut reply": Case([Last(DONE[:-5])], LOST),
    "a cut refusal": Case([Last(problem(errors.NotReady)[:-5])], LOST),
    "an empty reply": Case([http(200, "")], LOST),
    "a cut stream": Case([Last(stream(ITEM)[:-5])], LOST),
    "a stream with no end": Case([stream(ITEM)], LOST),
    "a refusal inside a stream": Case(
        [stream(ITEM, {"type": "error", "error": errors.NotReady("").problem()})],
        failed("NotReady", "no"),
    ),
    "a whole stream": Case([stream(ITEM, ITEM, END)], {"output": [1, 1]}),
    "a reply after 100 Continue": Case([b"HTTP/1.1 100 Continue\r\n\r\n" + DONE], {"output": 1}),
    "a reply that says it is the last": Case(
        [Last(http(200, RESULT, Connection="close")), DONE], {"output": 1}, calls=2
    ),
    "a reply that ends with its connection": Case(
        [Last(b"HTTP/1.1 200 OK\r\n\r\n" + RESULT.encode())], {"output": 1}
    ),
}


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self):
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.received.append(time.monotonic())
        if self.command == "POST":
            self.server.keys.append(self.headers["Idempotency-Key"])
        reply = self.server.script.pop(0) if self.server.script else DONE
        self.wfile.write(reply() if callable(reply) else reply)
        if isinstance(reply, Last):
            self.close_connection = True
            self.connection.shutdown(socket.SHUT_RDWR)
            self.server.hung_up.set()

    do_DELETE = do_GET = do_POST

    def handle(self):
        with suppress(OSError):
            super().handle()


class ScriptedServer(ThreadingHTTPServer):
    """Answers with each reply of `script`, or what a function there returns, and then `DONE`."""

    request_queue_size = 128

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        authority = Authority.create()
        authority.issue(["gateway.test"], timedelta(days=1)).save(folder / "pair.pem")
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(folder / "pair.pem")
        self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.script, self.received, self.hung_up = [], [], threading.Event()
        self.keys = []
        self.server = Server(
            f"https://127.0.0.1:{self.server_port}",
            "token",
            ca_bundle=authority.certificate.decode(),
            server_name="gateway.test",
            retry_seconds=60,
        )

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,)).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


def as_json(server, calls=0, *, spawn=False):
    """What a program in another language needs in order to play `invoke` or `spawn`."""
    return json.dumps(
        {
            "url": server.url,
            "caBundle": server.ca_bundle,
            "serverName": server.server_name,
            "retrySeconds": server.retry_seconds,
            "calls": calls,
            "spawn": spawn,
        }
    )


class ResendCases:
    @pytest.fixture
    def scripted(self, tmp_path):
        with ScriptedServer(tmp_path) as scripted:
            yield scripted

    @pytest.mark.parametrize("case", CASES.values(), ids=CASES)
    def test_a_call_is_sent_again_only_if_it_did_not_run(self, scripted, invoke, case):
        scripted.script = list(case.script)
        outcome = invoke(replace(scripted.server, retry_seconds=case.retry_seconds), case.calls)
        assert {key: outcome.get(key) for key in case.outcome} == case.outcome, outcome
        assert len(scripted.received) == len(case.script), outcome
        assert scripted.received[-1] - scripted.received[0] >= case.pause

    @pytest.mark.parametrize("change", [{"ca_bundle": None}, {"server_name": "other.test"}])
    def test_an_unproven_server_gets_nothing(self, scripted, invoke, change):
        outcome = invoke(replace(scripted.server, retry_seconds=0, **change), 1)
        assert (outcome["code"], outcome["executed"]) == ("Unreachable", "no"), outcome
        assert scripted.received == []

    def test_a_closed_port_is_proof_that_nothing_ran(self, scripted, invoke):
        with socket.socket() as closed:
            closed.bind(("127.0.0.1", 0))
            url = f"https://127.0.0.1:{closed.getsockname()[1]}"
            outcome = invoke(replace(scripted.server, url=url, retry_seconds=0.15), 1)
        assert (outcome["code"], outcome["executed"]) == ("Unreachable", "no"), outcome
