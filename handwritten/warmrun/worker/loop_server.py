"""Serves an `async` handler: one event loop for the worker's life, and a task for each call."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Generator
from contextlib import aclosing, closing
from types import AsyncGeneratorType, CoroutineType, GeneratorType
from typing import Any

from . import printing
from .call import Call
from .server import Server


class LoopServer(Server):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._tasks: dict[Call, asyncio.Task[None]] = {}
        self._wakeups: dict[int, asyncio.Event] = {}

    def serve(self) -> None:
        asyncio.set_event_loop(self._loop)
        self._loop.add_reader(self.channel.fileno(), self._read)
        self._loop.run_forever()

    def wait(self, done: Callable[[], object]) -> None:
        if asyncio._get_running_loop() is self._loop:
            raise RuntimeError(
                "this would block the event loop for good: use `async for` or `await`"
            )
        super().wait(done)

    async def wait_async(self, number: int, done: Callable[[], object]) -> None:
        if asyncio.get_running_loop() is not self._loop:
            await super().wait_async(number, done)
        while not done():
            await self._wakeups.setdefault(number, asyncio.Event()).wait()

    def forget(self, call: Call) -> None:
        super().forget(call)
        if wakeup := self._wakeups.pop(call.number, None):
            wakeup.set()

    def _read(self) -> None:
        try:
            frames = self.channel.receive()
        except (EOFError, ConnectionError):
            self._loop.remove_reader(self.channel.fileno())
            self._loop.stop()
            return
        for frame in frames:
            if (call := self._accept(frame)) is None:
                continue
            work = call.batch or call
            if work.cancelled and self._cancels:
                # A task that is cancelled before its first step would never report its end.
                self._loop.call_soon(self._tasks[work].cancel)
            if wakeup := self._wakeups.pop(call.number, None):
                wakeup.set()

    def _begin(self, call: Call) -> None:
        self._tasks[call] = self._loop.create_task(self._run(call))

    async def _run(self, call: Call) -> None:
        printing.recipient.set(call.send_printed if call.shared else None)
        try:
            result = self._invoke(call)
            if isinstance(result, (CoroutineType, asyncio.Future)):
                result = await result
            if isinstance(result, GeneratorType):
                result = _as_async_generator(result)
            if isinstance(result, AsyncGeneratorType):
                await self._stream(call, result)
            else:
                call.send_result(result)
        except BaseException as error:
            call.send_failure(error)
        finally:
            del self._tasks[call]

    async def _stream(self, call: Call, items: AsyncGenerator[Any, None]) -> None:
        async with aclosing(items):
            async for item in items:
                call.send_item(item)
                if not call.may_go_on():
                    await self.wait_async(call.number, call.may_go_on)
                if call.cancelled:
                    break
        call.send_end()


async def _as_async_generator(items: Generator[Any, None, None]) -> AsyncGenerator[Any, None]:
    with closing(items):
        for item in items:
            yield item
