"""Checks each call, and hands it to the Runtime Server or, once, to the Pod that owns its Run."""

import logging
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from dataclasses import replace

from warmrun.contracts.dataplane import LogQuery
from warmrun.contracts.identity import Identity
from warmrun.contracts.invoker import Call, Form, Reply, Stream, Target
from warmrun.contracts.runtime_server import RuntimeServer
from warmrun.contracts.spawned import Action, AttemptReport, AttemptRequest
from warmrun.runtimed.attempts import Attempts
from warmrun.runtimed.directory import Directory
from warmrun.runtimed.function_attempt import FunctionAttempt
from warmrun.security.authorizer import Authorizer, to_get_run, to_invoke_function, to_list_runs
from warmrun_api.errors import Conflict, NotFound, NotReady, OwnerUnreachable, WarmrunError
from warmrun_api.models import LogLine, RuntimeMetrics

log = logging.getLogger(__name__)


class Dispatcher:
    """`may_dispatch` is the fence. `identifies` looks up callers, for handlers that may ask."""

    def __init__(
        self,
        *,
        directory: Directory,
        attempts: Attempts,
        server: RuntimeServer,
        authorizer: Authorizer,
        may_dispatch: Callable[[], bool],
        identifies: bool,
    ) -> None:
        self._directory, self._attempts, self._server = directory, attempts.by_uid, server
        self._authorizer, self._may_dispatch = authorizer, may_dispatch
        self._identifies = identifies
        self._is_evicted: Callable[[], bool] = lambda: attempts.evicted
        self._pod = directory.pod

    async def invoke(self, call: Call) -> Reply | Stream:
        target = call.target
        # A public request has no token. The owner takes it only if the Run itself says so.
        public = call.envelope.public and call.envelope.form is Form.HTTP
        if not public:
            await self._authorizer.authorize(
                call.token,
                to_invoke_function(target.namespace, call.function)
                if call.function
                else to_get_run(target.namespace, target.name, target.uid),
            )
        if target.pod_uid != self._pod.uid:
            return await self._pass_on(call)
        identifies = self._identifies and not public
        caller = await self._authorizer.identify(call.token) if identifies else None
        admitted = self._admit(call, caller)
        try:
            return await self._server.invoke(admitted)
        except (NotFound, Conflict):
            raise self._registration_lost(target) from None
        except WarmrunError as error:
            _log_failure(call, error)
            raise

    async def spawned(self, request: AttemptRequest) -> AttemptReport:
        """Only new work is fenced. What has been sent can be asked about, even without its Run."""
        call = request.call
        if call.target.pod_uid != self._pod.uid:
            raise OwnerUnreachable(f"Pod {self._pod.name} has the address of a Pod that is gone")
        if request.action not in (Action.OFFER, Action.SEND):
            return await self._server.spawned(request)
        if self._is_evicted():  # In its queue the call is safe, and here it may be cut short.
            raise NotReady(f"Pod {self._pod.name} is being deleted")
        admitted = self._admit(call, call.caller if self._identifies else None)
        try:
            report = await self._server.spawned(replace(request, call=admitted))
        except (NotFound, Conflict):
            raise self._registration_lost(call.target) from None
        if isinstance(report.outcome, WarmrunError):
            _log_failure(call, report.outcome)
        return report

    async def logs(
        self, target: Target, query: LogQuery, token: str
    ) -> AsyncGenerator[LogLine, None]:
        await self._authorizer.authorize(
            token, to_get_run(target.namespace, target.name, target.uid)
        )
        if target.pod_uid == self._pod.uid:
            self._directory.confirm(target)
            source = self._server.logs(target.uid, query)
        else:
            source = self._directory.owner(target).logs(target, query, token)
        async with aclosing(source) as lines:
            async for line in lines:
                yield line

    async def metrics(self, namespace: str, token: str) -> RuntimeMetrics:
        await self._authorizer.authorize(token, to_list_runs(namespace))
        if namespace != self._pod.namespace:
            raise NotFound(f"this Pod is not in namespace {namespace}")
        return await self._server.metrics()

    def _admit(self, call: Call, caller: Identity | None) -> Call:
        """Await nothing between this and the dispatch, so that its checks still hold then."""
        target = call.target
        self._directory.confirm(target, call.function)
        if call.envelope.public and target.uid not in self._directory.public:
            raise NotFound(f"Run {target.name} is not public")
        attempt = self._attempts.get(target.uid)
        if not isinstance(attempt, FunctionAttempt):
            raise NotReady(f"Run {target.name} is not ready")
        if attempt.registration is None:
            attempt.hurry()
            cause = f": {attempt.reload_error.message}" if attempt.reload_error else ""
            raise NotReady(f"Run {target.name} is not ready{cause}")
        if attempt.number != target.attempt:
            raise NotReady(f"Run {target.name} is no longer at attempt {target.attempt}")
        if not self._may_dispatch():
            raise OwnerUnreachable(f"Pod {self._pod.name} has lost touch with the API server")
        admitted = Call(target, call.envelope, call.function, "", caller, attempt.registration.id)
        admitted.span = call.span
        return admitted

    def _registration_lost(self, target: Target) -> NotReady:
        if isinstance(attempt := self._attempts.get(target.uid), FunctionAttempt):
            attempt.recheck()
        return NotReady(f"Run {target.name} is being registered again")

    async def _pass_on(self, call: Call) -> Reply | Stream:
        if call.proxied:
            raise NotReady(f"Pod {self._pod.name} does not own Run {call.target.name}")
        return await self._directory.owner(call.target).invoke(replace(call, proxied=True))


def _log_failure(call: Call, error: WarmrunError) -> None:
    """By its code alone: what the handler said is in the Run's own log."""
    if error.executed != "no":
        about = {
            "runtime": call.target.runtime,
            "run_uid": call.target.uid,
            "invocation_id": call.envelope.invocation_id,
            "code": error.code,
        }
        log.info("A call failed", extra=about)
