"""`sys.stdout` and `sys.stderr`, which tell the server whose line it is when calls overlap."""

import io
import logging
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from typing import Any

from .frames import Kind

# Where output goes while a call shares its worker. Without it, the server credits the output to the
# call in flight, if there is only one.
recipient: ContextVar[Callable[[int, bytes], None] | None] = ContextVar("recipient", default=None)

_PIECE_BYTES = 65536
_installed: list[io.TextIOWrapper] = []


def install() -> None:
    _installed[:] = _text(_Output(1, Kind.STDOUT)), _text(_Output(2, Kind.STDERR))
    sys.stdout, sys.stderr = _installed
    if logging.lastResort:
        # It prints records that have no handler. A logger's own level is filter enough.
        logging.lastResort.setLevel(logging.NOTSET)
    # A forked child must not write to the channel: the lock on it guards only this process.
    os.register_at_fork(after_in_child=lambda: recipient.set(None))


def flush() -> None:
    """Empties streams that the user put in place of ours, and stops them buffering if it can."""
    if [sys.stdout, sys.stderr] == _installed:
        return
    for stream in (sys.stdout, sys.stderr):
        if stream not in _installed:
            with suppress(Exception):
                stream.flush()
                if isinstance(stream, io.TextIOWrapper):
                    stream.reconfigure(write_through=True)


def _text(output: "_Output") -> io.TextIOWrapper:
    return io.TextIOWrapper(output, "utf-8", "backslashreplace", write_through=True)


class _Output(io.FileIO):
    def __init__(self, descriptor: int, kind: Kind) -> None:
        super().__init__(descriptor, "w", closefd=False)
        self._kind = kind

    def close(self) -> None:
        """Stays open: a text wrapper that the user drops would close it for all the others."""

    def write(self, data: Any) -> int:
        rest = memoryview(data).cast("B")
        size = len(rest)
        send = recipient.get()
        while rest:
            if send:
                send(self._kind, bytes(rest[:_PIECE_BYTES]))
                rest = rest[_PIECE_BYTES:]
            else:
                rest = rest[super().write(rest) :]
        return size
