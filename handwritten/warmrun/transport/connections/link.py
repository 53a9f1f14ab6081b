"""A connection to one server, made when it is first needed and again after it breaks."""

import asyncio
from time import monotonic

from warmrun.common.tasks import spawn, stop
from warmrun.contracts.features import Features
from warmrun.transport.connections.destinations import Destination
from warmrun.transport.connections.session import Session
from warmrun_api.errors import OwnerUnreachable, WarmrunError
from warmrun_api.limits import PEER_CONNECT_SECONDS, PEER_SILENCE_SECONDS

_REDIAL_SECONDS = 0.25


class Link:
    def __init__(self, destination: Destination) -> None:
        # Those of the server, when it was last reached.
        self.features: Features = frozenset()
        self._destination = destination
        self._session: Session | None = None
        # Gives the new session, or why there is none.
        self._dialing: asyncio.Future[Session | str] | None = None
        self._failure = ""
        self._was_silent = False
        self._dialed_at = self._redial_at = 0.0
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def idle(self) -> bool:
        return not self._tasks

    async def session(self) -> Session:
        """Raises `OwnerUnreachable`, at once if the last try has only just failed."""
        session = self._session
        if session is not None and session.usable:
            return session
        if self._dialing is None or (self._dialing.done() and monotonic() >= self._redial_at):
            self._dialing = asyncio.get_running_loop().create_future()
            self._dialed_at = monotonic()
            task = spawn(self._hold_session(self._dialing))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        dialing = self._dialing
        await asyncio.wait([dialing], timeout=self._patience())
        outcome = dialing.result() if dialing.done() else self._failure
        if isinstance(outcome, str):
            raise OwnerUnreachable(f"cannot reach {self._destination.address}: {outcome}")
        return outcome

    async def close(self) -> None:
        await stop(self._tasks)

    def _patience(self) -> float | None:
        """How long to wait for a connection.

        It is short after a failure, since another Pod may serve.
        """
        if self._was_silent:
            return max(self._dialed_at + _REDIAL_SECONDS - monotonic(), 0)
        return _REDIAL_SECONDS if self._failure else None

    async def _hold_session(self, dialing: asyncio.Future[Session | str]) -> None:
        session, failure = Session(self._destination), "the connection was closed"
        silent = False
        try:
            async with session:
                await session.connect()
                self._session, self._failure, self._was_silent = session, "", False
                self.features = session.calls.features if session.calls else frozenset()
                dialing.set_result(session)
                await session.run()
                if session.calls and session.calls.silent:
                    self._failure = f"it was silent for the limit of {PEER_SILENCE_SECONDS} s"
                    self._was_silent = True
        except WarmrunError as error:
            failure = error.detail
        except TimeoutError:
            failure, silent = f"no answer within the limit of {PEER_CONNECT_SECONDS} s", True
        finally:
            if self._session is session:
                self._session = None
            if not dialing.done():
                self._failure, self._redial_at = failure, monotonic() + _REDIAL_SECONDS
                self._was_silent = silent
                dialing.set_result(failure)
