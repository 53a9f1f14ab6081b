"""The calls that wait for a worker."""

import bisect
import math
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from warmrun.formats.durations import describe
from warmrun.pool.invocation import Invocation
from warmrun_api import limits
from warmrun_api.errors import Busy, QueueFull, QueueTimeout, WarmrunError

_LOOK_AGAIN_SECONDS = 0.1


@dataclass(slots=True)
class Tally:
    """The bytes that wait in all queues of a server."""

    size: int = 0


class CallQueue:
    """Higher priority first, and first come first served within a priority."""

    def __init__(self, total: Tally) -> None:
        self.size = 0
        self._total = total
        self._calls: deque[Invocation] = deque()

    def __len__(self) -> int:
        return len(self._calls)

    def push(self, call: Invocation) -> None:
        if not self._calls or self._calls[-1].envelope.priority >= call.envelope.priority:
            self._calls.append(call)
        else:
            bisect.insort_right(self._calls, call, key=lambda each: -each.envelope.priority)
        self._count(call.size)

    def pop(self) -> Invocation:
        call = self._calls.popleft()
        self._count(-call.size)
        return call

    def put_back(self, call: Invocation) -> None:
        self._calls.appendleft(call)
        self._count(call.size)

    def remove(self, call: Invocation) -> None:
        if self._calls[-1] is call:
            self._calls.pop()
        else:
            self._calls.remove(call)
        self._count(-call.size)

    def refuse_if_over(self, newest: Invocation, most: int, promised: Callable[[], int]) -> None:
        """`promised` counts the calls that are as good as served, and so may wait beyond `most`."""
        refusal: WarmrunError
        if len(self._calls) > most and len(self._calls) > most + promised():
            full = QueueFull(f"the queue is at its limit of {most} calls (maxQueueSize)")
            refusal = full if most else Busy("every worker is busy, and the Run has no queue")
        elif self.size > limits.RUN_QUEUE_BYTES:
            refusal = QueueFull(f"the queue is at its limit of {limits.RUN_QUEUE_BYTES} bytes")
        # Each Run may always queue one call, however much the others hold.
        elif self._total.size > limits.SERVER_QUEUE_BYTES and len(self._calls) > 1:
            limit = f"{limits.SERVER_QUEUE_BYTES} bytes"
            refusal = QueueFull(f"the server's queues are at their limit of {limit}")
        else:
            return
        self.remove(newest)
        newest.fail(refusal)

    def refuse_all(self, error: type[WarmrunError], detail: str) -> None:
        while self._calls:
            self.pop().fail(error(detail))

    def expire(self, now: float, spared: int) -> float:
        """Ends the calls that have waited too long, and returns when to look again.

        The first `spared` wait for a starting worker, and are bound by its ready timeout instead.
        """
        look_again = math.inf
        for place, call in enumerate(list(self._calls)):
            if now < call.deadline:
                look_again = min(look_again, call.deadline)
            elif place < spared:
                look_again = min(look_again, now + _LOOK_AGAIN_SECONDS)
            else:
                self.remove(call)
                limit = describe(round(call.deadline - call.arrived, 6))
                call.fail(QueueTimeout(f"no worker came free within the queue timeout of {limit}"))
        return look_again

    def _count(self, size: int) -> None:
        self.size += size
        self._total.size += size
