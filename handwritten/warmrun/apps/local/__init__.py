"""`krt dev`: the gateway, the reconcilers and the Runtime Servers in one process, over SQLite."""

from warmrun.apps.local.server import serving
from warmrun.apps.local.state import CannotServe

__all__ = ["CannotServe", "serving"]
