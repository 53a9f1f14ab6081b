"""Makes one of this process's own connections lose its packets, as a failed network would."""

import ctypes
import socket
import struct
import sys
from contextlib import closing, contextmanager

import psutil
import pytest

_ATTACH_FILTER, _DETACH_FILTER = 26, 27
# A BPF program of one instruction: keep no byte of the packet.
_DROP_ALL = ctypes.create_string_buffer(struct.pack("HBBI", 0x06, 0, 0, 0))


@contextmanager
def losing_packets(port):
    """The connection that was accepted at `port` receives nothing, and so acknowledges nothing."""
    if sys.platform != "linux":
        pytest.skip("this needs Linux's socket filters")
    [accepted] = (
        each
        for each in psutil.Process().net_connections("tcp4")
        if each.laddr.port == port and each.status == psutil.CONN_ESTABLISHED
    )
    with closing(socket.fromfd(accepted.fd, socket.AF_INET, socket.SOCK_STREAM)) as connection:
        program = struct.pack("HP", 1, ctypes.addressof(_DROP_ALL))
        connection.setsockopt(socket.SOL_SOCKET, _ATTACH_FILTER, program)
        try:
            yield
        finally:
            connection.setsockopt(socket.SOL_SOCKET, _DETACH_FILTER, 0)
