"""Sends requests and blocks. It uses http.client, which is quick to import and to call."""

import socket
import ssl
import time
from collections import deque
from collections.abc import Generator
from contextlib import suppress
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPResponse, IncompleteRead

from warmrun_api import limits
from warmrun_api.errors import WarmrunError
from warmrun_api.exchange import replies
from warmrun_api.exchange.replies import Document
from warmrun_api.exchange.request import Request
from warmrun_api.exchange.server import Server


class Session:
    """Keeps connections to one server open. Threads may share it."""

    def __init__(self, server: Server) -> None:
        self.server = server
        self._address = server.address()
        self._tls = server.tls()
        self._idle: deque[tuple[HTTPConnection, float]] = deque()

    def fetch(self, request: Request) -> Document:
        """The reply's body, which is empty if there is none."""
        documents = list(self.stream(request))
        return documents[0] if documents else {}

    def stream(self, request: Request) -> Generator[Document, None, None]:
        """Each line of a streamed reply, or the body of a plain one. Closing it hangs up."""
        if request.streamed:
            # Imported late, since asyncio takes longer to load than a call takes.
            from warmrun_api.exchange.duplex import stream_both_ways

            yield from stream_both_ways(self.server, request)
            return
        connection, response = self._send(request)
        reader = replies.Reader(request, response.headers.get_content_type())
        read = response.read1 if reader.streams else response.read
        try:
            while chunk := read():
                yield from reader.feed(chunk)
            if response.length:
                raise IncompleteRead(b"", response.length)
            response.close()
        except BaseException as error:
            connection.close()
            if isinstance(error, OSError | HTTPException):
                raise replies.lost(request, error) from error
            raise
        self._idle.append((connection, time.monotonic()))
        yield from reader.finish()

    def close(self) -> None:
        while self._idle:
            self._idle.pop()[0].close()

    def _send(self, request: Request) -> tuple[HTTPConnection, HTTPResponse]:
        resends = replies.Resends(self.server)
        while True:
            try:
                return self._send_once(request)
            except WarmrunError as error:
                time.sleep(resends.pause_after(error))

    def _send_once(self, request: Request) -> tuple[HTTPConnection, HTTPResponse]:
        headers = request.headers | self.server.credentials()
        connection = self._reuse() or self._connect()
        try:
            # A server that refuses a request early stops reading it, and has said why.
            with suppress(ConnectionError, ssl.SSLEOFError):
                target = self._address.path + request.target
                connection.request(request.method, target, request.body, headers)
            response = connection.getresponse()
            if response.status >= HTTPStatus.MULTIPLE_CHOICES:
                retry_after = response.getheader("Retry-After")
                raise replies.failure(response.status, response.read(), retry_after)
        except BaseException as error:
            connection.close()
            if isinstance(error, OSError | HTTPException):
                raise replies.lost(request, error) from error
            raise
        return connection, response

    def _reuse(self) -> HTTPConnection | None:
        with suppress(IndexError):
            while True:
                connection, since = self._idle.pop()
                if time.monotonic() - since < limits.CLIENT_IDLE_SECONDS and _is_open(connection):
                    return connection
                connection.close()
        return None

    def _connect(self) -> HTTPConnection:
        host, port = self._address.hostname or "", self._address.port or 443
        try:
            with socket.create_connection((host, port), limits.CLIENT_CONNECT_SECONDS) as plain:
                plain.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                plain.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
                secure = self._tls.wrap_socket(
                    plain, server_hostname=self.server.server_name or host
                )
        except OSError as error:
            raise replies.unreachable(self.server, error) from error
        secure.settimeout(self.server.read_seconds)
        connection = HTTPConnection(host, port)
        connection.sock = secure
        # Left to itself, it would reconnect without TLS.
        connection.auto_open = 0
        return connection


def _is_open(connection: HTTPConnection) -> bool:
    """Finds a connection that the server has closed, before a request is lost on it."""
    if connection.sock is None:
        return False
    timeout = connection.sock.gettimeout()
    connection.sock.setblocking(False)
    try:
        connection.sock.recv(1)
    except OSError as error:
        return isinstance(error, ssl.SSLWantReadError)
    finally:
        connection.sock.settimeout(timeout)
    return False
