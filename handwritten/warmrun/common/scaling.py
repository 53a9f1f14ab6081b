"""What a Function's `spec.scaling` means, for the controller and for those who route its calls."""

from typing import NamedTuple, Self

from warmrun.formats.durations import seconds
from warmrun_api import limits
from warmrun_api.models import FunctionScaling


class Bounds(NamedTuple):
    least: int
    most: int
    delay: float

    @classmethod
    def of(cls, scaling: FunctionScaling) -> Self:
        most = scaling.max_replicas or max(limits.DEFAULT_MAX_REPLICAS, scaling.min_replicas)
        stated = scaling.scale_down_delay
        return cls(
            scaling.min_replicas, most, seconds(stated) if stated else limits.SCALE_DOWN_SECONDS
        )

    def clamp(self, replicas: int) -> int:
        return max(self.least, min(replicas, self.most))


def spawned_places(concurrency: int) -> int:
    """The share of a Run that spawned calls may take. The rest is left for live callers."""
    return max(1, concurrency * 3 // 4)
