"""The gateway's room for calls in flight, shared so that no function can crowd out the rest."""

from collections.abc import Hashable

from warmrun_api.errors import Busy
from warmrun_api.limits import GATEWAY_SLOT_BYTES, GATEWAY_SLOTS


class Slots:
    """One function may use at most half of the slots that the others are not using.

    So N busy functions settle at a share of 1/(N+1) each, which leaves as much for a newcomer.
    """

    def __init__(self, total: int = GATEWAY_SLOTS) -> None:
        self._total = total
        self._free = total
        self._held: dict[Hashable, int] = {}

    def take(self, holder: Hashable, input_bytes: int) -> int:
        """Returns the number of slots that were taken, to be given back."""
        count = 1 + input_bytes // GATEWAY_SLOT_BYTES
        held = self._held.get(holder, 0) + count
        if held > self._free - count:
            raise Busy(f"the function holds its share of the gateway's {self._total} slots")
        self._held[holder] = held
        self._free -= count
        return count

    def give_back(self, holder: Hashable, count: int) -> None:
        self._free += count
        if still_held := self._held.pop(holder) - count:
            self._held[holder] = still_held
