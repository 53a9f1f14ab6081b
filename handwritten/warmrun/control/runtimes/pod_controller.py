"""Makes, marks and deletes each Runtime's Pods as the planner says, and writes its status."""

import asyncio
import hashlib
import json
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import inf
from time import monotonic

from prometheus_client.metrics_core import Metric as Family

from warmrun.control.functions.handovers import predecessor_uid
from warmrun.control.index import RunIndex
from warmrun.control.pods import Pods, RuntimeKey
from warmrun.control.runs.scheduler import Outlook, Scheduler
from warmrun.control.runtimes import metadata
from warmrun.control.runtimes.census import Census
from warmrun.control.runtimes.parts import DEPLOYMENT
from warmrun.control.runtimes.planner import Plan, plan, plan_single_use
from warmrun.control.runtimes.sizing import Sizer
from warmrun.control.runtimes.status import STOPPED, Report, Verdict, refused
from warmrun.store.events import Events
from warmrun.store.interface import Document, Store
from warmrun.store.kinds import POD
from warmrun.store.pods import RuntimePod, capacity_of
from warmrun.store.resources import key, status_patch
from warmrun.store.runs import Runs
from warmrun.store.workqueue import WorkQueue
from warmrun.telemetry.metrics import family
from warmrun_api import metrics, names
from warmrun_api.conditions import find
from warmrun_api.errors import Forbidden, InvalidRequest, NotFound
from warmrun_api.machines.run import TERMINAL
from warmrun_api.models import PodRole, Run, Runtime, RuntimeReason, RuntimeStatus
from warmrun_api.resources import RUNTIME

# After a Pod was refused or has ended, before the next is made.
_RETRY_SECONDS = 5
# A Runtime's Runs can change thousands of times a second. These bound what that costs.
_PAUSE_SECONDS = 0.05
_USAGE_SECONDS = 1
# A Pod's start would take CPU time from the Run that has just used up the last spare.
_SPARE_DELAY_SECONDS = 0.3
_DELETION_COST = "controller.kubernetes.io/pod-deletion-cost"


@dataclass(frozen=True)
class Template:
    document: Document

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(json.dumps(self.document, sort_keys=True).encode()).hexdigest()[:10]


@dataclass(frozen=True)
class Templates:
    shared: Template
    single_use: Template


@dataclass
class _Tracked:
    runtime: Runtime
    # The last valid templates of its spec, and why the current spec gives none.
    templates: Templates | None = None
    refusal: Verdict | None = None
    sizer: Sizer | None = None
    report: Report | None = None
    scalings: Counter[str] = field(default_factory=Counter)
    pod_refusal: str = ""
    create_after: float = -inf
    spares_at: float = inf
    reported_at: float = -inf


class PodController:
    def __init__(
        self, store: Store, runs: Runs, pods: Pods, scheduler: Scheduler, events: Events
    ) -> None:
        self._store, self._pods, self._scheduler, self._events = store, pods, scheduler, events
        self._tracked: dict[RuntimeKey, _Tracked] = {}
        self._runs = RunIndex(runs, _runtime_of)
        self.queue = WorkQueue(self._reconcile)
        runs.subscribe(lambda old, new: self._run_changed(new or old))
        pods.subscribe(lambda pod: self.queue.add((pod.namespace, pod.runtime)))

    def follow(self, runtime: Runtime, outcome: Templates | Verdict) -> None:
        """Takes a Runtime whose other parts are in place, or the reason why they are not."""
        tracked = self._tracked.get(key(runtime))
        if tracked is None or tracked.runtime.metadata.uid != runtime.metadata.uid:
            tracked = self._tracked[key(runtime)] = _Tracked(runtime)
        if isinstance(outcome, Templates):
            tracked.templates, tracked.refusal = outcome, None
        else:
            tracked.refusal = outcome
        tracked.runtime = runtime
        self.queue.add(key(runtime))

    def forget(self, runtime_key: RuntimeKey) -> None:
        """Kubernetes deletes the Pods of a Runtime that is gone."""
        self._tracked.pop(runtime_key, None)
        self._scheduler.expect(runtime_key, None)

    def collect(self) -> Iterator[Family]:
        pods, capacity, scalings, stopped = [], [], [], []
        for place, tracked in self._tracked.items():
            scalings += [([*place, cause], count) for cause, count in tracked.scalings.items()]
            reasons = {condition.reason for condition in tracked.runtime.status.conditions}
            stopped += [([*place, reason], int(reason in reasons)) for reason in STOPPED]
            if report := tracked.report:
                counts = {
                    "wanted": report.size.wanted,
                    "ready": report.ready,
                    "outdated": len(report.census.outdated),
                    "emptying": sum(member.emptying for member in report.census.members),
                }
                pods += [([*place, state], count) for state, count in counts.items()]
                amounts = {"used": report.used, "free": report.free, "waiting": report.waiting}
                for state, each in amounts.items():
                    capacity += [([*place, name, state], each[name]) for name in each]
        yield family(metrics.RUNTIME_PODS, [*pods])
        yield family(metrics.RUNTIME_CAPACITY, [*capacity])
        yield family(metrics.RUNTIME_SCALINGS, [*scalings])
        yield family(metrics.RUNTIME_STOPPED, [*stopped])

    def _run_changed(self, run: Run | None) -> None:
        if run:
            self.queue.add((run.metadata.namespace, run.spec.runtime))

    async def _reconcile(self, runtime_key: RuntimeKey) -> None:
        if (tracked := self._tracked.get(runtime_key)) is None:
            return
        # While its spec is refused, the last good template still replaces a Pod that is lost.
        report = await self._steer(tracked, tracked.templates) if tracked.templates else None
        if tracked.refusal:
            await self._write(tracked, refused(tracked.runtime, *tracked.refusal))
        elif report:
            await self._write(tracked, report.status())
        await asyncio.sleep(_PAUSE_SECONDS)

    async def _steer(self, tracked: _Tracked, templates: Templates) -> Report:
        runtime, place = tracked.runtime, key(tracked.runtime)
        uid = runtime.metadata.uid  # The Pods of an earlier Runtime of this name go with it.
        pods = [p for p in self._pods.of(place) if p.runtime_uid == uid or p.from_deployment]
        runs = self._runs[place]
        census = Census(pods, runs, templates.shared.digest)
        capacity = capacity_of(templates.shared.document["metadata"]["annotations"])
        before = tracked.report.size.wanted if tracked.report else runtime.status.wanted_replicas
        tracked.sizer = tracked.sizer or Sizer(len(census.members) if before is None else before)
        size = tracked.sizer.size(runtime.spec, census, capacity, monotonic())
        tracked.report = Report(runtime, census, size, tracked.pod_refusal)

        await self._clear_away(tracked, [pod for pod in pods if pod.ended and not pod.deleting])
        shared = plan(census, size.actual)
        single = plan_single_use(pods, runs, templates.single_use.digest, runtime.spec.isolation)
        if not (shared.create or single.create):
            tracked.pod_refusal = ""
        await self._carry_out(tracked, shared, templates.shared)
        await self._carry_out(tracked, self._paced(tracked, single), templates.single_use)

        if before is not None and before != size.wanted:
            tracked.scalings[size.cause] += 1
            message = f"The wanted Pods go from {before} to {size.wanted}. {size.message}."
            await self._events.record(RUNTIME, runtime, size.cause, message)
        report = tracked.report = Report(runtime, census, size, tracked.pod_refusal)
        starting = shared.create or not all(member.pod.ready for member in census.current)
        outlook = Outlook(
            capacity,
            for_any_run=bool(starting) or size.may_grow,
            for_updates=len(census.members) <= size.wanted
            or not (census.outdated or census.has_two_revisions),
        )
        self._scheduler.expect(place, None if report.trouble else outlook)
        if (wait := min(size.shrinks_in, _RETRY_SECONDS if starting else inf)) < inf:
            self.queue.add_after(place, wait)
        return report

    def _paced(self, tracked: _Tracked, steps: Plan) -> Plan:
        now = monotonic()
        tracked.spares_at = min(tracked.spares_at, now + _SPARE_DELAY_SECONDS)
        if steps.spares and now < tracked.spares_at:
            self.queue.add_after(key(tracked.runtime), tracked.spares_at - now)
            return replace(steps, create=0)
        tracked.spares_at = inf
        return steps

    async def _clear_away(self, tracked: _Tracked, ended: list[RuntimePod]) -> None:
        """Deletes Pods that a node has evicted or rejected. Kubernetes leaves those in place."""
        for pod in ended:
            tracked.create_after = monotonic() + _RETRY_SECONDS
            with suppress(NotFound):
                await self._store.delete(POD, pod.namespace, pod.name, pod.uid)
                message = f"Pod {pod.name} has ended, and is replaced. {pod.trouble}"
                await self._events.record(
                    RUNTIME, tracked.runtime, "PodEnded", message, warning=True
                )

    async def _carry_out(self, tracked: _Tracked, steps: Plan, template: Template) -> None:
        for pod, role in steps.roles:
            await self._patch(pod, {"labels": {names.POD_ROLE_LABEL: role}})
            if role is PodRole.EMPTYING:
                why = "is no longer needed" if pod.template == template.digest else "is outdated"
                message = f"Pod {pod.name} {why}. It goes once its Functions have moved."
                await self._events.record(RUNTIME, tracked.runtime, role, message)
        for pod in steps.delete:
            if not pod.from_deployment:
                with suppress(NotFound):
                    await self._store.delete(POD, pod.namespace, pod.name, pod.uid)
        if theirs := [pod for pod in steps.delete if pod.from_deployment]:
            await self._shrink_deployment(tracked.runtime, theirs)
        for _ in range(steps.create):
            if (wait := tracked.create_after - monotonic()) > 0:
                self.queue.add_after(key(tracked.runtime), wait)
                return
            await self._create(tracked, template, steps.first_role)

    async def _create(self, tracked: _Tracked, template: Template, role: PodRole | None) -> None:
        meta, given = tracked.runtime.metadata, template.document["metadata"]
        ours = {names.POD_TEMPLATE_LABEL: template.digest}
        head = given | {
            "generateName": f"{metadata.part_name(meta.name)}-",
            "labels": given["labels"] | ours | ({names.POD_ROLE_LABEL: role} if role else {}),
            "ownerReferences": [metadata.owner(RUNTIME, meta) | {"controller": True}],
        }
        try:
            made = await self._store.create(
                POD, meta.namespace, template.document | {"metadata": head}
            )
        except (Forbidden, InvalidRequest) as error:  # A quota, or a policy.
            tracked.pod_refusal = f"A Pod cannot be made: {error.detail}"
            tracked.create_after = monotonic() + _RETRY_SECONDS
            self.queue.add_after(key(tracked.runtime), _RETRY_SECONDS)
        else:
            tracked.pod_refusal = ""
            self._pods.informer.remember(made)

    async def _shrink_deployment(self, runtime: Runtime, emptied: list[RuntimePod]) -> None:
        """An earlier release's Pods belong to its Deployment, which would replace a deleted one."""
        uids = {pod.uid for pod in emptied}
        theirs = [pod for pod in self._pods.of(key(runtime)) if pod.from_deployment]
        left = sum(not (pod.deleting or pod.ended or pod.uid in uids) for pod in theirs)
        for pod in emptied:
            await self._patch(pod, {"annotations": {_DELETION_COST: "-1"}})
        name = metadata.part_name(runtime.metadata.name)
        patch = {"spec": {"replicas": left}}
        await self._store.patch(DEPLOYMENT, runtime.metadata.namespace, name, patch)

    async def _patch(self, pod: RuntimePod, meta: Document) -> None:
        patch = {"metadata": meta | {"uid": pod.uid}}
        self._pods.informer.remember(await self._store.patch(POD, pod.namespace, pod.name, patch))

    async def _write(self, tracked: _Tracked, status: RuntimeStatus) -> None:
        runtime, old = tracked.runtime, tracked.runtime.status
        if status.document() == old.document():
            return
        less_usage = status.model_copy(update={"used": old.used, "free": old.free})
        wait = tracked.reported_at + _USAGE_SECONDS - monotonic()
        if wait > 0 and less_usage.document() == old.document():
            self.queue.add_after(key(runtime), wait)
            return
        written = await self._store.patch_status(
            RUNTIME, *key(runtime), status_patch(runtime, status)
        )
        tracked.reported_at = monotonic()
        if tracked.runtime is runtime:
            tracked.runtime = Runtime.model_validate(written)
        await self._tell(runtime, status)

    async def _tell(self, runtime: Runtime, status: RuntimeStatus) -> None:
        """Records an Event for each turn of a roll, and when scaling stops."""
        for now in status.conditions:
            before = find(runtime.status.conditions, now.type)
            warning = now.reason in (*STOPPED, RuntimeReason.REFUSED)
            notable = now.type == "Updated" or (warning and now.type == "Scaled")
            if before and before.reason != now.reason and notable:
                message = now.message or "Every Pod is of the current template."
                await self._events.record(RUNTIME, runtime, now.reason, message, warning=warning)


def _runtime_of(run: Run) -> RuntimeKey | None:
    """Runs that have ended are left out, but for successors, whose failures stop a roll."""
    counts = run.status.phase not in TERMINAL or predecessor_uid(run)
    return (run.metadata.namespace, run.spec.runtime) if counts else None
