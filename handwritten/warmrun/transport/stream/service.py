"""The serving end of the call stream."""

import asyncio
import logging
from typing import Any, Protocol

from grpc import aio

from warmrun.common.flow import ReceivedBody, Window
from warmrun.common.tasks import spawn
from warmrun.contracts.features import OWN_FEATURES
from warmrun.contracts.invoker import Call, Invoker, Reply, Stream
from warmrun.contracts.spawned import Keeper
from warmrun.transport.rpc.messages import (
    pack_end,
    pack_error,
    pack_reply,
    pack_report,
    unpack_call,
    unpack_error,
    unpack_request,
)
from warmrun.transport.stream.duplex import WINDOW_BYTES, Rpc, duplex_over
from warmrun.transport.stream.socket_rpc import SocketRpc
from warmrun.worker.frames import chunk_cost
from warmrun_api.errors import Cancelled, Forbidden, Internal, WarmrunError
from warmrun_api.grpc import warmrun_v1_pb2 as pb
from warmrun_api.grpc.warmrun_v1_pb2_grpc import CallsServicer

log = logging.getLogger(__name__)


class Served(Invoker, Keeper, Protocol):
    pass


class CallService(CallsServicer):
    """With a `dispatcher`, only the holder of that name may send or ask about spawned calls."""

    def __init__(self, served: Served, dispatcher: str | None = None) -> None:
        self._served, self._dispatcher = served, dispatcher
        self._streams: set[_CallStream] = set()
        self._closed = False

    async def Exchange(  # type: ignore[override]
        self, request_iterator: object, context: aio.ServicerContext[Any, Any]
    ) -> None:
        await self.carry(context)

    async def carry(self, rpc: aio.ServicerContext[Any, Any] | SocketRpc) -> None:
        if self._closed:
            return
        may_spawn = not self._dispatcher or self._dispatcher.encode() in (
            rpc.peer_identities() or ()
        )
        stream = _CallStream(self._served, rpc, may_spawn)
        self._streams.add(stream)
        try:
            await stream.run()
        finally:
            self._streams.remove(stream)

    def close(self) -> None:
        """Asks each client to leave. The calls that it has sent by then are still served."""
        self._closed = True
        for stream in self._streams:
            stream.duplex.batch_for().closing = True


class _CallStream:
    """One client's calls. Each runs in a task of its own, which a cancel frame cancels."""

    def __init__(self, served: Served, rpc: Rpc, may_spawn: bool) -> None:
        self.duplex = duplex_over(rpc)
        self._served, self._may_spawn = served, may_spawn
        self._loop = asyncio.get_running_loop()
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._windows: dict[int, Window] = {}
        self._bodies: dict[int, ReceivedBody] = {}

    async def run(self) -> None:
        # This first batch also tells the client that it has been accepted.
        self.duplex.batch_for().features.extend(sorted(OWN_FEATURES))
        try:
            await self.duplex.run(self._receive)
        finally:
            while self._tasks:
                self._tasks.popitem()[1].cancel()

    def _receive(self, batch: pb.Batch) -> None:
        for frame in batch.frames:
            call_id = frame.call_id
            match frame.WhichOneof("kind"):
                case "call":
                    stream = self._expect_body(call_id) if frame.call.streamed else None
                    answering = self._answer(call_id, unpack_call(frame.call, stream))
                    # It reports every failure itself, and `spawn` would cost each call time.
                    self._tasks[call_id] = asyncio.Task(answering, loop=self._loop, name="call")
                case "attempt":
                    self._tasks[call_id] = spawn(self._report(call_id, frame.attempt))
                case "cancel" if call_id in self._tasks:
                    self._tasks.pop(call_id).cancel()
                    self._bodies.pop(call_id, None)
                case "credit" if call_id in self._windows:
                    self._windows[call_id].grow(frame.credit)
                case "chunk" if call_id in self._bodies:
                    self._bodies[call_id].put(frame.chunk)
                case "problem_json" if call_id in self._bodies:
                    self._bodies[call_id].put(unpack_error(frame.problem_json))

    def _expect_body(self, call_id: int) -> ReceivedBody:
        body = self._bodies[call_id] = ReceivedBody(
            lambda credit: self.duplex.batch_for().frames.add(call_id=call_id, credit=credit)
        )
        return body

    async def _answer(self, call_id: int, call: Call) -> None:
        try:
            answer = await self._served.invoke(call)
            if isinstance(answer, Reply):
                batch = self.duplex.batch_for(len(answer.output) + len(answer.logs))
                pack_reply(answer, batch.frames.add(call_id=call_id).reply)
            else:
                await self._relay(call_id, answer)
        except WarmrunError as error:
            self._fail(call_id, error.with_traceback(None))  # Its frames hold it in a cycle.
        except asyncio.CancelledError:
            if call_id in self._tasks:  # the client did not ask for it, and still waits
                self._fail(call_id, Cancelled("the server cancelled the call"))
            raise
        except Exception:
            about = {"run_uid": call.target.uid, "invocation_id": call.envelope.invocation_id}
            log.exception("A call failed", extra=about)
            self._fail(call_id, Internal("a server failed during the call; its log has the cause"))
        finally:
            self._tasks.pop(call_id, None)
            self._bodies.pop(call_id, None)

    async def _report(self, call_id: int, request: pb.AttemptRequest) -> None:
        try:
            if not self._may_spawn:
                raise Forbidden("only a dispatcher may send or ask about spawned calls")
            report = await self._served.spawned(unpack_request(request))
            size = len(report.outcome.output) if isinstance(report.outcome, Reply) else 0
            pack_report(report, self.duplex.batch_for(size).frames.add(call_id=call_id).report)
        except WarmrunError as error:
            self._fail(call_id, error.with_traceback(None))
        except BaseException:
            if call_id in self._tasks:  # the client still waits
                self._fail(call_id, Internal("a server failed to answer; its log has the cause"))
            raise
        finally:
            self._tasks.pop(call_id, None)

    async def _relay(self, call_id: int, stream: Stream) -> None:
        window = self._windows[call_id] = Window(WINDOW_BYTES)
        try:
            self.duplex.batch_for().frames.add(call_id=call_id, streaming=True)
            while isinstance(element := await anext(stream), Reply):
                batch = self.duplex.batch_for(len(element.output))
                pack_reply(element, batch.frames.add(call_id=call_id).item)
                await window.spend(chunk_cost(element.output))
        finally:
            del self._windows[call_id]
            await stream.aclose()
        self.duplex.batch_for(len(element.logs)).frames.add(call_id=call_id, end=pack_end(element))

    def _fail(self, call_id: int, error: WarmrunError) -> None:
        problem = pack_error(error)
        self.duplex.batch_for(len(problem)).frames.add(call_id=call_id, problem_json=problem)
