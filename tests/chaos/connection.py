"""An HTTPS client that costs far less than the servers it loads, and never sends anything again."""

import select
import socket
import ssl
from dataclasses import dataclass
from typing import NamedTuple

import httptools
import orjson

from tests.chaos.history import NO_ANSWER, OK
from warmrun_api.errors import ConnectionLost, Unreachable
from warmrun_api.exchange import tcp
from warmrun_api.limits import CLIENT_SILENCE_SECONDS

CONNECT_SECONDS = 5
ANSWER_SECONDS = 90


@dataclass(frozen=True)
class Gateway:
    """Where a gateway is, and what it takes to be let in. Its certificate must name `host`."""

    address: tuple[str, int]
    public_address: tuple[str, int]
    host: str
    trust: ssl.SSLContext
    token: str
    namespace: str


class Answer(NamedTuple):
    """`document` is the body, or for a stream its last item."""

    code: str
    executed: str
    document: dict


class Connection:
    """Connects when it has to. `port` is its own end of the latest connection.

    A `public` one goes to the public listener, in plain HTTP and with no token.
    """

    def __init__(self, gateway, public=False):
        self.gateway, self._public = gateway, public
        self.port = 0
        self._socket = None

    def close(self):
        if self._socket:
            self._socket.close()
            self._socket = None

    def ask(self, method, path, body=None, headers=()):
        """`path` is below the namespace. `body` is a document, or bytes to send as they are."""
        try:
            self.connect()
        except OSError as error:
            return _failure(Unreachable, error)
        try:
            self.send(method, path, body, headers)
            return self._receive()
        except OSError as error:
            self.close()
            if isinstance(error, TimeoutError) and error.errno is None:  # Ours, not the kernel's.
                return Answer(NO_ANSWER, "unknown", {})
            return _failure(ConnectionLost, error)

    def connect(self):
        # As every HTTP client does, drop an idle connection that the server has closed.
        if self._socket and select.select([self._socket], [], [], 0)[0]:
            self.close()
        if self._socket is None:
            address = self.gateway.public_address if self._public else self.gateway.address
            with socket.create_connection(address, CONNECT_SECONDS) as plain:
                plain.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                tcp.give_up_after(plain, CLIENT_SILENCE_SECONDS)  # As the SDK does.
                self.port = plain.getsockname()[1]
                if self._public:
                    self._socket = plain.dup()
                else:
                    trust, host = self.gateway.trust, self.gateway.host
                    self._socket = trust.wrap_socket(plain, server_hostname=host)
            self._socket.settimeout(ANSWER_SECONDS)

    def send(self, method, path, body=None, headers=()):
        if not isinstance(body, bytes):
            body = b"" if body is None else orjson.dumps(body)
        fields = {
            "Host": self.gateway.host,
            "Authorization": f"Bearer {self.gateway.token}",
            "Content-Type": f"application/{'merge-patch+' if method == 'PATCH' else ''}json",
            "Content-Length": len(body),
        } | dict(headers)
        if self._public:
            del fields["Authorization"]
        root = "" if self._public else "/v1/namespaces"
        head = "".join(f"{name}: {value}\r\n" for name, value in fields.items())
        line = f"{method} {root}/{self.gateway.namespace}/{path} HTTP/1.1"
        self._socket.sendall(f"{line}\r\n{head}\r\n".encode() + body)

    def _receive(self):
        response = _Response()
        parser = httptools.HttpResponseParser(response)
        while not response.complete:
            if not (data := self._socket.recv(65536)):
                raise ConnectionResetError("closed before the end of the answer")
            parser.feed_data(data)
        if response.headers.get(b"connection") == b"close":
            self.close()
        if response.headers.get(b"content-type") == b"application/x-ndjson":
            *items, last = map(orjson.loads, response.body.splitlines())
            return _problem(last["error"]) if "error" in last else Answer(OK, "yes", items[-1])
        if response.headers.get(b"content-type", b"").startswith(b"text/event-stream"):
            events = [line for line in response.body.splitlines() if line.startswith(b"data: {")]
            if not events:
                raise ConnectionResetError("the events ended before the answer")
            response.body = events[-1].removeprefix(b"data: ")
        document = orjson.loads(response.body or b"{}")
        return Answer(OK, "yes", document) if parser.get_status_code() < 300 else _problem(document)


class _Response:
    def __init__(self):
        self.headers, self.body, self.complete = {}, b"", False

    def on_header(self, name, value):
        self.headers[name.lower()] = value

    def on_body(self, part):
        self.body += part

    def on_message_complete(self):
        self.complete = True


def _problem(document):
    return Answer(document["code"], document["executed"], document)


def _failure(kind, error):
    return _problem(kind(repr(error)).problem())
