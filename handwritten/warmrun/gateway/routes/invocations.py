"""The invoke routes: authorize, take a slot, read the input, make the call, write the result."""

import logging
import re
from asyncio import CancelledError
from time import monotonic

from warmrun.contracts.invoker import Call, Invoker, Reply, Target
from warmrun.gateway.http.exchange import Exchange
from warmrun.gateway.json_text import call_input
from warmrun.gateway.meters import Meters
from warmrun.gateway.routes.results import send_reply, send_stream
from warmrun.routing.balancer import Balancer, no_such_function
from warmrun.routing.directory import Directory, RunEntry
from warmrun.routing.slots import Slots
from warmrun.security.authorizer import Authorizer, to_get_run, to_invoke_function
from warmrun_api.errors import (
    Cancelled,
    Forbidden,
    Internal,
    NotFound,
    NotReady,
    WarmrunError,
)
from warmrun_api.handlers import InvokeHandlers

log = logging.getLogger(__name__)

_TRACEPARENT = re.compile(
    r"(?!ff)[0-9a-f]{2}-(?!0{32})[0-9a-f]{32}-(?!0{16})[0-9a-f]{16}-[0-9a-f]{2}"
)


class Invocations(InvokeHandlers[Exchange]):
    def __init__(self, directory: Directory, authorizer: Authorizer, invoker: Invoker) -> None:
        self._directory = directory
        self._authorizer = authorizer
        self._balancer = Balancer(directory, invoker)
        self._slots = Slots()
        self.meters = Meters()
        directory.functions.subscribe(self._forget_deleted)

    async def invoke_function(
        self,
        token: str,
        exchange: Exchange,
        *,
        namespace: str,
        name: str,
        invocation_id: str | None,
        timeout: float | None,
        priority: int | None,
        traceparent: str | None,
    ) -> None:
        await self._authorizer.authorize(token, to_invoke_function(namespace, name))
        directory = self._directory
        if not directory.function(namespace, name) and not await directory.catch_up(
            lambda: directory.function(namespace, name)
        ):
            raise self._absent(no_such_function(namespace, name))
        unchosen = Target(namespace, "", "", "", 0, "")
        call = _call(exchange, token, unchosen, timeout, priority, traceparent)
        call.function = name
        await self._make(call, exchange, name)

    async def invoke_run(
        self,
        token: str,
        exchange: Exchange,
        *,
        namespace: str,
        runtime: str,
        uid: str,
        invocation_id: str | None,
        timeout: float | None,
        priority: int | None,
        traceparent: str | None,
    ) -> None:
        run = await self._authorized_run(token, namespace, uid)
        if run is None or run.target.runtime != runtime or run.is_task:
            raise self._absent(NotFound(f"Runtime {runtime} has no function Run with UID {uid}"))
        if not run.ready:
            state = "ending" if run.ending and not run.over else run.phase
            raise NotReady(f"Run {run.target.name} is {state}")
        call = _call(exchange, token, run.target, timeout, priority, traceparent)
        await self._make(call, exchange, run.function)

    async def _authorized_run(self, token: str, namespace: str, uid: str) -> RunEntry | None:
        """Only one who may get any Run learns that there is none. All others get one refusal."""
        directory = self._directory
        run = directory.run(namespace, uid)
        if run is None or not run.ready:
            await self._authorizer.identify(token)
            await directory.catch_up(lambda: (now := directory.run(namespace, uid)) and now.ready)
            run = directory.run(namespace, uid)
        access = (
            to_get_run(namespace, run.target.name, uid) if run else to_get_run(namespace, "", "")
        )
        try:
            await self._authorizer.authorize(token, access)
        except Forbidden:
            raise Forbidden(f"the caller may not get that Run in namespace {namespace}") from None
        return run

    async def _make(self, call: Call, exchange: Exchange, function: str) -> None:
        holder = (call.target.namespace, function or call.target.uid)
        slots = 0
        meter = self.meters[call.target.namespace, function]
        meter.in_flight += 1
        began, code = monotonic(), Internal.code
        try:
            slots = self._slots.take(holder, exchange.body_bytes())
            call.body = call_input(await exchange.body(), exchange.content_type)
            send = self._balancer.to_function if call.function else self._balancer.to_run
            result = await send(call)
            try:
                if isinstance(result, Reply):
                    await send_reply(exchange, result)
                else:
                    await send_stream(exchange, result)
            finally:
                self._balancer.release(call.target)
            code = "OK"
        except WarmrunError as error:
            code = error.code
            _log_failure(call, error)
            raise
        except CancelledError:
            code = Cancelled.code
            raise
        finally:
            if slots:
                self._slots.give_back(holder, slots)
            meter.in_flight -= 1
            meter.record(code, monotonic() - began)

    def _absent(self, error: NotFound) -> WarmrunError:
        return error if self._directory.synced else NotReady("the gateway is starting")

    def _forget_deleted(self, old: object, new: object) -> None:
        if new is None:
            self.meters.keep(self._directory.functions.items)


def _call(
    exchange: Exchange,
    token: str,
    target: Target,
    timeout: float | None,
    priority: int | None,
    traceparent: str | None,
) -> Call:
    trace = traceparent if traceparent and _TRACEPARENT.fullmatch(traceparent) else ""
    return Call(target, exchange.invocation_id, b"", timeout, priority or 0, trace, token=token)


def _log_failure(call: Call, error: WarmrunError) -> None:
    """Refusals are only counted. What a handler said may hold its secrets, and is left out."""
    if error.executed != "no":
        about = {
            "namespace": call.target.namespace,
            "runtime": call.target.runtime,
            "run_uid": call.target.uid,
            "invocation_id": call.invocation_id,
            "code": error.code,
        }
        level = logging.INFO if error.by_handler else logging.WARNING
        log.log(level, "A call failed%s", "" if error.by_handler else f": {error}", extra=about)
