"""Keeps Python's cycle collector out of the way of calls."""

import gc

# More than the calls in flight hold, so that their objects die before a collection sees them.
_YOUNG_OBJECTS = 20_000


def settle_heap() -> None:
    """Call it once a server's modules are loaded. No later collection walks them again."""
    gc.freeze()
    gc.set_threshold(_YOUNG_OBJECTS)
