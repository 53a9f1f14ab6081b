"""The calls that wait for a worker."""

import bisect
import math
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from warmrun.formats.durations import describe
from warmrun.pool.invocation import Invocation
from warmrun_api import limits
from warmrun_api.errors import Busy, QueueFull, QueueTimeout, WarmrunError

_LOOK_AGAIN_SECONDS = 0.1
_ALL_WAITING = (
    "every worker of the Function is itself waiting for a function, and no more can start. Look "
    "for a cycle of calls, or raise maxWorkers or POOL_MAX_TOTAL_PODS"
)
_NO_WORKER = (
    "the Function has no worker, and its server has no room for one (POOL_MAX_TOTAL_PODS). A "
    "function that holds a worker does not wait for that"
)


@dataclass(slots=True)
class Tally:
    """The bytes that wait in all queues of a server."""

    size: int = 0


class CallQueue:
    """Higher priority first, then deeper calls, whose callers hold workers, and then by arrival."""

    def __init__(self, total: Tally) -> None:
        self.size = 0
        self._total = total
        # Only to be read.
        self.calls: deque[Invocation] = deque()

    def __len__(self) -> int:
        return len(self.calls)

    def __iter__(self) -> Iterator[Invocation]:
        return iter(self.calls)

    def push(self, call: Invocation) -> None:
        if not self.calls or _rank(self.calls[-1]) <= _rank(call):
            self.calls.append(call)
        else:
            bisect.insort_right(self.calls, call, key=_rank)
        self._count(call.size)

    def pop(self) -> Invocation:
        call = self.calls.popleft()
        self._count(-call.size)
        return call

    def put_back(self, call: Invocation) -> None:
        self.calls.appendleft(call)
        self._count(call.size)

    def remove(self, call: Invocation) -> None:
        if self.calls[-1] is call:
            self.calls.pop()
        else:
            self.calls.remove(call)
        self._count(-call.size)

    def refuse_if_over(self, newest: Invocation, most: int, promised: Callable[[], int]) -> None:
        """`promised` counts the places that starting workers will add.

        That many calls may wait beyond `most`.
        """
        refusal: WarmrunError
        if len(self.calls) > most and len(self.calls) > most + promised():
            full = QueueFull(f"the queue is at its limit of {most} calls (maxQueueSize)")
            refusal = full if most else Busy("every worker is busy, and the Run has no queue")
        elif self.size > limits.RUN_QUEUE_BYTES:
            refusal = QueueFull(f"the queue is at its limit of {limits.RUN_QUEUE_BYTES} bytes")
        # Each Run may always queue one call, however much the others hold.
        elif self._total.size > limits.SERVER_QUEUE_BYTES and len(self.calls) > 1:
            limit = f"{limits.SERVER_QUEUE_BYTES} bytes"
            refusal = QueueFull(f"the server's queues are at their limit of {limit}")
        else:
            return
        self.remove(newest)
        newest.fail(refusal)

    def refuse_all(self, error: type[WarmrunError], detail: str) -> None:
        while self.calls:
            self.pop().fail(error(detail))

    def expire(self, now: float, spared: int) -> float:
        """Ends the calls that have waited too long, and returns when to look again.

        The first `spared` wait for a starting worker, and are bound by its ready timeout instead.
        """
        look_again = math.inf
        for place, call in enumerate(list(self.calls)):
            if now < call.deadline:
                look_again = min(look_again, call.deadline)
            elif place < spared:
                look_again = min(look_again, now + _LOOK_AGAIN_SECONDS)
            else:
                self.remove(call)
                limit = describe(round(call.deadline - call.arrived, 6))
                call.fail(QueueTimeout(f"no worker came free within the queue timeout of {limit}"))
        return look_again

    def refuse_stalled(self, now: float, stalled_since: Callable[[], float]) -> float:
        """Ends functions' calls that may be in a deadlock, and returns when to look again.

        A cycle may pass through other Pods, so no server can see all of it. But each pool in it is
        stalled, whether by its own `maxWorkers` or by its server's limit.
        """
        nested = [call for call in self.calls if call.envelope.depth]
        if not nested:
            return math.inf
        since = stalled_since()
        for call in nested:
            if now >= max(since, call.arrived) + limits.NESTED_STALL_SECONDS:
                self.remove(call)
                call.fail(Busy(_NO_WORKER if since == -math.inf else _ALL_WAITING))
        return now + _LOOK_AGAIN_SECONDS

    def _count(self, size: int) -> None:
        self.size += size
        self._total.size += size


def _rank(call: Invocation) -> tuple[int, int]:
    return -call.envelope.priority, -call.envelope.depth
