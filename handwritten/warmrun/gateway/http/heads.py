"""The heads of recent requests. A caller repeats its head, which then need not be read again."""

from time import monotonic
from typing import NamedTuple

from starlette.types import Scope

from warmrun.gateway.http.exchange import Head, Responder

_MOST_HEADS = 1024
_MOST_HEAD_BYTES = 4096
# Heads hold tokens, which should not stay in memory for long.
_KEEP_SECONDS = 30


class KnownHead(NamedTuple):
    """What the parser and the routes made of a head."""

    scope: Scope
    head: Head
    responder: Responder


class RecentHeads:
    """Only a head that is the same byte for byte is recognized, so nothing is parsed here."""

    def __init__(self) -> None:
        self.known: dict[bytes, KnownHead] = {}
        self._seen: set[int] = set()
        self._since = monotonic()

    def is_worth_keeping(self, text: bytes) -> bool:
        """Whether to cache this head.

        It must be seen twice, since one with an ID or a trace never repeats.
        """
        if hash(text) in self._seen:
            return len(text) <= _MOST_HEAD_BYTES
        if len(self._seen) >= _MOST_HEADS:
            self._seen.clear()
        self._seen.add(hash(text))
        return False

    def keep(self, text: bytes, scope: Scope, responder: Responder) -> None:
        if len(self.known) >= _MOST_HEADS:
            self.known.clear()
        self.known[text] = KnownHead(dict(scope), Head(scope), responder)

    def expire(self, now: float) -> None:
        if now > self._since + _KEEP_SECONDS:
            self.known.clear()
            self._since = now
