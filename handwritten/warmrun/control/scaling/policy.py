"""How many replicas a Function should have. No I/O, and no clock.

A load is measured in replicas: 2.5 keeps two busy, and a third half of the time.
"""

import math
from typing import NamedTuple, Self

from warmrun.common.scaling import Bounds

# Senders average over different moments, so their sum can be a little too high.
_TOLERANCE = 0.1
# A replica goes only if the others would be at most this busy. A load that hovers around a whole
# number would otherwise add and remove one for ever.
_BUSIEST_AFTER_SCALING_DOWN = 0.8


class Peak(NamedTuple):
    time: float
    replicas: int


class Decision(NamedTuple):
    replicas: int
    # The last time at which each size was of use, within the delay. The largest is first.
    peaks: tuple[Peak, ...]

    @classmethod
    def resumed(cls, replicas: int, now: float) -> Self:
        """For a Function whose past is unknown. It keeps its size for a whole delay."""
        return cls(replicas, (Peak(now, replicas),))


def decide(last: Decision, load: float, now: float, bounds: Bounds) -> Decision:
    """Up at once to what the load needs, and down to the most that was of use within the delay."""
    needed = max(1, math.ceil(load - _TOLERANCE)) if load > 0 else 0
    comfortable = math.ceil(load / _BUSIEST_AFTER_SCALING_DOWN) if needed > 1 else needed
    of_use = min(max(needed, last.replicas), comfortable, bounds.most)
    larger = (p for p in last.peaks if p.replicas > of_use and now - p.time < bounds.delay)
    peaks = (*larger, Peak(now, of_use))
    return Decision(bounds.clamp(peaks[0].replicas), peaks)
