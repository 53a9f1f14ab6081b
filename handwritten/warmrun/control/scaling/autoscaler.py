"""Applies the policy to each Function that scales, and says what it decided.

It has no timer. Each report makes it look at the Functions that have demand or are above their
minimum. So an idle Function costs nothing, and without reports nothing changes.
"""

import logging
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime

from prometheus_client.metrics_core import Metric as Family

from warmrun.common.scaling import Bounds, spawned_places
from warmrun.common.tasks import spawn
from warmrun.contracts.traffic import Report
from warmrun.control.functions.revisions import run_revision
from warmrun.control.functions.rollout import is_ready
from warmrun.control.scaling.policy import Decision, decide
from warmrun.control.scaling.traffic import Traffic
from warmrun.formats.durations import describe
from warmrun.store.events import Events
from warmrun.store.informer import Informer, Key
from warmrun.store.resources import key
from warmrun.telemetry.metrics import family
from warmrun_api import limits, metrics
from warmrun_api.conditions import find, with_condition
from warmrun_api.errors import NotFound
from warmrun_api.metrics import Measurement, Metric
from warmrun_api.models import (
    Function,
    FunctionReason,
    FunctionScalingStatus,
    FunctionStatus,
    FunctionTraffic,
    RevisionTraffic,
    Run,
)
from warmrun_api.resources import FUNCTION
from warmrun_api.settings import PoolSettings

log = logging.getLogger(__name__)

_ONE_REPLICA = 1.0


def _now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


@dataclass(slots=True)
class _Scaled:
    bounds: Bounds
    decision: Decision
    # The calls that one Run takes at once. Unknown until a Run has been Ready.
    concurrency: int | None
    # Whether its revision has yet to show that it loads.
    unproven: bool = False
    # The canary's revision, once it needs no Run to show that.
    proven_canary: str = ""
    reason: str = "Resumed"
    message: str = "It keeps the size that it had"
    time: datetime = field(default_factory=_now)
    changes: Counter[str] = field(default_factory=Counter)

    def status(self) -> FunctionScalingStatus:
        return FunctionScalingStatus(
            wanted_replicas=self.decision.replicas,
            reason=self.reason,
            message=self.message,
            last_scale_time=self.time,
            concurrency=self.concurrency,
        )


class Autoscaler:
    """It is the `TrafficSink`. It has a Function reconciled when its size should change."""

    def __init__(
        self,
        functions: Informer[Function],
        traffic: Traffic,
        events: Events,
        reconcile: Callable[[Key], None],
    ) -> None:
        self._functions, self._traffic, self._events = functions, traffic, events
        self._reconcile = reconcile
        self._scaled: dict[Key, _Scaled] = {}
        self._above_minimum: set[Key] = set()
        functions.subscribe(self._function_changed)

    async def report(self, report: Report) -> None:
        self._traffic.take(report)
        for function in self._above_minimum.union(self._traffic.in_demand()):
            if function in self._scaled and self._decide(function):
                self._reconcile(function)

    async def read(self, namespace: str) -> list[FunctionTraffic]:
        recent = self._traffic.recent()
        return [
            FunctionTraffic(
                name=each[1],
                demand=self._traffic.demand(each),
                ready_replicas=function.status.ready_replicas,
                scaling=function.status.scaling,
                revisions=[_with_role(one, function.status) for one in recent.get(each, [])],
            )
            for each in sorted(self._scaled.keys() | recent.keys())
            if each[0] == namespace and (function := self._functions.items.get(each))
        ]

    def sized(self, function: Function, revision: str, runs: list[Run]) -> Function:
        """The Function with the `replicas` that it should have now."""
        if key(function) not in self._functions.items:
            raise NotFound(f"Function {function.metadata.name} was deleted meanwhile")
        if (bounds := _bounds_of(function)) is None:
            self._forget(key(function))
            return function
        scaled = self._scaled.get(key(function)) or self._resume(function, bounds)
        scaled.bounds = bounds
        status, ready = function.status, [run for run in runs if is_ready(run)]
        withdrawn = status.revision == revision and status.canary and status.canary.withdrawn
        if not function.spec.canary:
            scaled.proven_canary = ""
        elif withdrawn or revision in map(run_revision, ready):
            scaled.proven_canary = revision
        scaled.unproven = revision not in (status.ready_revision, scaled.proven_canary)
        scaled.concurrency = _concurrency_of(function, ready) or scaled.concurrency
        self._decide(key(function))
        spec = function.spec.model_copy(update={"replicas": scaled.decision.replicas})
        return function.model_copy(update={"spec": spec})

    def described(self, function: Function, status: FunctionStatus) -> FunctionStatus:
        """Adds the decision. A Function that is asleep or waking is Ready, since it takes calls."""
        if (scaled := self._scaled.get(key(function))) is None:
            return status
        conditions, ready = status.conditions, find(status.conditions, "Ready")
        resting = (FunctionReason.SCALED_TO_ZERO, FunctionReason.STARTING)
        if ready and ready.reason in resting and status.ready_revision and not scaled.bounds.least:
            before = function.status.conditions
            still = find(with_condition(before, "Ready", True, ready.reason, ""), "Ready")
            conditions = [still if still and each is ready else each for each in conditions]
        return status.model_copy(update={"scaling": scaled.status(), "conditions": conditions})

    def collect(self) -> Iterator[Family]:
        def each(metric: Metric, read: Callable[[Key], Measurement]) -> Family:
            return family(metric, [([*function], read(function)) for function in self._scaled])

        scaled, stored = self._scaled, self._functions.items
        yield each(metrics.FUNCTION_DEMAND, self._traffic.demand)
        yield each(metrics.FUNCTION_WANTED_REPLICAS, lambda f: scaled[f].decision.replicas)
        yield each(metrics.FUNCTION_READY_REPLICAS, lambda f: stored[f].status.ready_replicas)
        yield each(metrics.FUNCTION_SATURATION, lambda f: self._load(f) / scaled[f].bounds.most)
        yield each(metrics.FUNCTION_SCALINGS, lambda f: dict(scaled[f].changes))

    def _resume(self, function: Function, bounds: Bounds) -> _Scaled:
        last, now = function.status.scaling, self._traffic.observed_seconds
        scaled = _Scaled(bounds, Decision.resumed(function.status.replicas, now), None)
        if last:
            # A sender may still be waiting for the last leader, and its demand be missing.
            all_heard = max(now, limits.SILENT_REPORTER_SECONDS)
            scaled.decision = Decision.resumed(last.wanted_replicas, all_heard)
            scaled.concurrency = last.concurrency
            scaled.reason, scaled.message = last.reason, last.message
            scaled.time = last.last_scale_time
        self._scaled[key(function)] = scaled
        return scaled

    def _forget(self, function: Key) -> None:
        self._scaled.pop(function, None)
        self._above_minimum.discard(function)

    def _load(self, function: Key) -> float:
        """In replicas."""
        demand, concurrency = self._traffic.demand(function), self._scaled[function].concurrency
        if not concurrency:
            return min(demand, _ONE_REPLICA)
        spawned = self._traffic.spawned_demand(function)
        return max(demand / concurrency, spawned / spawned_places(concurrency))

    def _decide(self, function: Key) -> bool:
        """Returns whether the size has changed."""
        scaled = self._scaled[function]
        load = self._load(function) or (_ONE_REPLICA if scaled.unproven else 0)
        was, now = scaled.decision.replicas, self._traffic.observed_seconds
        scaled.decision = decide(scaled.decision, load, now, scaled.bounds)
        if scaled.decision.replicas > scaled.bounds.least:
            self._above_minimum.add(function)
        else:
            self._above_minimum.discard(function)
        if scaled.decision.replicas == was:
            return False
        scaled.reason, why = _why(scaled, was, self._traffic.demand(function))
        scaled.message = f"From {was} to {scaled.decision.replicas}: {why}"
        scaled.time = _now()
        scaled.changes[scaled.reason] += 1
        return True

    def _function_changed(self, old: Function | None, new: Function | None) -> None:
        if old and not (new and _bounds_of(new)):
            self._forget(key(old))
        elif old and new and (now := new.status.scaling):
            before = old.status.scaling
            if now.wanted_replicas != (before.wanted_replicas if before else old.status.replicas):
                log.info("Function %s/%s scales. %s", *key(new), now.message)
                spawn(self._events.record(FUNCTION, new, now.reason, now.message))


def _with_role(traffic: RevisionTraffic, status: FunctionStatus) -> RevisionTraffic:
    roles = {status.ready_revision: "stable", status.revision: "canary"} if status.canary else {}
    return traffic.model_copy(update={"role": roles.get(traffic.revision)})


def _bounds_of(function: Function) -> Bounds | None:
    """`replicas: 0` stops a Function, whether or not it scales."""
    spec = function.spec
    return Bounds.of(spec.scaling) if spec.scaling and spec.replicas else None


def _concurrency_of(function: Function, ready: list[Run]) -> int | None:
    """For a Runtime Server that does not say, it is worked out as for a plain handler."""
    pool = function.spec.pool
    workers = pool.max_workers or max(PoolSettings().max_workers, pool.min_workers or 0)
    usual = workers * (pool.max_concurrent_requests_per_worker or 1)
    return min((run.status.concurrency or usual for run in ready), default=None)


def _why(scaled: _Scaled, was: int, demand: float) -> tuple[str, str]:
    bounds, replicas = scaled.bounds, scaled.decision.replicas
    if was < bounds.least == replicas or was > bounds.most == replicas:
        return "Bounds", f"its bounds are {bounds.least} and {bounds.most}"
    if replicas < was:
        reason = "ScaledDown" if replicas else "Idle"
        return reason, f"no more were needed for {describe(bounds.delay)}"
    if not demand and scaled.unproven:
        return "NewRevision", "a new revision must show that it loads"
    if (was, replicas) == (0, 1):
        return "Woken", "it was called"
    each = f"each replica takes {scaled.concurrency}"
    return "ScaledUp", f"demand is {demand:.1f} calls at once, and {each}"
