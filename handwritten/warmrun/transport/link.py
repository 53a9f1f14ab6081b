"""A connection to one gRPC server, made when it is first needed and again after it breaks."""

import asyncio
from dataclasses import dataclass
from time import monotonic
from typing import Any

import grpc
from grpc import aio

from warmrun.common.peers import CredentialSource
from warmrun.common.tasks import stop
from warmrun.transport import socket_rpc
from warmrun.transport.call_client import CallClient
from warmrun.transport.duplex import MESSAGE_BYTES
from warmrun.transport.statuses import translated
from warmrun_api.errors import OwnerUnreachable, WarmrunError
from warmrun_api.grpc.warmrun_v1_pb2_grpc import CallsStub
from warmrun_api.limits import PEER_CONNECT_SECONDS

_REDIAL_SECONDS = 0.25
_OPTIONS = [
    ("grpc.max_receive_message_length", MESSAGE_BYTES),
    ("grpc.max_metadata_size", MESSAGE_BYTES // 32),
    ("grpc.enable_retries", 0),
    ("grpc.enable_http_proxy", 0),
    # Or a new channel would inherit the backoff of the last.
    ("grpc.use_local_subchannel_pool", 1),
]


@dataclass(frozen=True)
class Session:
    """A channel while it is up. A server that speaks only `executor.v1` has no call stream."""

    channel: aio.Channel
    calls: CallClient | None


class Link:
    """Each session has a channel of its own, and so the credentials of its time.

    With `credentials`, the server must hold the name `identity`.
    """

    def __init__(
        self, address: str, credentials: CredentialSource | None = None, identity: str = ""
    ) -> None:
        self._address = address
        self._credentials = credentials
        self._identity = identity
        self._session: Session | None = None
        # Gives the new session, or why there is none.
        self._dialing: asyncio.Future[Session | str] | None = None
        self._failure = ""
        self._redial_at = 0.0
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def idle(self) -> bool:
        return not self._tasks

    async def session(self) -> Session:
        """Raises `OwnerUnreachable`, at once if the last try has only just failed."""
        session = self._session
        if session is not None and (session.calls is None or session.calls.open):
            return session
        if self._dialing is None or (self._dialing.done() and monotonic() >= self._redial_at):
            self._dialing = asyncio.get_running_loop().create_future()
            task = asyncio.create_task(self._hold_session(self._dialing))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        dialing = self._dialing
        # A server that failed last time may hang again, while another could take the call.
        await asyncio.wait([dialing], timeout=_REDIAL_SECONDS if self._failure else None)
        outcome = dialing.result() if dialing.done() else self._failure
        if isinstance(outcome, str):
            raise OwnerUnreachable(f"cannot reach {self._address}: {outcome}")
        return outcome

    async def close(self) -> None:
        await stop(self._tasks)

    async def _hold_session(self, dialing: asyncio.Future[Session | str]) -> None:
        session, failure = None, "the connection was closed"
        try:
            async with self._new_channel() as channel, socket_rpc.dialing(self._address) as plain:
                calls = await self._greet(plain or CallsStub(channel).Exchange())
                session = self._session = Session(channel, calls)
                self._failure = ""
                dialing.set_result(session)
                if session.calls is not None:
                    await session.calls.run()
                else:
                    await channel.wait_for_state_change(grpc.ChannelConnectivity.READY)
        except WarmrunError as error:
            failure = error.detail
        except TimeoutError:
            failure = f"no answer within the limit of {PEER_CONNECT_SECONDS} s"
        finally:
            if self._session is session:
                self._session = None
            if not dialing.done():
                self._failure, self._redial_at = failure, monotonic() + _REDIAL_SECONDS
                dialing.set_result(failure)

    async def _greet(self, rpc: Any) -> CallClient | None:
        async with asyncio.timeout(PEER_CONNECT_SECONDS):
            with translated():
                try:
                    if await rpc.read() is aio.EOF:
                        raise OwnerUnreachable("the server is stopping")
                except aio.AioRpcError as error:
                    if error.code() == grpc.StatusCode.UNIMPLEMENTED:
                        return None
                    raise
        return CallClient(rpc, self._address, rpc.cancel)

    def _new_channel(self) -> aio.Channel:
        if self._credentials is None:
            return aio.insecure_channel(self._address, _OPTIONS)
        own = self._credentials()
        tls = grpc.ssl_channel_credentials(own.authority, own.key, own.certificate)
        expected = ("grpc.ssl_target_name_override", self._identity)
        return aio.secure_channel(self._address, tls, [*_OPTIONS, expected])
