"""What both ways of serving calls have in common."""

import json
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable

from .call import Call
from .channel import Channel
from .frames import Frame, Kind
from .handler import Handler
from .launch import Launch


class Server(ABC):
    def __init__(self, channel: Channel, launch: Launch, handler: Handler, scratch: str) -> None:
        self.channel = channel
        self.contract = launch.contract
        self.outputs_file = f"{scratch}/outputs"
        self._invoke = handler.invoke
        self._calls: dict[int, Call] = {}
        self._changed = threading.Condition()
        self._waiting = 0

    @abstractmethod
    def serve(self) -> None:
        """Serves calls until the channel closes, and then raises EOFError."""

    @abstractmethod
    def _begin(self, call: Call) -> None: ...

    def wait(self, done: Callable[[], object]) -> None:
        """Blocks this thread until frames or the end of a call have made `done` true."""
        with self._changed:
            self._waiting += 1
            try:
                self._changed.wait_for(done)
            finally:
                self._waiting -= 1

    def forget(self, call: Call) -> None:
        self._calls.pop(call.number, None)
        self._wake()

    def _wake(self) -> None:
        if self._waiting:
            with self._changed:
                self._changed.notify_all()

    def _accept(self, frame: Frame) -> Call | None:
        """Applies a frame, and returns the earlier call that it concerns."""
        kind, number, head, body = frame
        if kind == Kind.CALL:
            self._calls[number] = Call(self, number, head, body)
            self._begin(self._calls[number])
            return None
        if call := self._calls.get(number):
            if kind == Kind.CANCEL:
                call.cancelled = True
            elif kind == Kind.TAKEN:
                call.taken_items, call.taken_bytes = json.loads(head)
            else:
                answer = json.loads(head)
                call.answers[answer["question"]] = answer
            self._wake()
        return call
