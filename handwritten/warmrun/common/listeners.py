"""Listening sockets, and descriptors for their connections."""

import resource
import socket
from contextlib import suppress

# macOS refuses its own hard limit, which is infinite.
_OPEN_FILES = (65536, 10240)


def listen(port: int, host: str | None = None) -> socket.socket:
    """With no host: on every address, of both families where there are two."""
    if host is None and socket.has_dualstack_ipv6():
        return socket.create_server(("", port), family=socket.AF_INET6, dualstack_ipv6=True)
    return socket.create_server((host or "", port))


def allow_many_files() -> None:
    """Each connection and each worker takes descriptors, and the usual soft limit is low."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (hard, *_OPEN_FILES):
        with suppress(ValueError, OSError):
            if wanted > soft:
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                return
