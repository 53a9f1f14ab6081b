"""Makes a call, for every way in: find the callee, admit the call, send it, deliver the result.

    callee = await router.function(namespace, name)
    with router.admit(callee, input_bytes) as admission:
        result = await admission.send(envelope, token)
        ...  # Deliver the reply, or read and close the stream.

A way in checks its caller's rights first. It reads the input only once the call is admitted, so
that the slots bound the memory that inputs take.
"""

import logging
from asyncio import CancelledError
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from functools import lru_cache, partial
from time import monotonic
from typing import NamedTuple, Self

from warmrun.common.tasks import running
from warmrun.contracts.invoker import Call, Envelope, Invoker, Reply, Stream, Target
from warmrun.contracts.traffic import TrafficSink
from warmrun.routing.balancer import Balancer, no_such_function
from warmrun.routing.directory import Directory, RunEntry
from warmrun.routing.meters import Meters
from warmrun.routing.slots import Slots
from warmrun.routing.traffic import Load, Reporter
from warmrun.routing.waiting_room import WaitingRooms
from warmrun.store.interface import Store
from warmrun.telemetry import tracing
from warmrun_api import limits
from warmrun_api.errors import Cancelled, Internal, NotFound, NotReady, WarmrunError

log = logging.getLogger(__name__)


class Callee(NamedTuple):
    """One Run, or, where `target` has only a namespace, whichever Run serves `function`."""

    target: Target
    # Empty for a Run of no Function.
    function: str


class Router:
    """One for each program, shared by its ways in."""

    def __init__(self, store: Store, invoker: Invoker, traffic: TrafficSink | None = None) -> None:
        self.directory = Directory(store)
        self.balancer = Balancer(self.directory, invoker)
        self.slots = Slots()
        self.public_slots = Slots(limits.PUBLIC_SLOTS)
        self.meters = Meters()
        self.reporter = Reporter(self.directory, traffic, is_gateway=True)
        self.rooms = WaitingRooms(self.directory, self.reporter)
        # Is told each call that failed and may have run, with its Function and its seconds.
        self.on_failure: Callable[[Call, str, WarmrunError, float], None] = lambda *_: None
        self.directory.functions.subscribe(self._forget_deleted)

    def running(self) -> AbstractAsyncContextManager[None]:
        """Keeps the directory current, and reports traffic, until the block ends."""
        return running(
            self.directory.runs.run(), self.directory.functions.run(), self.reporter.run()
        )

    async def function(self, namespace: str, name: str) -> Callee:
        directory = self.directory
        if (namespace, name) not in directory.functions.items and not await directory.catch_up(
            partial(directory.function, namespace, name)
        ):
            raise self._absent(no_such_function(namespace, name))
        return _any_run_of(namespace, name)

    def run(self, namespace: str, runtime: str, uid: str) -> Callee:
        run = self.directory.run(namespace, uid)
        if run is None or run.target.runtime != runtime or run.is_task:
            raise self._absent(NotFound(f"Runtime {runtime} has no function Run with UID {uid}"))
        if not (run.ready or run.reloading):
            raise NotReady(f"Run {run.target.name} is {_state_of(run)}")
        return Callee(run.target, run.function)

    def admit(self, callee: Callee, input_bytes: int, *, public: bool = False) -> "Admission":
        """`input_bytes` is the most that the input may come to. The public has its own slots."""
        return Admission(self, callee, input_bytes, self.public_slots if public else self.slots)

    def _absent(self, error: NotFound) -> WarmrunError:
        return error if self.directory.synced else NotReady("the gateway is starting")

    def _forget_deleted(self, old: object, new: object) -> None:
        if new is None:
            self.meters.keep(self.directory.functions.items)


class Admission:
    """One call, which holds its slots and counts as in flight until the block ends.

    Entering raises `Busy` if there is no room. How the block ends is metered and traced.
    """

    def __init__(self, router: Router, callee: Callee, input_bytes: int, slots: Slots) -> None:
        target, function = self._callee = callee
        self._router = router
        self._input_bytes = input_bytes
        self._slots = slots
        self._holder = (target.namespace, function or target.uid)
        self._meter = router.meters[target.namespace, function]
        self._call: Call | None = None
        self._span: tracing.Span | None = None
        self._answered = False
        # Only a Function that scales or has a canary has a load.
        self._load = router.reporter.loads.get(self._holder)
        self._in_room = False
        # A web app's status. Whoever reads it from a stream sets it.
        self.status = 0

    def __enter__(self) -> Self:
        self._began = monotonic()
        try:
            self._taken = self._slots.take(self._holder, self._input_bytes)
        except WarmrunError as error:
            self._meter.record(error.code, 0)
            if self._load:
                self._load.count("", 0, error)
            raise
        self._meter.in_flight += 1
        if self._load:
            self._load.add(1)
        return self

    async def send(self, envelope: Envelope, token: str) -> Reply | Stream:
        """Call it once. It raises a `WarmrunError` whose `executed` can be relied on."""
        target, function = self._callee
        span = ""
        if tracing.tracer:
            about = tracing.attributes_of(envelope, target.namespace, function, target.name)
            ago = monotonic() - self._began
            self._span = tracing.tracer.start(tracing.GATEWAY, envelope.traceparent, about, ago=ago)
            span = self._span.traceparent
        call = self._call = Call(target, envelope, "" if target.uid else function, token)
        call.span = span
        if target.uid:
            result = await self._router.balancer.to_run(call)
        else:
            if self._load:
                await self._router.rooms.enter(self._load, envelope.priority)
                self._in_room = True
            result = await self._router.balancer.to_function(call)
        self._answered = True
        if self._load and isinstance(result, Reply):
            self.status = result.status
        return result

    @property
    def revision(self) -> str:
        """Of the Run that the call was last sent to. Empty if there is none, or it has none."""
        target = self._call and self._call.target
        run = target and self._router.directory.run(target.namespace, target.uid)
        return run.revision if run else ""

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        if self._call and self._answered:
            self._router.balancer.release(self._call.target)
        if self._load:
            self._end_load(self._load, error)
        self._slots.give_back(self._holder, self._taken)
        self._meter.in_flight -= 1
        self._meter.record("OK" if error is None else _code_of(error), monotonic() - self._began)
        if self._span:
            self._span.end("" if error is None else _code_of(error))
        if self._call and isinstance(error, WarmrunError) and error.executed != "no":
            _log_failure(self._call, error)
            seconds = monotonic() - self._began
            self._router.on_failure(self._call, self._callee.function, error, seconds)

    def _end_load(self, load: Load, error: BaseException | None) -> None:
        if self._in_room:
            self._router.rooms.leave(load.key)
        load.add(-1)
        if self._call:
            load.count(self.revision, monotonic() - self._began, error or self.status)


@lru_cache(maxsize=1024)
def _any_run_of(namespace: str, function: str) -> Callee:
    return Callee(Target(namespace, "", "", "", 0, ""), function)


def _state_of(run: RunEntry) -> str:
    return "ending" if run.ending and not run.over else run.phase


def _code_of(error: BaseException) -> str:
    if isinstance(error, WarmrunError):
        return error.code
    return Cancelled.code if isinstance(error, CancelledError | GeneratorExit) else Internal.code


def _log_failure(call: Call, error: WarmrunError) -> None:
    """What a handler said may hold its secrets, and is left out."""
    about = {
        "namespace": call.target.namespace,
        "runtime": call.target.runtime,
        "run_uid": call.target.uid,
        "invocation_id": call.envelope.invocation_id,
        "code": error.code,
    }
    level = logging.INFO if error.by_handler else logging.WARNING
    log.log(level, "A call failed%s", "" if error.by_handler else f": {error}", extra=about)
