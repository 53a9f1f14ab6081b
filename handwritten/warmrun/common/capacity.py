"""What a Pod offers, and what its Runs hold of it."""

from collections import Counter, defaultdict
from collections.abc import Container, Mapping

from warmrun.formats.quantities import amount
from warmrun_api import names
from warmrun_api.models import Run
from warmrun_api.names import MEMORY_RESOURCE, RUNS_RESOURCE

Amounts = Mapping[str, int]
Version = tuple[str, str]  # A Function's name, and what its Run was made from.


def requests_of(run: Run) -> Amounts:
    requests = {name: amount(quantity) for name, quantity in run.spec.resources.requests.items()}
    if (limits := run.spec.resources.limits) and limits.memory:
        requests.setdefault(MEMORY_RESOURCE, amount(limits.memory))
    return requests | {RUNS_RESOURCE: requests.get(RUNS_RESOURCE) or 1}


def fits(requests: Amounts, room: Amounts) -> bool:
    return all(wanted <= room.get(name, 0) for name, wanted in requests.items())


def version_of(run: Run) -> Version | None:
    """Identifies the version of its Function that a Run serves. None if it has no Function."""
    labels, values = run.metadata.labels, run.metadata.annotations.get(names.VALUES_ANNOTATION, "")
    function = labels.get(names.FUNCTION_LABEL)
    return (function, labels.get(names.REVISION_LABEL, "") + values) if function else None


class Ledger:
    """The capacity in use on one Pod. Taking and giving back are idempotent."""

    def __init__(self) -> None:
        self._held: dict[str, Amounts] = {}
        self._versions: dict[str, Version] = {}
        self.used: Counter[str] = Counter()

    def __contains__(self, run_uid: str) -> bool:
        return run_uid in self._held

    def __len__(self) -> int:
        return len(self._held)

    def take(self, run: Run) -> None:
        if run.metadata.uid not in self._held:
            requests = self._held[run.metadata.uid] = requests_of(run)
            self.used.update(requests)
            if version := version_of(run):
                self._versions[run.metadata.uid] = version

    def give_back(self, run_uid: str) -> None:
        self.used.subtract(self._held.pop(run_uid, {}))
        self._versions.pop(run_uid, None)

    def lacking(self, requests: Amounts, capacity: Amounts) -> list[str]:
        """The resources of which too little is left."""
        return [n for n, wanted in requests.items() if self.used[n] + wanted > capacity.get(n, 0)]

    def takes_update(self, run: Run, capacity: Amounts, shared: Container[str]) -> bool:
        """Whether the Run fits if each Function's versions count once for the `shared` resources.

        They are about to replace each other. No Function gets more than twice what it is counted.
        """
        version, requests = version_of(run), requests_of(run)
        held = [(each, self._held[uid]) for uid, each in self._versions.items()]
        if not (version and any(is_update(version, of=each) for each, _ in held)):
            return False
        return all(
            name in shared
            and self.used[name] + requests[name] - _overlap([*held, (version, requests)], name)
            <= capacity.get(name, 0)
            for name in self.lacking(requests, capacity)
        )


def is_update(version: Version, *, of: Version) -> bool:
    return version[0] == of[0] and version != of


def _overlap(held: list[tuple[Version, Amounts]], resource: str) -> int:
    functions: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for (function, made_from), amounts in held:
        functions[function][made_from] += amounts.get(resource, 0)
    largest = ((max(each.values()), each.total()) for each in functions.values())
    return sum(min(most, total - most) for most, total in largest)
