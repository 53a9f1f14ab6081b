"""Sets a server's allocator and collector for many short calls."""

import gc

from warmrun.worker.frames import expect_large_frames

# 32 calls in flight hold more objects than Python's default of 700, which would make it collect
# constantly.
_YOUNG_OBJECTS = 5000


def tune_for_calls() -> None:
    """Call it after the imports. It freezes their objects, so that later collections skip them."""
    expect_large_frames()
    gc.freeze()
    gc.set_threshold(_YOUNG_OBJECTS)
