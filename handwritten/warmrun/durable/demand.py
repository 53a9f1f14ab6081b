"""Counts a Function's spawned calls as its demand: those that run, and those that are due."""

from time import monotonic

from warmrun.contracts.invoker import Reply
from warmrun.contracts.spawned import Outcome
from warmrun.durable.records import Records
from warmrun.routing.traffic import Load, Reporter

_RECOUNT_SECONDS = 0.25


class Demand:
    """One for each lane. It does nothing for a Function whose traffic is not reported."""

    def __init__(self, queue: str, records: Records, reporter: Reporter) -> None:
        namespace, _, name = queue.partition("/")
        self._queue, self._key = queue, (namespace, name)
        self._records, self._reporter = records, reporter
        # What it has added to that load.
        self._load: Load | None = None
        self._calls = 0
        self._due, self._counted_at = 0, 0.0

    async def update(self, claimed: int, *, any_due: bool) -> None:
        load = self._reporter.loads.get(self._key)
        if load is not self._load:
            self.clear()
            self._load = load
        if load is None:
            return
        if not any_due:
            self._due = 0
        elif monotonic() - self._counted_at > _RECOUNT_SECONDS:
            self._due, self._counted_at = await self._records.count_due(self._queue), monotonic()
        calls = claimed + max(self._due, any_due)
        if any_due and calls > self._calls:
            self._reporter.hurry(at_once=load.idle)
        load.add(calls - self._calls)
        self._calls = calls

    def count(self, revision: str, seconds: float, outcome: Outcome) -> None:
        """Counts an ended call.

        One that was refused with 429 still counts as queued, so it is skipped.
        """
        if self._load and (isinstance(outcome, Reply) or outcome.status != 429):
            self._load.count(revision, seconds, 0 if isinstance(outcome, Reply) else outcome)

    def clear(self) -> None:
        if self._load:
            self._load.add(-self._calls)
        self._calls = 0
