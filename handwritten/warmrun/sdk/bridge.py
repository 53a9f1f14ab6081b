"""Lets an asyncio program run the blocking SDK's code, and cancel it."""

import asyncio
import contextvars
import inspect
import threading
from collections.abc import AsyncGenerator, Callable, Generator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any, Self, TypeVar

from warmrun_api.errors import Cancelled
from warmrun_api.exchange.async_session import AsyncSession
from warmrun_api.exchange.replies import Document
from warmrun_api.exchange.request import Request
from warmrun_api.exchange.session import Session

T = TypeVar("T")


class _Interrupt(KeyboardInterrupt):
    """A cancellation, as the blocking code sees it. That code already cleans up after Ctrl-C."""


class Bridge(Session):
    """Runs blocking code on a thread. Its requests and callbacks come back to the event loop."""

    def __init__(self, session: AsyncSession) -> None:
        self.server = session.server
        self._session = session
        self._loop = asyncio.get_running_loop()
        self._executor = ThreadPoolExecutor(1, "warmrun")
        self._thread: threading.Thread | None = None
        # What the loop is doing for each thread. The blocking code may start threads of its own.
        self._jobs: dict[threading.Thread, asyncio.Task[Any]] = {}
        self._cancelling = False
        self._interrupted = False
        self._closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._closed = True
        self._executor.shutdown(wait=False)
        for job in self._jobs.values():
            job.cancel()

    async def run(self, function: Callable[..., T], /, *args: Any, **kwargs: Any) -> T:
        """A keyword argument that is a function is called on the loop, and may be `async`."""
        options = {
            name: partial(self._on_loop, value) if callable(value) else value
            for name, value in kwargs.items()
        }

        def work() -> T:
            self._thread = threading.current_thread()
            try:
                return function(*args, **options)
            except _Interrupt:
                raise CancelledError from None

        done = self._loop.run_in_executor(self._executor, contextvars.copy_context().run, work)
        try:
            return await asyncio.shield(done)
        except asyncio.CancelledError:
            self._cancelling = True
            if self._thread and not self._interrupted and (job := self._jobs.get(self._thread)):
                job.cancel()
            # Lets it clean up, as by cancelling a task's Run.
            await asyncio.gather(done, return_exceptions=True)
            raise

    async def iterate(self, items: Generator[T, None, None]) -> AsyncGenerator[T, None]:
        try:
            while taken := await self.run(lambda: list(islice(items, 1))):
                yield taken[0]
        finally:
            await self.run(items.close)

    def fetch(self, request: Request) -> Document:
        document: Document = self._on_loop(self._session.fetch, request)
        return document

    def stream(self, request: Request) -> Generator[Document, None, None]:
        documents = self._session.stream(request)
        try:
            while (document := self._on_loop(anext, documents, None)) is not None:
                yield document
        finally:
            # The garbage collector may come here on any thread, even after the loop has closed.
            with suppress(RuntimeError):
                self._loop.call_soon_threadsafe(self._hang_up, documents)

    def _hang_up(self, documents: AsyncGenerator[Document, None]) -> None:
        asyncio.run_coroutine_threadsafe(documents.aclose(), self._loop)

    def _on_loop(self, function: Callable[..., Any], *args: Any) -> Any:
        thread = threading.current_thread()
        if not self._closed:
            job = self._serve(thread, partial(function, *args))
            with suppress(CancelledError):
                return asyncio.run_coroutine_threadsafe(job, self._loop).result()
        if thread is not self._thread:
            raise Cancelled("the work that this request was part of is over")
        self._interrupted = True
        raise _Interrupt

    async def _serve(self, thread: threading.Thread, function: Callable[[], Any]) -> Any:
        # The interrupt comes once, so that the requests which clean up after it go through.
        due = self._cancelling and not self._interrupted and thread is self._thread
        if self._closed or due:
            raise asyncio.CancelledError
        job = asyncio.current_task()
        assert job
        self._jobs[thread] = job
        try:
            result = function()
            return await result if inspect.isawaitable(result) else result
        finally:
            del self._jobs[thread]
