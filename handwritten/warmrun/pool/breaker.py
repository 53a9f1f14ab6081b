"""Holds back the starts of workers that keep failing."""

from warmrun_api import limits
from warmrun_api.settings import PoolSettings


class Breaker:
    """A timeout opens it at once, and errors after a few. Each wait is followed by one trial."""

    def __init__(self, settings: PoolSettings) -> None:
        self.base_delay = settings.startup_retry_base_delay_ms / 1000
        self._max_delay = settings.startup_retry_max_delay_ms / 1000
        self.reset()

    def reset(self) -> None:
        self.failures = 0
        self.reason = ""
        self.open_until = 0.0
        self._delay = min(self.base_delay, self._max_delay)

    def record(self, reason: str, now: float, *, timed_out: bool) -> None:
        self.failures += 1
        self.reason = reason
        if now >= self.open_until and (timed_out or self.failures >= limits.STARTUP_ERRORS):
            self.open_until = now + self._delay
            self._delay = min(2 * self._delay, self._max_delay)
