"""The rule by which a canary is withdrawn. No I/O.

Calls go to the canary at random. So if both revisions are equally good, it is chance that says
which of them a failure falls on, whatever causes it. Fisher's exact test gives the odds of that.
"""

import math
from collections import deque
from functools import reduce
from typing import NamedTuple

from warmrun_api import limits


class Counts(NamedTuple):
    calls: int = 0
    failures: int = 0

    def plus(self, other: "Counts") -> "Counts":
        return Counts(self.calls + other.calls, self.failures + other.failures)


class _Calls(NamedTuple):
    """What both revisions did since a time, in seconds."""

    since: float
    canary: Counts = Counts()
    stable: Counts = Counts()

    def plus(self, later: "_Calls") -> "_Calls":
        return _Calls(self.since, self.canary.plus(later.canary), self.stable.plus(later.stable))


def fails_clearly_more(canary: Counts, stable: Counts) -> bool:
    if not canary.calls or not stable.calls:
        return False
    excess = canary.failures / canary.calls - stable.failures / stable.calls
    return (
        100 * excess >= limits.CANARY_MARGIN_PERCENT
        and _chance(canary, stable) * limits.CANARY_ODDS < 1
    )


class Trial:
    """Judges one canary at one share, by its recent calls and by all of them."""

    def __init__(self, began: float) -> None:
        self._all = _Calls(began + limits.CANARY_SETTLE_SECONDS)
        self._recent: deque[_Calls] = deque()
        # Why the canary must go. Empty while it may stay.
        self.verdict = ""

    def observe(self, now: float, canary: Counts, stable: Counts) -> None:
        """Takes in the calls that the two revisions have ended in the same, latest, moments."""
        if self.verdict or now < self._all.since:
            return
        self._recent.append(_Calls(now, canary, stable))
        self._all = self._all.plus(self._recent[-1])
        while now - self._recent[0].since > limits.CANARY_WINDOW_SECONDS:
            self._recent.popleft()
        for calls in (self._all, reduce(_Calls.plus, self._recent)):
            if fails_clearly_more(calls.canary, calls.stable):
                self.verdict = (
                    f"it failed {_share(calls.canary)}, and the stable revision "
                    f"{_share(calls.stable)}"
                )
                return


def _share(counts: Counts) -> str:
    return f"{counts.failures} of {counts.calls} calls ({counts.failures / counts.calls:.0%})"


def _chance(canary: Counts, stable: Counts) -> float:
    """That at least this many of all the failures fall on the canary: a hypergeometric tail."""
    failures = canary.failures + stable.failures
    ways = _log_choose(canary.calls + stable.calls, failures)
    total = 0.0
    for fallen in range(canary.failures, min(failures, canary.calls) + 1):
        term = math.exp(
            _log_choose(canary.calls, fallen) + _log_choose(stable.calls, failures - fallen) - ways
        )
        total += term
        if term <= total * 1e-9:  # The canary has more than its share, so the terms only fall.
            break
    return total


def _log_choose(n: int, k: int) -> float:
    return math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)
