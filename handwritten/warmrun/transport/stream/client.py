"""The sending end of the call stream."""

import asyncio
from collections import deque
from collections.abc import Callable
from itertools import count

from warmrun.contracts.invoker import Call, Reply, Stream, StreamEnd
from warmrun.transport.rpc.messages import pack_call, unpack_end, unpack_error, unpack_reply
from warmrun.transport.stream.duplex import WINDOW_BYTES, Duplex, Rpc, window_cost
from warmrun_api.errors import ConnectionLost, OwnerUnreachable, WarmrunError
from warmrun_api.grpc import warmrun_v1_pb2 as pb

# None says that the answer is a stream.
Arrival = Reply | StreamEnd | WarmrunError | None


class CallClient:
    """Makes calls over one stream. `hang_up` ends that stream, once the server wants it ended."""

    def __init__(self, rpc: Rpc, peer: str, hang_up: Callable[[], object]) -> None:
        self.open = True
        self._duplex = Duplex(rpc)
        self._peer = peer
        self._hang_up = hang_up
        self._ids = count(1)
        self._calls: dict[int, _RemoteCall] = {}

    async def run(self) -> None:
        """Returns when the stream has ended, and with it every call."""
        reason = "the connection was closed"
        try:
            reason = await self._duplex.run(self._receive)
        finally:
            self.open = False
            while self._calls:
                _, call = self._calls.popitem()
                unsent = call.batch is not None and self._duplex.is_unsent(call.batch)
                failure = OwnerUnreachable if unsent else ConnectionLost
                call.deliver(failure(f"lost the connection to {self._peer}: {reason}"))

    async def invoke(self, call: Call) -> Reply | Stream:
        if not self.open:
            raise OwnerUnreachable(f"{self._peer} takes no more calls")
        call_id = next(self._ids)
        batch = self._duplex.batch_for(len(call.body))
        frame = batch.frames.add(call_id=call_id)
        pack_call(call, frame.call)
        remote = self._calls[call_id] = _RemoteCall(self, call_id, batch)
        try:
            answer = await remote.arrival()
        except asyncio.CancelledError:
            frame.ClearField("call")  # if it is still unsent, it now never runs
            self.cancel(call_id)
            raise
        return answer if isinstance(answer, Reply) else remote

    def grant(self, call_id: int, credit: int) -> None:
        if call_id in self._calls:
            self._duplex.batch_for().frames.add(call_id=call_id, credit=credit)

    def cancel(self, call_id: int) -> None:
        if self._calls.pop(call_id, None):
            self._duplex.batch_for().frames.add(call_id=call_id, cancel=True)
            self._leave_if_done()

    def _receive(self, batch: pb.Batch) -> None:
        for frame in batch.frames:
            if frame.call_id in self._calls:
                self._dispatch(frame)
        if batch.closing:
            self.open = False
        self._leave_if_done()

    def _dispatch(self, frame: pb.Frame) -> None:
        match frame.WhichOneof("kind"):
            case "reply":
                self._calls.pop(frame.call_id).deliver(unpack_reply(frame.reply))
            case "problem_json":
                self._calls.pop(frame.call_id).deliver(unpack_error(frame.problem_json))
            case "streaming":
                self._calls[frame.call_id].deliver(None)
            case "item":
                self._calls[frame.call_id].deliver(unpack_reply(frame.item))
            case "end":
                self._calls.pop(frame.call_id).deliver(unpack_end(frame.end))

    def _leave_if_done(self) -> None:
        if not self.open and not self._calls:
            self._hang_up()


class _RemoteCall:
    """A call that waits for its answer, and then the `Stream` if the answer is one."""

    def __init__(self, client: CallClient, call_id: int, batch: pb.Batch) -> None:
        # The batch that holds the call, until something comes back.
        self.batch: pb.Batch | None = batch
        self._client = client
        self._id = call_id
        self._arrivals: deque[Arrival] = deque()
        self._waiter: asyncio.Future[None] | None = None
        self._consumed = 0
        self._over = False

    def deliver(self, arrival: Arrival) -> None:
        self.batch = None
        self._arrivals.append(arrival)
        if self._waiter is not None and not self._waiter.done():
            self._waiter.set_result(None)

    async def arrival(self) -> Reply | StreamEnd | None:
        if not self._arrivals:
            self._waiter = asyncio.get_running_loop().create_future()
            await self._waiter
        arrival = self._arrivals.popleft()
        if isinstance(arrival, WarmrunError):
            self._over = True
            raise arrival
        return arrival

    def __aiter__(self) -> "_RemoteCall":
        return self

    async def __anext__(self) -> Reply | StreamEnd:
        if self._over or (element := await self.arrival()) is None:
            raise StopAsyncIteration
        if isinstance(element, StreamEnd):
            self._over = True
            return element
        self._consumed += window_cost(element.output)
        if self._consumed >= WINDOW_BYTES // 2:
            self._client.grant(self._id, self._consumed)
            self._consumed = 0
        return element

    async def aclose(self) -> None:
        self._over = True
        self._client.cancel(self._id)
