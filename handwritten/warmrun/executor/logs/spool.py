"""Hands chunks to a thread, so that a slow disk or a full pipe never holds up the server."""

import asyncio
import logging
import threading
from collections.abc import Callable
from queue import SimpleQueue

from warmrun.executor.logs.chunks import Chunk, Origin, notice
from warmrun.telemetry.metrics import counter
from warmrun_api import metrics

log = logging.getLogger(__name__)

Batch = list[tuple[Origin, Chunk]]

_DROPPED = counter(metrics.DROPPED_LOG_LINES)
_WAITING_BYTES = 8 * 1024 * 1024
_GATHER_SECONDS = 0.02
_FLUSH_SECONDS = 2


class Spool:
    """`write` runs on the thread. What finds no room is dropped, and the log then says so."""

    def __init__(self, destination: str, write: Callable[[Batch], None]) -> None:
        self._destination, self._write = destination, write
        self._queue: SimpleQueue[tuple[Origin, Chunk] | threading.Event] = SimpleQueue()
        self._hurry = threading.Event()
        # Each has one writer, so neither needs a lock.
        self._bytes_put = self._bytes_done = 0
        # By Run UID, the lines that were dropped since its last notice.
        self._untold: dict[str, int] = {}
        self._failing = False
        # A daemon, since a write that never returns must not keep the program from ending.
        threading.Thread(target=self._work, name=f"logs-{destination}", daemon=True).start()

    def put(self, origin: Origin, chunk: Chunk) -> None:
        if self._is_full():
            self.drop(origin, chunk.count)
        else:
            self.tell_drops(origin, chunk.time)
            self._enqueue(origin, chunk)

    def drop(self, origin: Origin, count: int) -> None:
        _DROPPED.labels(self._destination).inc(count)
        self._untold[origin.run_uid] = self._untold.get(origin.run_uid, 0) + count

    def tell_drops(self, origin: Origin, when: float) -> None:
        if (count := self._untold.pop(origin.run_uid, 0)) and not self._is_full():
            self._enqueue(origin, notice(when, origin.run_name, f"{count} lines dropped"))

    async def flush(self) -> None:
        """Waits until all that was put is written, but not for long."""
        if self._bytes_put > self._bytes_done:
            written = threading.Event()
            self._queue.put(written)
            self._hurry.set()
            await asyncio.to_thread(written.wait, _FLUSH_SECONDS)

    def _is_full(self) -> bool:
        return self._bytes_put - self._bytes_done >= _WAITING_BYTES

    def _enqueue(self, origin: Origin, chunk: Chunk) -> None:
        self._bytes_put += chunk.size
        self._queue.put((origin, chunk))

    def _work(self) -> None:
        while True:
            items = [self._queue.get()]
            self._hurry.wait(_GATHER_SECONDS)
            self._hurry.clear()
            items += [self._queue.get() for _ in range(self._queue.qsize())]
            self._try([item for item in items if isinstance(item, tuple)])
            for item in items:
                if isinstance(item, threading.Event):
                    item.set()

    def _try(self, batch: Batch) -> None:
        try:
            self._write(batch)
            self._failing = False
        except Exception as error:
            _DROPPED.labels(self._destination).inc(sum(chunk.count for _, chunk in batch))
            if not self._failing:
                log.warning("The logs of Runs do not reach the %s: %r", self._destination, error)
            self._failing = True
        self._bytes_done += sum(chunk.size for _, chunk in batch)
