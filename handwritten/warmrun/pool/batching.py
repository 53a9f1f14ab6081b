"""Which waiting calls go to a worker together, for a handler with `@warmrun.batched`.

Calls wait for their batch in the pool's queue, and not in the worker. So until the batch begins
they provably have not run, their timeouts have not started, and a crash does not reach them.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any, Self

from warmrun.pool.invocation import Invocation


@dataclass(frozen=True, slots=True)
class Batching:
    # The largest batch, by the `tool` of its calls.
    sizes: Mapping[str, int]
    # If every function is batched, the smallest of those, and a worker runs one batch at a time.
    exclusive_size: int

    @classmethod
    def of(cls, loaded: Mapping[str, Any]) -> Self | None:
        """Reads the head of a LOADED frame."""
        sizes = {tool: max(int(size), 1) for tool, size in loaded.get("batches", {}).items()}
        if not sizes:
            return None
        return cls(sizes, min(sizes.values()) if loaded.get("onlyBatches") else 0)

    def companions(
        self, first: Invocation, waiting: Iterable[Invocation], most: int | None
    ) -> list[Invocation]:
        """The calls that join `first` in a batch of at most `most`, in their order."""
        tool, form = first.envelope.tool, first.envelope.form
        size = self.sizes.get(tool, 1)
        alike = (
            call
            for call in waiting
            if call.envelope.tool == tool
            and call.envelope.form == form
            and not call.outcome.cancelled()
        )
        return list(islice(alike, min(size, most or size) - 1))
