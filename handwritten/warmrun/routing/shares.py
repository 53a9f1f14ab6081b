"""Decides which calls go to a canary."""

import random

from warmrun.routing.directory import Directory, FunctionEntry
from warmrun.store.informer import Key


class Shares:
    """Deals from a shuffled deck of a hundred cards for each Function that has a canary.

    So the share is exact in each hundred calls, and no pattern in the calls falls on the canary.
    """

    def __init__(self, directory: Directory) -> None:
        self._decks: dict[Key, list[bool]] = {}
        directory.functions.subscribe(self._function_changed)

    def draw(self, function: FunctionEntry) -> bool:
        """Whether the next call is the canary's."""
        if not (deck := self._decks.get(function.key)):
            deck = self._decks[function.key] = [n < function.canary_percent for n in range(100)]
            random.shuffle(deck)
        return deck.pop()

    def put_back(self, function: Key, card: bool) -> None:
        """For a call that was not made. Put several back in the reverse order of their drawing."""
        if (deck := self._decks.get(function)) is not None:
            deck.append(card)

    def _function_changed(self, old: FunctionEntry | None, new: FunctionEntry | None) -> None:
        if old and not (new and new.canary_percent == old.canary_percent):
            self._decks.pop(old.key, None)
