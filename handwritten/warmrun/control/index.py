"""Runs, grouped by something that they have."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from warmrun.store.runs import Runs
from warmrun_api.models import Run

G = TypeVar("G", bound=Hashable)


class RunIndex(Generic[G]):
    """`group_of` gives None for a Run that belongs to no group."""

    def __init__(self, runs: Runs, group_of: Callable[[Run], G | None]) -> None:
        self._group_of = group_of
        self._groups: dict[G, dict[str, Run]] = {}
        runs.subscribe(self._update)

    def __getitem__(self, group: G) -> list[Run]:
        return list(self._groups.get(group, {}).values())

    def _update(self, old: Run | None, new: Run | None) -> None:
        before, after = (self._group_of(run) if run else None for run in (old, new))
        if old and before is not None and before != after:
            del self._groups[before][old.metadata.uid]
            if not self._groups[before]:
                del self._groups[before]
        if new and after is not None:
            self._groups.setdefault(after, {})[new.metadata.uid] = new
