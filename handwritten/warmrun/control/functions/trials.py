"""Feeds the calls that gateways and dispatchers report to the trial of each canary."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from time import monotonic

from warmrun.contracts.traffic import Tally
from warmrun.control.functions.canary import Counts, Trial
from warmrun.control.scaling.traffic import Traffic
from warmrun.store.informer import Key
from warmrun_api.models import FunctionStatus


@dataclass
class _Contest:
    canary: str
    stable: str
    percent: int
    trial: Trial = field(default_factory=lambda: Trial(monotonic()), compare=False)
    # By revision: the calls of the report that is being read.
    unjudged: dict[str, Counts] = field(default_factory=dict, compare=False)


class Trials:
    """`failed` is told each Function whose canary must go. A new leader starts every trial anew."""

    def __init__(self, traffic: Traffic, failed: Callable[[Key], None]) -> None:
        self._failed = failed
        self._contests: dict[Key, _Contest] = {}
        traffic.on_tally(self._count)

    def follow(self, function: Key, status: FunctionStatus | None) -> None:
        """A new revision or share starts a new trial, since earlier calls no longer compare."""
        if status and status.canary and status.canary.percent:
            contest = _Contest(status.revision, status.ready_revision, status.canary.percent)
            if contest != self._contests.get(function):
                self._contests[function] = contest
        else:
            self._contests.pop(function, None)

    def verdict(self, function: Key, revision: str) -> str:
        contest = self._contests.get(function)
        return contest.trial.verdict if contest and contest.canary == revision else ""

    def _count(self, function: Key, revision: str, tally: Tally) -> None:
        if (contest := self._contests.get(function)) is None:
            return
        if not contest.unjudged:
            # Judge only after the whole report is read. Otherwise an outage could seem to hit only
            # the canary.
            asyncio.get_running_loop().call_soon(self._judge, function, contest)
        earlier = contest.unjudged.get(revision, Counts())
        contest.unjudged[revision] = earlier.plus(Counts(tally.calls, tally.failures))

    def _judge(self, function: Key, contest: _Contest) -> None:
        counts, contest.unjudged = contest.unjudged, {}
        canary, stable = (counts.get(each, Counts()) for each in (contest.canary, contest.stable))
        contest.trial.observe(monotonic(), canary, stable)
        if contest.trial.verdict:
            self._failed(function)
