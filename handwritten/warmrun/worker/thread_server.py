"""Serves a plain handler: on the main thread, as in a script, unless calls overlap."""

import asyncio
import os
import sys
import threading
from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import cached_property
from types import AsyncGeneratorType, CoroutineType, GeneratorType
from typing import Any

from . import printing
from .call import Call
from .server import Server


class ThreadServer(Server):
    """No thread is kept for reading. Whichever thread waits for a frame reads the channel."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._pid = os.getpid()
        self._reading = threading.Lock()
        self._alone: list[Call] = []
        self._starting_loop = threading.Lock()
        self._loop_thread: threading.Thread | None = None

    def serve(self) -> None:
        while True:
            self.wait(self._alone.__len__)
            self._run(self._alone.pop())

    def wait(self, done: Callable[[], object]) -> None:
        while not done():
            if not self._read(unless=done):
                super().wait(lambda: done() or not self._reading.locked())

    def poll(self) -> None:
        self._read(unless=lambda: not self.channel.readable())

    def _read(self, unless: Callable[[], object]) -> bool:
        """Returns False if another thread is reading."""
        if not self._reading.acquire(blocking=False):
            return False
        try:
            if not unless():
                self.channel.wait_until_readable()
                for frame in self.channel.receive():
                    self._accept(frame)
        finally:
            self._reading.release()
            self._wake()
        return True

    def _begin(self, call: Call) -> None:
        if call.shared:
            self._threads.submit(self._run, call)
        else:
            self._alone.append(call)

    @cached_property
    def _threads(self) -> ThreadPoolExecutor:
        # The server bounds the calls, and so the threads.
        return ThreadPoolExecutor(max_workers=sys.maxsize, thread_name_prefix="call")

    def _run(self, call: Call) -> None:
        if call.shared:
            printing.recipient.set(call.send_printed)
        try:
            try:
                result = self._invoke(call)
            finally:
                self._end_if_forked()
            if isinstance(result, CoroutineType):
                result = self._await(result)
            if isinstance(result, AsyncGeneratorType):
                result = self._as_plain_generator(result)
            if isinstance(result, GeneratorType):
                self._stream(call, result)
            else:
                call.send_result(result)
        except BaseException as error:
            call.send_failure(error)

    def _end_if_forked(self) -> None:
        """A child of `os.fork` that leaves the handler must not answer in the worker's place."""
        if os.getpid() != self._pid:
            code = getattr(sys.exception(), "code", 1) if sys.exception() else 0
            os._exit(code if isinstance(code, int) else int(code is not None))

    def _stream(self, call: Call, items: Generator[Any, None, None]) -> None:
        with closing(items):
            for item in items:
                call.send_item(item)
                self.poll()
                self.wait(call.may_go_on)
                if call.cancelled:
                    break
        call.send_end()

    def _await(self, awaitable: Any) -> Any:
        """For a plain function that returns a coroutine. All of them share the import's loop."""
        with self._starting_loop:
            if not self._loop_thread and threading.current_thread() is not threading.main_thread():
                self._loop_thread = threading.Thread(target=self._loop.run_forever, daemon=True)
                self._loop_thread.start()
        if not self._loop_thread:
            if self._loop.is_closed():
                self._loop = asyncio.new_event_loop()
            return self._loop.run_until_complete(awaitable)
        outcome = asyncio.run_coroutine_threadsafe(_outcome_of(awaitable), self._loop)
        value, error = outcome.result()
        if error:
            raise error
        return value

    def _as_plain_generator(self, items: Any) -> Generator[Any, None, None]:
        try:
            while True:
                yield self._await(anext(items))
        except StopAsyncIteration:
            return
        finally:
            self._await(items.aclose())


async def _outcome_of(awaitable: Any) -> tuple[Any, BaseException | None]:
    """Keeps a `SystemExit` from stopping the loop."""
    try:
        return await awaitable, None
    except BaseException as error:
        return None, error
