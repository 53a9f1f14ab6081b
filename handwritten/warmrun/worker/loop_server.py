"""Serves an `async` handler: one event loop for the worker's life, and a task for each call."""

import asyncio
from collections.abc import AsyncGenerator, Generator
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
        self._wakeups: dict[Call, asyncio.Event] = {}

    def serve(self) -> None:
        asyncio.set_event_loop(self._loop)
        self._loop.add_reader(self.channel.fileno(), self._read)
        self._loop.run_forever()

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
            if call.cancelled:
                # A task that is cancelled before its first step would never report its end.
                self._loop.call_soon(self._tasks[call].cancel)
            elif call in self._wakeups:
                self._wakeups[call].set()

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
            self._wakeups.pop(call, None)

    async def _stream(self, call: Call, items: AsyncGenerator[Any, None]) -> None:
        wakeup = self._wakeups[call] = asyncio.Event()
        async with aclosing(items):
            async for item in items:
                call.send_item(item)
                while not call.may_go_on():
                    wakeup.clear()
                    await wakeup.wait()
                if call.cancelled:
                    break
        call.send_end()


async def _as_async_generator(items: Generator[Any, None, None]) -> AsyncGenerator[Any, None]:
    with closing(items):
        for item in items:
            yield item
