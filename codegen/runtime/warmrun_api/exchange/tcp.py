"""Notices a host that has vanished without closing its connections, as when a node fails.

Only the other side's kernel has to answer, so a program that is busy is never taken for lost.
"""

import socket
from contextlib import suppress

from warmrun_api.limits import CLIENT_CONNECT_SECONDS

# A Service picks a Pod for each connection. While one Pod is on a node that has failed, a new try
# may get through where waiting cannot. Together, the tries take the limit.
CONNECT_TRIES = tuple(CLIENT_CONNECT_SECONDS * share for share in (0.1, 0.1, 0.1, 0.1, 0.2, 0.4))
_PROBES = 3
# With Linux's shortest pauses, the second comes 0.6 s after the data was first sent.
_RETRANSMISSIONS = 2


def connect(host: str, port: int) -> socket.socket:
    *early, last = CONNECT_TRIES
    for seconds in early:
        with suppress(TimeoutError):
            return socket.create_connection((host, port), seconds)
    return socket.create_connection((host, port), last)


def give_up_after(connection: socket.socket, seconds: int) -> None:
    """Breaks the connection once the host has been silent that long. The default is hours."""
    pause = max(seconds // (_PROBES + 1), 1)
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    _set(connection, TCP_KEEPIDLE=pause, TCP_KEEPINTVL=pause, TCP_KEEPCNT=_PROBES)
    # Probes are sent only while no data waits to be acknowledged.
    _set(connection, TCP_USER_TIMEOUT=seconds * 1000)


def allow_slow_reader(connection: socket.socket) -> None:
    """Linux would also give up on a host that answers, but takes no more data."""
    _set(connection, TCP_USER_TIMEOUT=0)


def is_stalled(connection: socket.socket) -> bool:
    """Whether the kernel keeps sending the same data again. Only Linux tells."""
    with suppress(AttributeError, OSError):
        _, _, retransmissions = connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, 3)
        return retransmissions >= _RETRANSMISSIONS
    return False


def _set(connection: socket.socket, **options: int) -> None:
    """Leaves out those that this system lacks."""
    for name, value in options.items():
        with suppress(AttributeError, OSError):
            connection.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)
