"""The sending end of the call stream."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable
from itertools import count

from warmrun.common.flow import Window, send_body
from warmrun.common.tasks import spawn
from warmrun.contracts.features import Features, needed_by_call, require
from warmrun.contracts.invoker import Call, Reply, Stream, StreamEnd
from warmrun.contracts.spawned import AttemptReport, AttemptRequest
from warmrun.transport.rpc.messages import (
    pack_call,
    pack_error,
    pack_request,
    unpack_end,
    unpack_error,
    unpack_reply,
    unpack_report,
)
from warmrun.transport.stream.duplex import WINDOW_BYTES, Duplex, Rpc, duplex_over
from warmrun.transport.stream.socket_rpc import SocketRpc
from warmrun.worker.frames import chunk_cost
from warmrun_api.errors import ConnectionLost, Internal, OwnerUnreachable, WarmrunError
from warmrun_api.features import Feature
from warmrun_api.grpc import warmrun_v1_pb2 as pb

# None says that the answer is a stream.
Arrival = Reply | StreamEnd | AttemptReport | WarmrunError | None


class CallClient:
    """Makes calls over one stream, on which the server has sent `greeting` as its first batch.

    `hang_up` ends that stream, once the server wants it ended.
    """

    def __init__(
        self, rpc: Rpc, peer: str, greeting: pb.Batch, hang_up: Callable[[], object]
    ) -> None:
        self.open = True
        self.features: Features = frozenset(greeting.features)
        self._duplex = duplex_over(rpc)
        self._socket = rpc if isinstance(rpc, SocketRpc) else None
        self._peer = peer
        self._hang_up = hang_up
        self._ids = count(1)
        self._calls: dict[int, _RemoteCall] = {}

    @property
    def silent(self) -> bool:
        return self._duplex.silent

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
                call.finish(failure(f"lost the connection to {self._peer}: {reason}"))

    async def invoke(self, call: Call) -> Reply | Stream:
        self._require_reachable()
        if needs := needed_by_call(call.envelope):
            require(needs, self.features, self._peer)
        call_id, body = next(self._ids), call.envelope.body
        batch = self._duplex.batch_for(len(body) if isinstance(body, bytes) else 0)
        frame = batch.frames.add(call_id=call_id)
        pack_call(call, frame.call)
        remote = self._calls[call_id] = _RemoteCall(self, call_id, batch)
        if not isinstance(body, bytes):
            remote.upload = _Upload(self._duplex, call_id, body)
        try:
            answer = await remote.arrival()
        except asyncio.CancelledError:
            frame.ClearField("call")  # if it is still unsent, it now never runs
            self.cancel(call_id)
            raise
        return answer if isinstance(answer, Reply) else remote

    async def spawned(self, request: AttemptRequest) -> AttemptReport:
        self._require_reachable()
        envelope = request.call.envelope
        require((Feature.SPAWNED_CALLS, *needed_by_call(envelope)), self.features, self._peer)
        assert isinstance(envelope.body, bytes)
        call_id, batch = next(self._ids), self._duplex.batch_for(len(envelope.body))
        pack_request(request, batch.frames.add(call_id=call_id).attempt)
        remote = self._calls[call_id] = _RemoteCall(self, call_id, batch)
        try:
            report = await remote.arrival()
        except asyncio.CancelledError:
            self.cancel(call_id)
            raise
        assert isinstance(report, AttemptReport)
        return report

    def grant(self, call_id: int, credit: int) -> None:
        if call_id in self._calls:
            self._duplex.batch_for().frames.add(call_id=call_id, credit=credit)

    def cancel(self, call_id: int) -> None:
        if call := self._calls.pop(call_id, None):
            call.stop_upload()
            self._duplex.batch_for().frames.add(call_id=call_id, cancel=True)
            self._leave_if_done()

    def _require_reachable(self) -> None:
        """A call that is refused here can still go elsewhere, and one that was sent cannot."""
        if not self.open:
            raise OwnerUnreachable(f"{self._peer} takes no more calls")
        if self._socket and self._socket.stalled:
            raise OwnerUnreachable(f"{self._peer} does not answer on the network")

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
                self._calls.pop(frame.call_id).finish(unpack_reply(frame.reply))
            case "problem_json":
                self._calls.pop(frame.call_id).finish(unpack_error(frame.problem_json))
            case "report":
                self._calls.pop(frame.call_id).finish(unpack_report(frame.report))
            case "streaming":
                self._calls[frame.call_id].deliver(None)
            case "item":
                self._calls[frame.call_id].deliver(unpack_reply(frame.item))
            case "end":
                self._calls.pop(frame.call_id).finish(unpack_end(frame.end))
            case "credit" if upload := self._calls[frame.call_id].upload:
                upload.grant(frame.credit)

    def _leave_if_done(self) -> None:
        if not self.open and not self._calls:
            self._hang_up()


class _Upload:
    """Sends a streamed body, from when the server first asks for it."""

    def __init__(self, duplex: Duplex, call_id: int, body: AsyncIterator[bytes]) -> None:
        self.task: asyncio.Task[None] | None = None
        self._duplex, self._id, self._body = duplex, call_id, body
        self._window = Window()

    def grant(self, credit: int) -> None:
        self._window.grow(credit)
        self.task = self.task or spawn(self._run())

    async def _run(self) -> None:
        try:
            await send_body(self._body, self._window, self._send)
        except WarmrunError as error:
            self._fail(error)
        except Exception:
            self._fail(Internal("a server could not read it; its log has the cause"))
            raise

    def _send(self, chunk: bytes) -> None:
        self._duplex.batch_for(len(chunk)).frames.add(call_id=self._id, chunk=chunk)

    def _fail(self, error: WarmrunError) -> None:
        self._duplex.batch_for().frames.add(call_id=self._id, problem_json=pack_error(error))


class _RemoteCall:
    """A call that waits for its answer, and then the `Stream` if the answer is one."""

    def __init__(self, client: CallClient, call_id: int, batch: pb.Batch) -> None:
        # The batch that holds the call, until something comes back.
        self.batch: pb.Batch | None = batch
        self.upload: _Upload | None = None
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

    def finish(self, last: Arrival) -> None:
        self.stop_upload()
        self.deliver(last)

    def stop_upload(self) -> None:
        if self.upload and self.upload.task:
            self.upload.task.cancel()

    async def arrival(self) -> Reply | StreamEnd | AttemptReport | None:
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
        if self._over or not isinstance(element := await self.arrival(), Reply | StreamEnd):
            raise StopAsyncIteration
        if isinstance(element, StreamEnd):
            self._over = True
            return element
        self._consumed += chunk_cost(element.output)
        if self._consumed >= WINDOW_BYTES // 2:
            self._client.grant(self._id, self._consumed)
            self._consumed = 0
        return element

    async def aclose(self) -> None:
        self._over = True
        self._client.cancel(self._id)
