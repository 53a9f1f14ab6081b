# Generated from codegen/runtime/warmrun_api/exchange/async_session.py. Do not edit; run `make generate`.
"""Sends requests from an asyncio program, at a cost that does not grow with their number."""

import asyncio
import socket
import sys
import time
from collections import deque
from collections.abc import AsyncGenerator
from contextlib import ExitStack
from http import HTTPStatus

from warmrun_api import limits
from warmrun_api.errors import WarmrunError
from warmrun_api.exchange import http1, replies, tcp
from warmrun_api.exchange.connection import Connection
from warmrun_api.exchange.replies import Document
from warmrun_api.exchange.request import Request
from warmrun_api.exchange.server import Server
from warmrun_api.exchange.upload import Upload


class AsyncSession:
    """Keeps connections to one server open. The tasks of one event loop may share it."""

    def __init__(self, server: Server) -> None:
        self.server = server
        self._address = server.address()
        self._host = http1.host_of(self._address)
        self._tls = server.tls()
        self._turns = asyncio.Semaphore(server.max_in_flight or sys.maxsize)
        self._open: set[Connection] = set()
        self._idle: deque[tuple[Connection, float]] = deque()
        self._closed = False

    async def fetch(self, request: Request) -> Document:
        """The reply's body, which is empty if there is none."""
        documents = [document async for document in self.stream(request)]
        return documents[0] if documents else {}

    async def stream(self, request: Request) -> AsyncGenerator[Document, None]:
        """Each line of a streamed reply, or the body of a plain one. Closing it hangs up."""
        # A request stops counting against `max_in_flight` when its reply begins, so open streams
        # block no other request.
        upload = Upload(request, request.streamed) if request.streamed else None
        async with self._turns:
            connection = await self._send(request, upload)
        reader = replies.Reader(request, connection.reply.header)
        try:
            while chunk := await connection.read():
                for document in reader.feed(chunk):
                    yield document
        except BaseException as error:
            _abandon(connection, upload, error)
            if isinstance(error, OSError):
                raise replies.lost(request, error) from error
            raise
        if upload:  # The handler may have left some of it unread.
            upload.stop()
            connection.close()
        else:
            self._idle.append((connection, time.monotonic()))
        for document in reader.finish():
            yield document

    async def close(self) -> None:
        self._closed = True
        self._idle.clear()
        for connection in list(self._open):
            connection.close()
        # The sockets are closed on the loop's next round.
        await asyncio.sleep(0)

    async def _send(self, request: Request, upload: Upload | None) -> Connection:
        resends = replies.Resends(self.server)
        while True:
            try:
                return await self._send_once(request, upload)
            except WarmrunError as error:
                await asyncio.sleep(resends.pause_after(error))

    async def _send_once(self, request: Request, upload: Upload | None) -> Connection:
        headers = {"Host": self._host} | request.headers | self.server.credentials()
        connection = self._reuse() or await self._connect()
        try:
            self._refuse_if_closed()
            target = self._address.path + request.target
            if upload:
                status = await upload.begin(connection, target, headers)
            else:
                status = await connection.request(request.method, target, headers, request.body)
            if status >= HTTPStatus.MULTIPLE_CHOICES:
                retry_after = connection.reply.header(b"retry-after")
                raise replies.failure(status, await connection.read_all(), retry_after)
        except BaseException as error:
            _abandon(connection, upload, error)
            if isinstance(error, OSError):
                raise replies.lost(request, error) from error
            raise
        return connection

    def _reuse(self) -> Connection | None:
        expired = time.monotonic() - limits.CLIENT_IDLE_SECONDS
        while self._idle and self._idle[0][1] < expired:
            self._idle.popleft()[0].close()
        while self._idle:
            connection, _ = self._idle.pop()
            if connection.is_reusable():
                return connection
            connection.close()
        return None

    async def _connect(self) -> Connection:
        self._refuse_if_closed()
        host = self._address.hostname or ""
        try:
            async with asyncio.timeout(limits.CLIENT_CONNECT_SECONDS):
                _, connection = await asyncio.get_running_loop().create_connection(
                    lambda: Connection(self._open, self.server.read_seconds),
                    sock=await _dial(host, self._address.port or 443),
                    ssl=self._tls,
                    server_hostname=self.server.server_name or host,
                )
        except OSError as error:
            raise replies.unreachable(self.server, error) from error
        return connection

    def _refuse_if_closed(self) -> None:
        if self._closed:
            raise RuntimeError("the client is closed")


async def _dial(host: str, port: int) -> socket.socket:
    """Like `tcp.connect`.

    The DNS lookup and the TLS handshake may be slow, so no try's timeout covers them.
    """
    loop = asyncio.get_running_loop()
    addresses = deque(await loop.getaddrinfo(host, port, type=socket.SOCK_STREAM))
    failure: OSError = TimeoutError()
    for seconds in tcp.CONNECT_TRIES:
        for _ in range(len(addresses)):
            family, kind, protocol, _name, address = each = addresses.popleft()
            try:
                with ExitStack() as unless_connected:
                    plain = unless_connected.enter_context(socket.socket(family, kind, protocol))
                    plain.setblocking(False)
                    async with asyncio.timeout(seconds):
                        await loop.sock_connect(plain, address)
                    unless_connected.pop_all()
                    return plain
            except OSError as error:
                failure = error
                if isinstance(error, TimeoutError):
                    addresses.append(each)
    raise failure


def _abandon(connection: Connection, upload: Upload | None, error: BaseException) -> None:
    connection.close()
    if upload:
        upload.stop()
        if isinstance(error, Exception):
            upload.check(error)
