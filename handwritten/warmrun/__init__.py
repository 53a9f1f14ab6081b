"""Warm Python and Bash functions over HTTPS."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from warmrun.sdk.async_client import AsyncClient
    from warmrun.sdk.client import Client
    from warmrun.sdk.sandbox import Sandbox

__all__ = ["AsyncClient", "Client", "Sandbox"]

_MODULES = {"AsyncClient": "sdk.async_client", "Client": "sdk.client", "Sandbox": "sdk.sandbox"}


def __getattr__(name: str) -> object:
    """Loads the SDK on first use, so that servers and `krt invoke` do not pay for it."""
    if name not in _MODULES:
        raise AttributeError(f"module 'warmrun' has no attribute {name!r}")
    return getattr(import_module(f"warmrun.{_MODULES[name]}"), name)
