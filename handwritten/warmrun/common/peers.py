"""Who our own servers are to each other. A name is the DNS name in the holder's certificate."""

from collections.abc import Callable
from typing import NamedTuple

CONTROLLER_PEER = "controller.warmrun.internal"
GATEWAY_PEER = "gateway.warmrun.internal"
DISPATCHER_PEER = "dispatcher.warmrun.internal"


def runtime_peer(namespace: str, runtime: str) -> str:
    """The name that the runtimed of every Pod of a Runtime holds."""
    return f"{runtime}.{namespace}.runtime.warmrun.internal"


class PeerCredentials(NamedTuple):
    """What one side of an mTLS connection trusts and shows, as PEM."""

    authority: bytes
    certificate: bytes
    key: bytes

    def __repr__(self) -> str:
        return "<PeerCredentials>"


# Gives the current credentials: the same object, until they rotate. It may be called on any thread.
CredentialSource = Callable[[], PeerCredentials]
