"""What both ways of serving calls have in common."""

import asyncio
import json
import signal
import threading
import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress

from .batches import Batch
from .call import Call, Handler
from .channel import Channel
from .frames import CallHead, Frame, Kind, read_call_head
from .launch import Launch


class Server(ABC):
    def __init__(self, channel: Channel, launch: Launch, handler: Handler, scratch: str) -> None:
        self.channel = channel
        self.contract = launch.contract
        self.outputs_file = f"{scratch}/outputs"
        self._invoke = handler.answer
        self._cancels = not handler.is_web
        self._calls: dict[int, Call] = {}
        # The calls that have arrived of a batch, and how many it will have.
        self._gathered: list[Call] = []
        self._batch_size = 0
        self._changed = threading.Condition()
        self._waiting = 0
        self._loop = event_loop()

    @abstractmethod
    def serve(self) -> None:
        """Serves calls until the channel closes, and then raises EOFError."""

    @abstractmethod
    def _begin(self, call: Call) -> None: ...

    def run_sigterm_hook(self) -> None:
        """A worker is stopped by closing its channel, but code expects to hear of it by signal."""
        if not callable(signal.getsignal(signal.SIGTERM)):
            return
        earlier = asyncio.all_tasks(self._loop)
        with suppress(SystemExit, KeyboardInterrupt, RuntimeError):
            signal.raise_signal(signal.SIGTERM)
            # A hook from `add_signal_handler` runs on the loop, and may start tasks there.
            self._loop.run_until_complete(_tasks_since(earlier))

    def wait(self, done: Callable[[], object]) -> None:
        """Blocks this thread until frames or the end of a call have made `done` true."""
        with self._changed:
            self._waiting += 1
            try:
                self._changed.wait_for(done)
            finally:
                self._waiting -= 1

    async def wait_async(self, number: int, done: Callable[[], object]) -> None:
        """The same for a coroutine of that call."""
        await asyncio.to_thread(self.wait, done)

    def poll(self) -> None:  # noqa: B027
        """Takes in the frames that have arrived, where nothing else reads them during a call."""

    def open(self, number: int, head: CallHead, body: bytes) -> Call:
        """From now on, frames with this number reach the call."""
        call = self._calls[number] = Call(self, number, head, body)
        return call

    def forget(self, call: Call) -> None:
        self._calls.pop(call.number, None)
        self._wake()

    def _wake(self) -> None:
        if self._waiting:
            with self._changed:
                self._changed.notify_all()

    def _gather(self, call: Call) -> None:
        self._gathered.append(call)
        if len(self._gathered) == self._batch_size:
            batch, self._gathered, self._batch_size = Batch(self._gathered), [], 0
            self._begin(batch)

    def _accept(self, frame: Frame) -> Call | None:
        """Applies a frame, and returns the earlier call that it concerns."""
        kind, number, head, body = frame
        if kind == Kind.CALL:
            begin = self._gather if self._batch_size else self._begin
            begin(self.open(number, read_call_head(head), body))
            return None
        if kind == Kind.PING:
            self.channel.send(Kind.PONG)
        elif kind == Kind.BATCH:
            self._batch_size = number
        elif call := self._calls.get(number):
            if kind == Kind.CANCEL:
                call.cancel()
            elif kind == Kind.CHUNK and call.stream:
                call.stream.put(body)
            elif kind == Kind.TAKEN:
                call.taken_items, call.taken_bytes = json.loads(head)
            else:
                answer = json.loads(head)
                call.answers[answer["question"]] = answer | {"body": body}
            self._wake()
            return call
        return None


def event_loop() -> asyncio.AbstractEventLoop:
    """The one that the import used, if it is open: clients made then are bound to it."""
    with warnings.catch_warnings(action="ignore"), suppress(RuntimeError):
        if not (loop := asyncio.get_event_loop()).is_closed():
            return loop
    return asyncio.new_event_loop()


async def _tasks_since(earlier: set[asyncio.Task[object]]) -> None:
    await asyncio.sleep(0.001)
    while started := asyncio.all_tasks() - earlier - {asyncio.current_task()}:
        await asyncio.wait(started)
