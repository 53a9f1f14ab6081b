"""What a Pod offers, and what its Runs hold of it."""

from collections import Counter
from collections.abc import Mapping

from warmrun.formats.quantities import amount
from warmrun_api.models import Run
from warmrun_api.names import MEMORY_RESOURCE, RUNS_RESOURCE

Amounts = Mapping[str, int]


def requests_of(run: Run) -> Amounts:
    requests = {name: amount(quantity) for name, quantity in run.spec.resources.requests.items()}
    if (limits := run.spec.resources.limits) and limits.memory:
        requests.setdefault(MEMORY_RESOURCE, amount(limits.memory))
    return requests | {RUNS_RESOURCE: requests.get(RUNS_RESOURCE) or 1}


class Ledger:
    """The capacity in use on one Pod. Taking and giving back are idempotent."""

    def __init__(self) -> None:
        self._held: dict[str, Amounts] = {}
        self.used: Counter[str] = Counter()

    def __contains__(self, run_uid: str) -> bool:
        return run_uid in self._held

    def __len__(self) -> int:
        return len(self._held)

    def take(self, run: Run) -> None:
        if run.metadata.uid not in self._held:
            requests = self._held[run.metadata.uid] = requests_of(run)
            self.used.update(requests)

    def give_back(self, run_uid: str) -> None:
        self.used.subtract(self._held.pop(run_uid, {}))

    def lacking(self, requests: Amounts, capacity: Amounts) -> list[str]:
        """The resources of which too little is left."""
        return [n for n, wanted in requests.items() if self.used[n] + wanted > capacity.get(n, 0)]
