"""Sets a server's allocator and collector for many short calls."""

import gc

from warmrun.worker.frames import expect_large_frames

# Python's 700 is less than 32 calls in flight hold, so it would walk them again and again.
_YOUNG_OBJECTS = 5000


def tune_for_calls() -> None:
    """Call it after the imports, which no later collection then walks."""
    expect_large_frames()
    gc.freeze()
    gc.set_threshold(_YOUNG_OBJECTS)
