"""The Pods of one image, and the rules for choosing among them. There is no I/O here."""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from warmrun.evaluator.interface import Evaluator
from warmrun_api.errors import WarmrunError


class FleetKey(NamedTuple):
    image: str
    revision: str  # of the Pod template


@dataclass(eq=False)
class FunctionPod:
    name: str
    key: FleetKey
    load: int = 0
    # When it started, or when its last call ended.
    last_used: float = field(default_factory=time.monotonic)
    # The number of the last call that it was chosen for.
    turn: int = 0
    # Set while it takes calls.
    evaluator: Evaluator | None = None
    # Set once it will take no more calls.
    failure: WarmrunError | None = None
    # Set as soon as `evaluator` or `failure` is.
    settled: asyncio.Event = field(default_factory=asyncio.Event)


class Policy(NamedTuple):
    time_to_live: float
    max_pods: int
    # Another Pod is started once every Pod has this many calls. It is no limit on calls.
    preferred_load: int

    def wants_pod(self, fleet: Sequence[FunctionPod]) -> bool:
        """Never while one is starting, so a burst of calls causes one start."""
        return len(fleet) < self.max_pods and all(
            pod.evaluator and pod.load >= self.preferred_load for pod in fleet
        )

    def has_expired(self, pod: FunctionPod, now: float) -> bool:
        return bool(pod.evaluator) and not pod.load and now - pod.last_used > self.time_to_live


def choose(fleet: Sequence[FunctionPod]) -> FunctionPod | None:
    """The ready Pod with the least load. Ties take turns."""
    ready = [pod for pod in fleet if pod.evaluator]
    if chosen := min(ready, key=lambda pod: (pod.load, pod.turn), default=None):
        chosen.turn = max(pod.turn for pod in ready) + 1
    return chosen
