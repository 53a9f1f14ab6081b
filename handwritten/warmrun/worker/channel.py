"""A worker's end of its private socket to the server."""

import json
import select
import socket
import threading
from typing import Any

from .frames import Decoder, Frame, prefix

_SMALL_BYTES = 65536


class Channel:
    """Any thread may send. One at a time may receive."""

    def __init__(self, descriptor: int) -> None:
        self._socket = socket.socket(fileno=descriptor)
        self._socket.set_inheritable(False)
        self._decoder = Decoder()
        self._arrivals = select.poll()
        self._arrivals.register(descriptor, select.POLLIN)
        self._sending = threading.RLock()

    def fileno(self) -> int:
        return self._socket.fileno()

    def close(self) -> None:
        self._socket.close()

    def send(self, kind: int, number: int = 0, head: Any = None, body: bytes = b"") -> None:
        start = prefix(kind, number, json.dumps(head).encode() if head else b"", body)
        with self._sending:
            if len(body) < _SMALL_BYTES:
                self._socket.sendall(start + body)
            else:
                self._socket.sendall(start)
                self._socket.sendall(body)

    def receive(self) -> list[Frame]:
        """Waits for bytes, and returns the frames that they complete. EOFError means: stop."""
        data = self._socket.recv(_SMALL_BYTES)
        if not data:
            raise EOFError
        return self._decoder.feed(data)

    def readable(self) -> bool:
        return bool(self._arrivals.poll(0))

    def wait_until_readable(self) -> None:
        """Cheaper than waiting in `receive`, which Linux also wakes each time the server reads."""
        self._arrivals.poll()
