# Generated from codegen/runtime/warmrun_api/exchange/session.py. Do not edit; run `make generate`.
"""Sends requests and blocks."""

import socket
import ssl
import time
from collections import deque
from collections.abc import Generator
from contextlib import suppress
from http import HTTPStatus

from warmrun_api import limits
from warmrun_api.errors import WarmrunError
from warmrun_api.exchange import http1, replies, tcp
from warmrun_api.exchange.replies import Document
from warmrun_api.exchange.request import Request
from warmrun_api.exchange.server import Server

_READ_BYTES = 65536


class Session:
    """Keeps connections to one server open. Threads may share it."""

    def __init__(self, server: Server) -> None:
        self.server = server
        self._address = server.address()
        self._host = http1.host_of(self._address)
        self._tls = server.tls()
        self._idle: deque[tuple[_Connection, float]] = deque()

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
        connection = self._send(request)
        reader = replies.Reader(request, connection.reply.header)
        try:
            while chunk := connection.read():
                yield from reader.feed(chunk)
        except BaseException as error:
            connection.close()
            if isinstance(error, OSError):
                raise replies.lost(request, error) from error
            raise
        if connection.reply.keep_alive:
            self._idle.append((connection, time.monotonic()))
        else:
            connection.close()
        yield from reader.finish()

    def close(self) -> None:
        while self._idle:
            self._idle.pop()[0].close()

    def _send(self, request: Request) -> "_Connection":
        resends = replies.Resends(self.server)
        while True:
            try:
                return self._send_once(request)
            except WarmrunError as error:
                time.sleep(resends.pause_after(error))

    def _send_once(self, request: Request) -> "_Connection":
        headers = {"Host": self._host} | request.headers | self.server.credentials()
        target = self._address.path + request.target
        connection = self._reuse() or self._connect()
        try:
            status = connection.request(request.method, target, headers, request.body)
            if status >= HTTPStatus.MULTIPLE_CHOICES:
                body = b"".join(iter(connection.read, b""))
                raise replies.failure(status, body, connection.reply.header(b"retry-after"))
        except BaseException as error:
            connection.close()
            if isinstance(error, OSError):
                raise replies.lost(request, error) from error
            raise
        return connection

    def _reuse(self) -> "_Connection | None":
        expired = time.monotonic() - limits.CLIENT_IDLE_SECONDS
        while True:
            try:
                connection, since = self._idle.pop()
            except IndexError:  # Another thread may take the last one at any time.
                return None
            if since > expired and connection.is_reusable():
                return connection
            connection.close()

    def _connect(self) -> "_Connection":
        host, port = self._address.hostname or "", self._address.port or 443
        try:
            with tcp.connect(host, port) as plain:
                plain.settimeout(limits.CLIENT_CONNECT_SECONDS)
                plain.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                tcp.give_up_after(plain, limits.CLIENT_SILENCE_SECONDS)
                secure = self._tls.wrap_socket(
                    plain, server_hostname=self.server.server_name or host
                )
        except OSError as error:
            raise replies.unreachable(self.server, error) from error
        secure.settimeout(self.server.read_seconds)
        return _Connection(secure)


class _Connection:
    """Carries one request at a time. Whatever breaks it is raised as an `OSError`."""

    def __init__(self, secure: ssl.SSLSocket) -> None:
        self.reply = http1.Reply()
        self.close = secure.close
        self._socket = secure
        self._has_arrivals = http1.arrivals_on(secure.fileno())

    def request(self, method: str, target: str, headers: dict[str, str], body: bytes | None) -> int:
        """Returns the reply's status, once its headers are here."""
        self.reply.expect()
        # A server that refuses a request early stops reading it, and has said why.
        with suppress(ConnectionError, ssl.SSLEOFError):
            self._socket.sendall(http1.message(method, target, headers, body))
        while not self.reply.status:
            self._receive()
        return self.reply.status

    def read(self) -> bytes:
        """The next part of the body, which is empty at its end."""
        while not (self.reply.body or self.reply.complete):
            self._receive()
        return self.reply.take()

    def is_reusable(self) -> bool:
        """Finds a connection that the server has closed, before a request is lost on it."""
        return not self._has_arrivals()

    def _receive(self) -> None:
        if data := self._socket.recv(_READ_BYTES):
            self.reply.feed(data)
            return
        self.reply.feed_end()
        if not self.reply.complete:
            raise ConnectionError("closed before the reply was complete")
