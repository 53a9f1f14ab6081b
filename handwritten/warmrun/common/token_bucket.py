"""A bound on a rate, which allows a burst."""

from time import monotonic


class TokenBucket:
    def __init__(self, per_second: float, burst: float) -> None:
        self._per_second, self._burst = per_second, burst
        self._tokens, self._counted = burst, monotonic()

    def available(self) -> float:
        now = monotonic()
        self._tokens = min(self._burst, self._tokens + (now - self._counted) * self._per_second)
        self._counted = now
        return self._tokens

    def spend(self, tokens: float) -> None:
        self._tokens -= tokens
