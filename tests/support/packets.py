"""Makes one of this process's own connections lose its packets, as a failed network would."""

import ctypes
import socket
import struct
import sys
from contextlib import contextmanager

import psutil
import pytest

_ATTACH_FILTER, _DETACH_FILTER = 26, 27
# A BPF program of one instruction: keep no byte of the packet.
_DROP_ALL = ctypes.create_string_buffer(struct.pack("HBBI", 0x06, 0, 0, 0))


@contextmanager
def losing_packets(connection):
    """The socket receives nothing, and so acknowledges nothing. It may be one that listens."""
    if sys.platform != "linux":
        pytest.skip("this needs Linux's socket filters")
    program = struct.pack("HP", 1, ctypes.addressof(_DROP_ALL))
    connection.setsockopt(socket.SOL_SOCKET, _ATTACH_FILTER, program)
    try:
        yield
    finally:
        connection.setsockopt(socket.SOL_SOCKET, _DETACH_FILTER, 0)


def accepted_at(port):
    """A second socket for the one connection that this process has accepted there."""
    [accepted] = (
        each
        for each in psutil.Process().net_connections("tcp4")
        if each.laddr.port == port and each.status == psutil.CONN_ESTABLISHED
    )
    return socket.fromfd(accepted.fd, socket.AF_INET, socket.SOCK_STREAM)
