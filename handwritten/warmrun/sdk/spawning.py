"""Spawned calls, and handles on them.

Each operation is written once, as a generator of requests and pauses. A handle carries it out on
its own kind of session.
"""

import math
import time
import uuid
from collections.abc import Generator, Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from http import HTTPStatus
from typing import TYPE_CHECKING, Any, TypedDict, TypeVar, Unpack

from warmrun.sdk.calls import split_tool
from warmrun.sdk.errors import WaitTimeout
from warmrun.sdk.references import Reference
from warmrun_api import limits
from warmrun_api.errors import InvalidRequest, WarmrunError, from_problem
from warmrun_api.exchange import replies, requests
from warmrun_api.exchange.replies import Document
from warmrun_api.exchange.request import Request
from warmrun_api.exchange.server import Server
from warmrun_api.exchange.session import Session
from warmrun_api.machines.call import TERMINAL
from warmrun_api.models import CallPhase, CallRecord
from warmrun_api.resources import FUNCTION

if TYPE_CHECKING:
    from warmrun_api.exchange.async_session import AsyncSession

T = TypeVar("T")
# It yields a request and gets its reply, or yields the seconds to pause.
Steps = Generator[Request | float, Document, T]

_FIRST_PAUSE, _LONGEST_PAUSE = 0.05, 1.0


class SpawnOptions(TypedDict, total=False):
    tool: str | None
    # The seconds that the call may run.
    timeout: float | None
    priority: int | None
    # A time, or how long from now. A time with no zone is local.
    start_time: datetime | timedelta | None
    idempotency_key: str | None
    invocation_id: str | None
    traceparent: str | None


def function_name(name: str) -> str:
    reference = Reference.parse(split_tool(name)[0])
    if FUNCTION not in reference.kinds:
        raise InvalidRequest(f"{name} is no Function, and only Functions have spawned calls")
    return reference.name


def spawn(
    server: Server, namespace: str, name: str, event: Any, **options: Unpack[SpawnOptions]
) -> Steps[Document]:
    key = _key(options.get("idempotency_key"))
    chosen: dict[str, Any] = {
        **options,
        "tool": options.get("tool") or split_tool(name)[1],
        "start_time": _timestamp(options.get("start_time")),
        "idempotency_key": key,
    }
    request = requests.spawn_function(namespace, function_name(name), event, **chosen)
    return _submit(server, request, key)


def replay(
    server: Server, namespace: str, name: str, call_id: str, key: str | None
) -> Steps[Document]:
    key = _key(key)
    request = requests.replay_call(namespace, function_name(name), call_id, idempotency_key=key)
    return _submit(server, request, key)


def records(
    session: Session, namespace: str, name: str, phases: str | Iterable[str]
) -> Generator[CallRecord, None, None]:
    """Reads a page only when it is needed."""
    wanted = ",".join(map(_phase, phases.split(",") if isinstance(phases, str) else phases))
    name, token = function_name(name), None
    while True:
        request = requests.list_calls(namespace, name, phase=wanted or None, continue_token=token)
        page = session.fetch(request)
        yield from map(CallRecord.from_reply, page["items"])
        if not (token := page["metadata"].get("continue")):
            return


def result_of(record: Document) -> Document:
    """The reply that `invoke` would have had, from a call that has ended. Raises its error."""
    if record["phase"] != CallPhase.SUCCEEDED:
        raise from_problem({"invocationId": record["invocationId"]} | record["error"])
    return record


def carry_out(steps: Steps[T], session: Session) -> T:
    try:
        step = next(steps)
        while True:
            if not isinstance(step, Request):
                time.sleep(step)
                step = next(steps)
                continue
            try:
                reply = session.fetch(step)
            except WarmrunError as error:
                step = steps.throw(error)
            else:
                step = steps.send(reply)
    except StopIteration as end:
        value: T = end.value
        return value


async def carry_out_async(steps: Steps[T], session: "AsyncSession") -> T:
    import asyncio  # It is slow to import, and a blocking program does not need it.

    try:
        step = next(steps)
        while True:
            if not isinstance(step, Request):
                await asyncio.sleep(step)
                step = next(steps)
                continue
            try:
                reply = await session.fetch(step)
            except WarmrunError as error:
                step = steps.throw(error)
            else:
                step = steps.send(reply)
    except StopIteration as end:
        value: T = end.value
        return value


class _Handle:
    def __init__(self, server: Server, namespace: str, record: Document) -> None:
        self.id: str = record["id"]
        self.function: str = record["function"]
        self.invocation_id: str = record["invocationId"]
        self._server = server
        self._address = (namespace, self.function, self.id)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.function} {self.id}>"

    def _until_ended(self, timeout: float | None) -> Steps[Document]:
        """Polls until the call has ended. It keeps trying while the server restarts."""
        deadline = time.monotonic() + (math.inf if timeout is None else timeout)
        longest = min(limits.CLIENT_POLL_SECONDS, (self._server.read_seconds or math.inf) / 2)
        pause, failing_since = _FIRST_PAUSE, math.inf
        while True:
            wait = round(max(0, min(longest, deadline - time.monotonic())), 3)
            try:
                record = yield requests.get_call(*self._address, wait=wait)
            except WarmrunError as error:
                if not _may_pass(error):
                    raise
                failing_since = min(failing_since, now := time.monotonic())
                if now >= min(deadline, failing_since + limits.CLIENT_PATIENCE_SECONDS):
                    # Its `executed: no` is about this request, and would be read as the call's.
                    raise self._timed_out(f"cannot be read: {error.detail}") from error
                yield (pause := min(2 * pause, _LONGEST_PAUSE, deadline - now))
                continue
            if record["phase"] in TERMINAL:
                return record
            if time.monotonic() >= deadline:
                why = record.get("obstacle") or record.get("error", {}).get("detail")
                raise self._timed_out(f"is still {record['phase']}" + (f": {why}" if why else ""))
            pause, failing_since = _FIRST_PAUSE, math.inf

    def _timed_out(self, state: str) -> WaitTimeout:
        return WaitTimeout(f"{self.id} {state}", invocation_id=self.invocation_id)


class SpawnedCall(_Handle):
    """A call that goes on without its caller. `Client.spawned(function, id)` finds it again."""

    def __init__(self, session: Session, namespace: str, record: Document) -> None:
        super().__init__(session.server, namespace, record)
        self._session = session

    def result(self, timeout: float | None = None) -> Any:
        """Returns or raises what `invoke` would. After a `WaitTimeout`, the call goes on."""
        return _output(carry_out(self._until_ended(timeout), self._session))

    def wait(self, timeout: float | None = None) -> CallRecord:
        """The record once the call has ended, in whichever way."""
        return CallRecord.from_reply(carry_out(self._until_ended(timeout), self._session))

    def record(self, *, with_input: bool = False) -> CallRecord:
        """The record as it stands."""
        request = requests.get_call(*self._address, with_input=with_input)
        return CallRecord.from_reply(self._session.fetch(request))

    def cancel(self, *, wait: bool = True) -> CallRecord:
        """A call that has ended already stays as it is."""
        record = self._session.fetch(requests.cancel_call(*self._address))
        return self.wait() if wait else CallRecord.from_reply(record)


class AsyncSpawnedCall(_Handle):
    """`SpawnedCall`, for asyncio. Cancelling a task that waits for it leaves the call running."""

    def __init__(
        self, session: "AsyncSession", polling: "AsyncSession", namespace: str, record: Document
    ) -> None:
        super().__init__(session.server, namespace, record)
        self._session, self._polling = session, polling

    async def result(self, timeout: float | None = None) -> Any:
        return _output(await self._ended(timeout))

    async def wait(self, timeout: float | None = None) -> CallRecord:
        return CallRecord.from_reply(await self._ended(timeout))

    async def record(self, *, with_input: bool = False) -> CallRecord:
        request = requests.get_call(*self._address, with_input=with_input)
        return CallRecord.from_reply(await self._session.fetch(request))

    async def cancel(self, *, wait: bool = True) -> CallRecord:
        record = await self._session.fetch(requests.cancel_call(*self._address))
        if wait and record["phase"] not in TERMINAL:
            record = await carry_out_async(self._until_ended(None), self._session)
        return CallRecord.from_reply(record)

    async def _ended(self, timeout: float | None) -> Document:
        import asyncio

        # Other waits may fill the polling session. So the final check uses the ordinary session.
        with suppress(TimeoutError):
            async with asyncio.timeout(timeout):
                return await carry_out_async(self._until_ended(None), self._polling)
        return await carry_out_async(self._until_ended(0), self._session)


def _submit(server: Server, request: Request, key: str) -> Steps[Document]:
    """Sends it again if the reply was lost. The key keeps that from making a second call."""
    doubt: WarmrunError | None = None
    pause, deadline = _FIRST_PAUSE, math.inf
    while True:
        try:
            return (yield request)
        except WarmrunError as error:
            if error.executed == "no" and not doubt:
                raise
            # A later refusal does not undo an earlier try that may have been stored.
            doubt, pause = doubt or error, min(2 * pause, _LONGEST_PAUSE)
            deadline = min(deadline, time.monotonic() + server.retry_seconds)
            if not _may_pass(error) or time.monotonic() + pause >= deadline:
                break
        yield pause
    advice = f"The call may exist. To be sure of one, send it again with the idempotency key {key}"
    raise from_problem(doubt.problem() | {"detail": f"{doubt.detail}. {advice}"}) from doubt


def _may_pass(error: WarmrunError) -> bool:
    overloaded = (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE)
    return error.executed == "unknown" or error.status in overloaded


def _output(record: Document) -> Any:
    return replies.call_result([result_of(record)]).get("output")


def _key(given: str | None) -> str:
    return uuid.uuid4().hex if given is None else given


def _phase(word: str) -> CallPhase:
    try:
        return CallPhase(word.strip().capitalize())
    except ValueError:
        raise InvalidRequest(f"{word!r} is no phase. Choose from {', '.join(CallPhase)}") from None


def _timestamp(start: datetime | timedelta | None) -> str | None:
    if isinstance(start, timedelta):
        start = datetime.now(UTC) + start
    if start is not None and not isinstance(start, datetime):
        raise InvalidRequest(f"start_time must be a datetime or a timedelta, not {start!r}")
    return start.astimezone(UTC).isoformat() if start else None
