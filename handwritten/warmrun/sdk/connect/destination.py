"""A server that has been found, and the namespace to use there."""

from collections.abc import Callable
from dataclasses import dataclass

from warmrun_api.exchange.server import Server

DEFAULT_NAMESPACE = "default"


@dataclass(frozen=True, slots=True)
class Destination:
    server: Server
    namespace: str
    # What people know the server by: its URL, or a kubeconfig context.
    label: str
    local: bool = False
    # Releases the tunnel, if there is one.
    close: Callable[[], None] = lambda: None

    def within(self, namespace: str) -> str:
        """The place in words, for a command to say where it made a change."""
        if self.local and namespace == DEFAULT_NAMESPACE:
            return f"the local server ({self.label})"
        return f"{self.label}, namespace {namespace}"

    def __str__(self) -> str:
        return self.within(self.namespace)
