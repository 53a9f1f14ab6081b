"""One call for each of many inputs. The calls run on an event loop, also for a blocking caller."""

import asyncio
import heapq
import random
import sys
import threading
import time
from collections import deque
from collections.abc import (
    AsyncGenerator,
    AsyncIterable,
    Callable,
    Coroutine,
    Generator,
    Iterable,
    Mapping,
)
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, replace
from queue import SimpleQueue
from typing import Any

from warmrun.sdk import calls
from warmrun.sdk.calls import MapOptions
from warmrun_api import errors, limits
from warmrun_api.errors import InvalidRequest, WarmrunError
from warmrun_api.exchange import replies
from warmrun_api.exchange.async_session import AsyncSession
from warmrun_api.exchange.replies import Document
from warmrun_api.exchange.request import EncodedJson, encode_json
from warmrun_api.exchange.server import Server

# While a slow call holds up the order, this many times `concurrency` inputs may be read past it.
_LOOKAHEAD = 8
_FIRST_PAUSE, _LONGEST_PAUSE = 0.02, 1.0
_NO_ROOM = (errors.Busy, errors.QueueFull, errors.QueueTimeout)
_BAD_INPUT = (errors.InvalidInput, errors.InvalidRequest, errors.RequestTooLarge)


@dataclass(slots=True)
class Item:
    """An input, and then its call's result or error."""

    index: int
    input: Any
    result: Document | None = None
    error: Exception | None = None

    def value(self, with_input: bool) -> Any:
        value = self.result.get("output") if self.result else self.error
        return (self.input, value) if with_input else value


def encode_input(value: Any) -> bytes:
    return encode_json(value, limits.REQUEST_BODY_BYTES)


@dataclass(frozen=True, slots=True)
class Map:
    server: Server
    namespace: str
    name: str
    options: MapOptions
    concurrency: int = limits.CLIENT_MAP_CONCURRENCY
    ordered: bool = True
    return_exceptions: bool = False
    # Gives an input's JSON. A `WarmrunError` from it is the failure of that input.
    encode: Callable[[Any], bytes] = encode_input

    def __post_init__(self) -> None:
        if not isinstance(self.concurrency, int) or self.concurrency < 1:
            raise InvalidRequest(f"concurrency must be 1 or more, not {self.concurrency!r}")
        if unknown := self.options.keys() - MapOptions.__optional_keys__:
            raise TypeError(f"map() got an unexpected keyword argument {min(unknown)!r}")

    def over(self, inputs: Iterable[Any]) -> Generator[Item, None, None]:
        """Reads the inputs on the caller's thread, since some, such as cursors, allow no other."""
        unread = iter(_collection(inputs))
        window, ended = _Window(self), SimpleQueue[Item]()
        with _sending_from_a_thread(self, ended.put) as send:
            while not window.is_finished:
                if window.has_room:
                    try:
                        send(*window.add(next(unread)))
                    except StopIteration:
                        window.close()
                    except Exception as error:
                        window.close(error)
                if window.running and not (window.has_room and ended.empty()):
                    yield from window.settle(ended.get())
        window.raise_failure()

    async def over_async(
        self, inputs: Iterable[Any] | AsyncIterable[Any]
    ) -> AsyncGenerator[Item, None]:
        """Gives results also while it waits for an input."""
        unread = aiter(_asynchronous(_collection(inputs)))
        window, ended, room = _Window(self), asyncio.Queue[Item | None](), asyncio.Event()

        async def read() -> None:
            try:
                async for each in unread:
                    if window.is_closed:
                        break
                    sender.send(*window.add(each))
                    while not window.has_room:
                        room.clear()
                        await room.wait()
                window.close()
            except Exception as error:
                window.close(error)
            ended.put_nowait(None)

        async with _sending(self, ended.put_nowait) as sender:
            sender.start(read())
            while not window.is_finished:
                if item := await ended.get():
                    for ready in window.settle(item):
                        yield ready
                    room.set()
        window.raise_failure()


class _Window:
    """Decides when another input may be read, and which results are due. It does no I/O."""

    def __init__(self, plan: Map) -> None:
        self.running = 0
        self.is_closed = False
        self._plan = plan
        self._read = 0
        self._given = 0
        self._early: dict[int, Item] = {}
        self._failure: Exception | None = None

    @property
    def has_room(self) -> bool:
        most, ahead = self._plan.concurrency, self._read - self._given
        return not self.is_closed and self.running < most and ahead < _LOOKAHEAD * most

    @property
    def is_finished(self) -> bool:
        return self.is_closed and not self.running

    def add(self, value: Any) -> tuple[Item, bytes]:
        """Encodes the input at once, since whoever gave it may go on to change it."""
        item, body = Item(self._read, value), b""
        try:
            body = self._plan.encode(value)
        except WarmrunError as error:
            item.error = error
        self._read += 1
        self.running += 1
        return item, body

    def close(self, failure: Exception | None = None) -> None:
        """Reads no more. The failure is raised after the results of the calls that are running."""
        self.is_closed = True
        self._failure = self._failure or failure

    def settle(self, item: Item) -> Generator[Item, None, None]:
        """Takes a call that has ended, and gives those that are now due."""
        self.running -= 1
        if item.error and (not self._plan.return_exceptions or _would_recur(item.error)):
            self.close(item.error)
        self._early[item.index if self._plan.ordered else self._given] = item
        while due := self._early.pop(self._given, None):
            self._given += 1
            returned = self._plan.return_exceptions and isinstance(due.error, WarmrunError)
            if due.error and not returned:
                due.error.add_note(f"It came from the map's input at index {due.index}.")
                raise due.error
            yield due

    def raise_failure(self) -> None:
        if self._failure:
            raise self._failure


def _would_recur(error: Exception) -> bool:
    """Whether any other input would fail in the same way, as when there is no such Function."""
    if not isinstance(error, WarmrunError):
        return True
    return error.executed == "no" and not isinstance(error, _BAD_INPUT)


class _Throttle:
    """Limits the calls in flight to what the Function has accepted. Earlier inputs go first."""

    def __init__(self, most: int) -> None:
        self.sent = 0
        self._most = most
        self._limit = float(most)
        self._waiting: list[tuple[int, asyncio.Future[None]]] = []

    async def enter(self, index: int) -> None:
        if not self._waiting and self.sent + 1 <= self._limit:
            self.sent += 1
            return
        turn = asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting, (index, turn))
        self._admit()
        await turn

    async def reenter(self, index: int) -> None:
        """After a refusal, lowers the limit to the calls still in flight, and waits again."""
        self.sent -= 1
        self._limit = max(1, self.sent)
        await self.enter(index)

    def leave(self) -> None:
        """The limit grows by one for each round of calls, in case there is more room by now."""
        self.sent -= 1
        self._limit = min(self._most, self._limit + 1 / self._limit)
        self._admit()

    def _admit(self) -> None:
        while self._waiting and self.sent + 1 <= self._limit:
            _, turn = heapq.heappop(self._waiting)
            if not turn.cancelled():
                self.sent += 1
                turn.set_result(None)


class _Sender:
    """Makes the calls of one map, and hands over each item when its call has ended."""

    def __init__(self, plan: Map, deliver: Callable[[Item], None]) -> None:
        self._plan, self._deliver = plan, deliver
        # The session must not resend: it would wait a whole Retry-After, though our own calls free
        # room sooner.
        self._session = AsyncSession(replace(plan.server, retry_seconds=0))
        self._throttle = _Throttle(plan.concurrency)
        self._tasks: set[asyncio.Task[None]] = set()
        self._last_answer = time.monotonic()

    def send(self, item: Item, body: bytes) -> None:
        if item.error:
            self._deliver(item)
        else:
            self.start(self._complete(item, EncodedJson(body)))

    def start(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.ensure_future(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def close(self) -> None:
        """Hangs up on the calls that are running, which cancels them."""
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self._session.close()

    async def _complete(self, item: Item, body: EncodedJson) -> None:
        began = time.monotonic()
        await self._throttle.enter(item.index)
        try:
            item.result = await self._call(item.index, body, began)
        except Exception as error:
            item.error = error
        if not isinstance(item.error, _NO_ROOM):
            self._last_answer = time.monotonic()
        self._throttle.leave()
        self._deliver(item)

    async def _call(self, index: int, body: EncodedJson, began: float) -> Document:
        plan, pause, resends = self._plan, _FIRST_PAUSE, None
        while True:
            reply = calls.call_async(self._session, plan.namespace, plan.name, body, **plan.options)
            try:
                return replies.call_result([document async for document in reply])
            except _NO_ROOM as error:
                if error.executed != "no":
                    raise
                # If other calls of ours are in flight, wait for one to end. If there are none,
                # sleep.
                if self._throttle.sent == 1:
                    refused_for = time.monotonic() - max(began, self._last_answer)
                    if refused_for > limits.CLIENT_PATIENCE_SECONDS:
                        raise
                    await asyncio.sleep(pause * random.uniform(0.5, 1))
                    pause = min(2 * pause, _LONGEST_PAUSE)
                await self._throttle.reenter(index)
            except WarmrunError as error:
                resends = resends or replies.Resends(plan.server)
                await asyncio.sleep(resends.pause_after(error))


@asynccontextmanager
async def _sending(plan: Map, deliver: Callable[[Item], None]) -> AsyncGenerator[_Sender, None]:
    sender = _Sender(plan, deliver)
    try:
        yield sender
    finally:
        await sender.close()


@contextmanager
def _sending_from_a_thread(
    plan: Map, deliver: Callable[[Item], None]
) -> Generator[Callable[[Item, bytes], object], None, None]:
    """Sends from a thread. Calls then go on while the caller works, even if it has its own loop."""
    sender, loop = _Sender(plan, deliver), asyncio.new_event_loop()
    handed: deque[tuple[Item, bytes]] = deque()
    waking = threading.Lock()

    def hand_over(item: Item, body: bytes) -> None:
        """Inputs share a wake-up of the loop, which costs a system call and a change of threads."""
        handed.append((item, body))
        if waking.acquire(blocking=False):
            loop.call_soon_threadsafe(send_handed)

    def send_handed() -> None:
        waking.release()
        while handed:
            sender.send(*handed.popleft())

    def serve() -> None:
        loop.run_forever()
        loop.run_until_complete(sender.close())
        loop.run_until_complete(loop.shutdown_asyncgens())
        loop.close()

    thread = threading.Thread(target=serve, name="warmrun-map", daemon=True)
    thread.start()
    try:
        yield hand_over
    finally:
        loop.call_soon_threadsafe(loop.stop)
        # The garbage collector may come here on any thread, even after the others have stopped.
        if thread is not threading.current_thread() and not sys.is_finalizing():
            thread.join()


def _collection(inputs: Any) -> Any:
    """Refuses text and dicts. They are iterable, but nobody means a call for each letter or key."""
    if isinstance(inputs, str | bytes | Mapping):
        kind = type(inputs).__name__
        raise InvalidRequest(f"inputs must be a list or an iterator of inputs, not one {kind}")
    return inputs


def _asynchronous(inputs: Iterable[Any] | AsyncIterable[Any]) -> AsyncIterable[Any]:
    async def each_of(values: Iterable[Any]) -> AsyncGenerator[Any, None]:
        for value in values:
            yield value

    return inputs if isinstance(inputs, AsyncIterable) else each_of(inputs)
