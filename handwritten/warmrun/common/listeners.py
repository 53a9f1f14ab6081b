"""Listening sockets."""

import socket


def listen(port: int, host: str | None = None) -> socket.socket:
    """With no host: on every address, of both families where there are two."""
    if host is None and socket.has_dualstack_ipv6():
        return socket.create_server(("", port), family=socket.AF_INET6, dualstack_ipv6=True)
    return socket.create_server((host or "", port))
