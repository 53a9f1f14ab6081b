"""TLS for a server whose certificate changes while it runs."""

import ssl
from collections.abc import Callable


def following(current: Callable[[], ssl.SSLContext]) -> ssl.SSLContext:
    """A server's context that hands each new connection over to the `current` one."""

    def use_current(connection: ssl.SSLObject | ssl.SSLSocket, *_: object) -> None:
        connection.context = current()

    first = current()
    first.sni_callback = use_current  # It runs in every handshake, with or without SNI.
    return first
