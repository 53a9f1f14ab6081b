"""The metrics of one pool. Recording is cheap, and the sums are made when someone asks."""

import bisect
import math
from collections import Counter, deque
from dataclasses import dataclass

from warmrun_api.errors import InvalidInput, UnknownTool
from warmrun_api.models import Histogram, ResponseTime

_CALLERS_MISTAKES = (InvalidInput.code, UnknownTool.code)
_BOUNDS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 120)
_RECENT_CALLS = 1000
_RATE_SECONDS = 10
_ERROR_SECONDS = 60


@dataclass(slots=True)
class _Second:
    start: int
    calls: int = 0
    failures: int = 0


class Stats:
    def __init__(self, now: float) -> None:
        self.requests = self.unfinished = 0
        self.crashes = 0
        self.failures: Counter[str] = Counter()
        self.startups: Counter[str] = Counter()
        self._born = self.last_active = now
        self._counts = [0] * (len(_BOUNDS) + 1)
        self._sum = 0.0
        self._durations: deque[float] = deque(maxlen=_RECENT_CALLS)
        self._seconds: deque[_Second] = deque([_Second(int(now))], maxlen=_ERROR_SECONDS + 1)

    @property
    def last_duration(self) -> float:
        return self._durations[-1] if self._durations else math.inf

    def begin(self, now: float) -> None:
        self.requests += 1
        self.unfinished += 1
        self.last_active = now

    def record(self, arrived: float, now: float, failure: str) -> None:
        duration, self.last_active = now - arrived, now
        self.unfinished -= 1
        self._counts[bisect.bisect_left(_BOUNDS, duration)] += 1
        self._sum += duration
        self._durations.append(duration)
        if now >= (second := self._seconds[-1]).start + 1:
            self._seconds.append(second := _Second(int(now)))
        second.calls += 1
        if failure and failure not in _CALLERS_MISTAKES:
            second.failures += 1
            self.failures[failure] += 1

    def rate(self, now: float) -> float:
        since = max(int(now) - _RATE_SECONDS, int(self._born))
        calls = sum(second.calls for second in self._seconds if second.start >= since)
        return calls / max(now - max(since, self._born), 1.0)

    def error_rate(self, now: float) -> float:
        recent = [second for second in self._seconds if second.start >= now - _ERROR_SECONDS]
        calls = sum(second.calls for second in recent)
        return sum(second.failures for second in recent) / calls if calls else 0.0

    def response_time(self) -> ResponseTime:
        times = sorted(1000 * duration for duration in self._durations) or [0.0]
        p50, p95, p99 = (times[math.ceil(len(times) * p / 100) - 1] for p in (50, 95, 99))
        return ResponseTime(avg=sum(times) / len(times), p50=p50, p95=p95, p99=p99)

    def histogram(self) -> Histogram:
        return Histogram(bounds=list(_BOUNDS), counts=list(self._counts), sum=self._sum)
