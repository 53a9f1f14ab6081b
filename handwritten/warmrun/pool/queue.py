"""The calls that wait for a worker."""

import bisect
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

from warmrun.pool.invocation import Invocation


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

    def __iter__(self) -> Iterator[Invocation]:
        return iter(list(self._calls))

    def push(self, call: Invocation) -> None:
        if not self._calls or self._calls[-1].priority >= call.priority:
            self._calls.append(call)
        else:
            bisect.insort_right(self._calls, call, key=lambda each: -each.priority)
        self._count(len(call.body))

    def pop(self) -> Invocation:
        call = self._calls.popleft()
        self._count(-len(call.body))
        return call

    def put_back(self, call: Invocation) -> None:
        self._calls.appendleft(call)
        self._count(len(call.body))

    def remove(self, call: Invocation) -> None:
        if self._calls[-1] is call:
            self._calls.pop()
        else:
            self._calls.remove(call)
        self._count(-len(call.body))

    def _count(self, size: int) -> None:
        self.size += size
        self._total.size += size
