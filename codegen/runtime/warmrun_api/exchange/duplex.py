"""A streamed input from a blocking program. Its connections cannot read while they write."""

import asyncio
import threading
from collections.abc import Coroutine, Generator
from contextlib import aclosing
from typing import Any

from warmrun_api.exchange.async_session import AsyncSession
from warmrun_api.exchange.replies import Document
from warmrun_api.exchange.request import Request
from warmrun_api.exchange.server import Server

# The documents that may be read ahead of the caller.
_LEAD = 64


def stream_both_ways(server: Server, request: Request) -> Generator[Document, None, None]:
    """Runs an `AsyncSession` on a thread, since the caller's own may already have a loop."""
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever, name="warmrun-call", daemon=True)
    thread.start()

    def run(step: Coroutine[Any, Any, Any]) -> Any:
        return asyncio.run_coroutine_threadsafe(step, loop).result()

    try:
        reply = _Reply(server, request)
        while batch := run(reply.take()):
            yield from batch
    finally:
        run(_cancel_all())
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()


class _Reply:
    """Hands over documents in batches, since each change of thread is slow."""

    def __init__(self, server: Server, request: Request) -> None:
        self._session, self._request = AsyncSession(server), request
        self._documents: asyncio.Queue[Document | Exception | None] = asyncio.Queue(_LEAD)
        self._reading: asyncio.Task[None] | None = None
        self._end: list[Exception | None] = []

    async def take(self) -> list[Document]:
        """Empty at the end. A failure is raised only after all that came before it."""
        self._reading = self._reading or asyncio.ensure_future(self._read())
        batch: list[Document] = []
        while not self._end and not (batch and self._documents.empty()):
            if isinstance(element := await self._documents.get(), dict):
                batch.append(element)
            else:
                self._end.append(element)
        if not batch and (error := self._end[0]):
            raise error
        return batch

    async def _read(self) -> None:
        try:
            async with aclosing(self._session.stream(self._request)) as documents:
                async for document in documents:
                    await self._documents.put(document)
        except Exception as error:
            await self._documents.put(error)
        else:
            await self._documents.put(None)


async def _cancel_all() -> None:
    tasks = asyncio.all_tasks() - {asyncio.current_task()}
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
    await asyncio.sleep(0)  # Sockets are closed on the loop's next round.
