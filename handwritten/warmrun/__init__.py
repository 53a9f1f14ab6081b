"""Warm Python and Bash functions over HTTPS."""

import sys
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from warmrun import testing
    from warmrun.sdk.async_client import AsyncClient
    from warmrun.sdk.client import Client
    from warmrun.sdk.sandbox import AsyncSandbox, Sandbox
    from warmrun.worker.context import Context
    from warmrun.worker.decorators import Image, after_fork, batched, tool
    from warmrun.worker.host import InvokeError

__all__ = [
    "AsyncClient",
    "AsyncSandbox",
    "Client",
    "Context",
    "Image",
    "InvokeError",
    "Sandbox",
    "after_fork",
    "batched",
    "testing",
    "tool",
]

_MODULES = {
    "AsyncClient": "sdk.async_client",
    "AsyncSandbox": "sdk.sandbox",
    "Client": "sdk.client",
    "Sandbox": "sdk.sandbox",
}
_WORKER_MODULES = {
    "Context": "context",
    "Image": "decorators",
    "InvokeError": "host",
    "after_fork": "decorators",
    "batched": "decorators",
    "tool": "decorators",
}
# A worker has loaded `warmrun.worker` under this name, perhaps from another release.
_RUNNING_WORKER = "_warmrun_worker"


def __getattr__(name: str) -> object:
    """Loads each part on first use, so that workers and `krt invoke` do not pay for the rest."""
    if name == "testing":
        return import_module("warmrun.testing")
    if name in _WORKER_MODULES:
        package = _RUNNING_WORKER if _RUNNING_WORKER in sys.modules else "warmrun.worker"
        return getattr(import_module(f"{package}.{_WORKER_MODULES[name]}"), name)
    if name not in _MODULES:
        raise AttributeError(f"module 'warmrun' has no attribute {name!r}")
    return getattr(import_module(f"warmrun.{_MODULES[name]}"), name)
