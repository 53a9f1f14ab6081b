# Generated from codegen/runtime/warmrun_api/core/revisions.py. Do not edit; run `make generate`.
"""How a field of a Function's spec reaches its Runs."""

from typing import Any, NamedTuple


class RunField(NamedTuple):
    name: str
    # Its dotted path in a Run's spec.
    path: str
    # What the Run gets if the Function leaves it unset.
    unset: Any = None
    # An edit changes the running Runs, in place of replacing them.
    live: bool = False
