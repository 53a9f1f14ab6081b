"""Both Python clients against a server that follows a script, for faults that no real one shows."""

import inspect
import json
import socket
import ssl
import threading
from dataclasses import replace
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from warmrun.security.authority import Authority
from warmrun_api import errors, limits
from warmrun_api.async_client import AsyncClient
from warmrun_api.client import Client, Server


def http(status, body, *, kind="application/json"):
    head = f"HTTP/1.1 {status} X\r\nContent-Type: {kind}\r\nContent-Length: {len(body)}\r\n\r\n"
    return (head + body).encode()


def problem(error):
    return http(error.status, json.dumps(error("scripted").problem()))


DONE = http(200, '{"invocationId": "a", "output": 1}')
HANG_UP = b""
CUT_STREAM = (
    b"HTTP/1.1 200 OK\r\nContent-Type: application/x-ndjson\r\nTransfer-Encoding: chunked\r\n\r\n"
    b'1c\r\n{"type":"item","output":123}\r\n1\r\n\n\r\n'
)


class Scripted(BaseHTTPRequestHandler):
    """Closes each connection after its reply, without having said so."""

    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.server.received += 1
        self.wfile.write(self.server.script.pop(0))
        self.connection.shutdown(socket.SHUT_RDWR)
        self.server.closed.set()


@pytest.fixture
def scripted(tmp_path):
    authority = Authority.create()
    authority.issue(["gateway.test"], timedelta(days=1)).save(tmp_path / "pair.pem")
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "pair.pem")
    with ThreadingHTTPServer(("127.0.0.1", 0), Scripted) as listener:
        listener.socket = tls.wrap_socket(listener.socket, server_side=True)
        listener.received, listener.closed = 0, threading.Event()
        url, bundle = f"https://127.0.0.1:{listener.server_port}", authority.certificate.decode()
        listener.server = Server(
            url, "token", ca_bundle=bundle, server_name="gateway.test", retry_seconds=60
        )
        threading.Thread(target=listener.serve_forever, args=(0.01,)).start()
        yield listener
        listener.shutdown()


@pytest.fixture(params=[Client, AsyncClient])
def invoke(request):
    async def settled(value):
        return await value if inspect.isawaitable(value) else value

    async def invoke(server, event=None):
        client = request.param(server)
        try:
            return (await settled(client.invoke_function("default", "f", event))).output
        finally:
            await settled(client.close())

    return invoke


async def test_a_call_that_did_not_run_is_sent_again(scripted, invoke):
    scripted.script = [problem(errors.NotReady), problem(errors.OwnerUnreachable), DONE]
    assert await invoke(scripted.server) == 1
    assert scripted.received == 3


@pytest.mark.parametrize(
    ("reply", "error", "executed"),
    [
        pytest.param(problem(errors.HandlerError), errors.HandlerError, "yes", id="ran"),
        pytest.param(
            problem(errors.StoreUnavailable), errors.StoreUnavailable, "unknown", id="503"
        ),
        pytest.param(problem(errors.Forbidden), errors.Forbidden, "no", id="hopeless"),
        pytest.param(
            http(503, "<h1>busy</h1>", kind="text/html"), errors.Internal, "unknown", id="proxy"
        ),
        pytest.param(HANG_UP, errors.ConnectionLost, "unknown", id="hang-up"),
        pytest.param(DONE[:-5], errors.ConnectionLost, "unknown", id="cut reply"),
        pytest.param(CUT_STREAM, errors.ConnectionLost, "unknown", id="cut stream"),
    ],
)
async def test_no_other_call_is_sent_again(scripted, invoke, reply, error, executed):
    scripted.script = [reply, DONE]
    with pytest.raises(error) as caught:
        await invoke(scripted.server)
    assert (caught.value.executed, scripted.received) == (executed, 1)


@pytest.mark.parametrize("change", [{"ca_bundle": None}, {"server_name": "other.test"}])
async def test_an_unproven_server_gets_nothing(scripted, invoke, change):
    with pytest.raises(errors.Unreachable, match="CERTIFICATE_VERIFY_FAILED"):
        await invoke(replace(scripted.server, retry_seconds=0, **change))
    assert scripted.received == 0


@pytest.mark.parametrize(
    ("event", "cause"),
    [(float("nan"), "no JSON form"), ({1}, "type set"), ("x" * limits.REQUEST_BODY_BYTES, "limit")],
    ids=["nan", "set", "large"],
)
async def test_an_input_that_cannot_travel_is_not_sent(scripted, invoke, event, cause):
    with pytest.raises(errors.WarmrunError, match=cause) as caught:
        await invoke(scripted.server, event)
    assert (caught.value.executed, scripted.received) == ("no", 0)


def test_a_connection_that_the_server_closed_costs_no_call(scripted):
    scripted.script = [DONE, DONE]
    with Client(scripted.server) as client:
        client.invoke_function("default", "f")
        scripted.closed.wait()
        assert client.invoke_function("default", "f").output == 1
