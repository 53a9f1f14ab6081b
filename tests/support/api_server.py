"""A stand-in for the Kubernetes API server and an OpenID issuer, for faults that real ones hide."""

import base64
import json
import ssl
import threading
import time
from contextlib import contextmanager
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl

from warmrun.security.authority import Authority


class Seen(NamedTuple):
    path: str
    headers: dict
    body: bytes
    time: float


def jwt(seconds_left):
    claims = json.dumps({"exp": int(time.time() + seconds_left), "nonce": f"???{time.time()}"})
    return f"e30.{base64.urlsafe_b64encode(claims.encode()).decode().rstrip('=')}.c2ln"


class ApiStandIn(ThreadingHTTPServer):
    """`answer` gives the status, the body and the headers for each request. `seen` lists them."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        authority = Authority.create()
        authority.issue(["127.0.0.1"], timedelta(days=1)).save(folder / "serving.pem")
        self.ca_file = folder / "ca.crt"
        self.ca_file.write_bytes(authority.certificate)
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(folder / "serving.pem")
        self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"https://127.0.0.1:{self.server_port}"
        self.seen = []
        self.answer = lambda _: (200, {}, {})
        # The one refresh token that the issuer accepts, and the ID token that it last gave.
        self.refresh_token, self.id_token = "first", None

    def throttle(self, times, seconds):
        answer, refusal = self.answer, (429, {"message": "slow down"}, {"Retry-After": seconds})
        self.answer = lambda request: refusal if len(self.seen) <= times else answer(request)

    def reply_to(self, request):
        if request.path == "/.well-known/openid-configuration":
            return 200, {"token_endpoint": f"{self.url}/token"}, {}
        if request.path != "/token":
            self.seen.append(request)
            return self.answer(request)
        if dict(parse_qsl(request.body.decode()))["refresh_token"] != self.refresh_token:
            return 400, {"error": "invalid_grant"}, {}
        self.refresh_token, self.id_token = f"after-{self.refresh_token}", jwt(3600)
        tokens = {"id_token": self.id_token, "refresh_token": self.refresh_token}
        return 200, {"access_token": "unused", **tokens}, {}


class _Handler(BaseHTTPRequestHandler):
    def respond(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        sent = {name.lower(): ",".join(self.headers.get_all(name)) for name in self.headers}
        request = Seen(self.path.partition("?")[0], sent, body, time.monotonic())
        status, document, headers = self.server.reply_to(request)
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(document).encode() + b"\n")

    do_GET = do_POST = respond

    def log_message(self, *_):
        pass


@contextmanager
def api_stand_in(folder):
    with ApiStandIn(folder) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield server
        finally:
            server.shutdown()
