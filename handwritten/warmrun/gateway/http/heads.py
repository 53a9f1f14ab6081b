"""The heads of recent requests. A caller repeats its head, which then need not be read again."""

from time import monotonic
from typing import NamedTuple

from starlette.types import Scope

from warmrun.gateway.http.exchange import Head, Responder

_END = b"\r\n\r\n"
_MOST_HEADS = 1024
_MOST_HEAD_BYTES = 4096
# Heads hold tokens, which should not stay in memory for long.
_KEEP_SECONDS = 30


class KnownHead(NamedTuple):
    """What the parser and the routes made of a head."""

    scope: Scope
    head: Head
    responder: Responder
    body_bytes: int


class RecentHeads:
    """Only a head that is the same byte for byte is recognized, so nothing is parsed here."""

    def __init__(self) -> None:
        self._known: dict[bytes, KnownHead] = {}
        self._since = monotonic()

    def find(self, data: bytes) -> tuple[KnownHead, bytes] | None:
        """The head and the body, if `data` is a known head and exactly the body that it needs."""
        text, end, body = data.partition(_END)
        known = self._known.get(text)
        return (known, body) if known and end and len(body) == known.body_bytes else None

    def remember(self, data: bytes, scope: Scope, body: bytearray, responder: Responder) -> None:
        """The parser found a whole request in `data`. It is kept if `data` held nothing else."""
        text, end, rest = data.partition(_END)
        if end and len(text) <= _MOST_HEAD_BYTES and rest == body:
            if len(self._known) >= _MOST_HEADS:
                self._known.clear()
            self._known[text] = KnownHead(dict(scope), Head(scope), responder, len(body))

    def expire(self, now: float) -> None:
        if now > self._since + _KEEP_SECONDS:
            self._known.clear()
            self._since = now
