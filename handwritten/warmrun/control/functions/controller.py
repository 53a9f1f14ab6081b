"""Carries out each Function's release: makes its Runs, reports on them, and deletes the rest."""

import hashlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from prometheus_client.metrics_core import Metric as Family

from warmrun.common.endpoints import Endpoints
from warmrun.common.metadata import random_suffix
from warmrun.common.retries import jittered, seconds_until
from warmrun.control.functions.handovers import Handovers
from warmrun.control.functions.history import History
from warmrun.control.functions.release import Release, stable_revision
from warmrun.control.functions.revisions import (
    as_of,
    live_changes,
    metadata_for,
    revision_of,
    run_revision,
    run_spec,
)
from warmrun.control.functions.rollout import Rollout
from warmrun.control.functions.trials import Trials
from warmrun.control.functions.values import ValueWatch
from warmrun.control.index import RunIndex
from warmrun.control.pods import Pods
from warmrun.control.scaling.autoscaler import Autoscaler
from warmrun.control.scaling.traffic import Traffic
from warmrun.store.events import Events
from warmrun.store.informer import Informer, Key
from warmrun.store.interface import Document, Store
from warmrun.store.resources import key, status_patch
from warmrun.store.runs import Runs, owning_function
from warmrun.store.workqueue import WorkQueue
from warmrun.telemetry.metrics import family
from warmrun_api import limits, metrics, names
from warmrun_api.conditions import find, is_true
from warmrun_api.errors import AlreadyExists, Forbidden, InvalidRequest, NotFound, RequestTooLarge
from warmrun_api.features import Feature
from warmrun_api.machines.run import TERMINAL
from warmrun_api.models import (
    ConditionStatus,
    Function,
    FunctionReason,
    FunctionStatus,
    Run,
    RunPhase,
)
from warmrun_api.resources import FUNCTION, RUN

# By revision: the digest of the values that its Runs should have read.
Values = dict[str, str]


class Functions:
    """Secrets and ConfigMaps are watched through `metadata`, in those `namespaces`."""

    def __init__(
        self,
        store: Store,
        runs: Runs,
        pods: Pods,
        endpoints: Endpoints,
        traffic: Traffic,
        events: Events,
        *,
        metadata: Store,
        namespaces: Iterable[str | None],
    ) -> None:
        self._store, self._runs, self._pods, self._endpoints = store, runs, pods, endpoints
        self._events = events
        self.informer = Informer(store, FUNCTION, Function.model_validate)
        self.queue = WorkQueue(self._reconcile)
        self.autoscaler = Autoscaler(self.informer, traffic, events, self.queue.add)
        self._trials = Trials(traffic, self.queue.add)
        self._history = History(store, self.queue.add)
        self._values = ValueWatch(store, metadata, namespaces, self.queue.add)
        self._owned = RunIndex(runs, _living_owner_uid)
        self._retired = RunIndex(runs, _retired_by)
        self.informer.subscribe(self._function_changed)
        runs.subscribe(lambda old, new: self._run_changed(new or old))
        pods.on_loss(self._run_changed)
        pods.on_role_change(self._run_changed)

    @property
    def informers(self) -> list[Informer[Any]]:
        """Those that must have synced before the queue runs."""
        return [self.informer, self._history.informer]

    @property
    def value_informers(self) -> list[Informer[Key]]:
        """Nothing waits for these, since a served namespace may not exist."""
        return self._values.informers

    def collect(self) -> Iterator[Family]:
        stalled = [
            ([*function_key, condition.reason], 1)
            for function_key, function in self.informer.items.items()
            for condition in function.status.conditions
            if (condition.type, condition.status) == ("Stalled", ConditionStatus.TRUE)
        ]
        yield family(metrics.FUNCTION_STALLED, [*stalled])

    def _function_changed(self, old: Function | None, new: Function | None) -> None:
        if function := new or old:
            self.queue.add(key(function))

    def _run_changed(self, run: Run | None) -> None:
        if run and (owner := owning_function(run)):
            self.queue.add((run.metadata.namespace, owner.name))

    async def _reconcile(self, function_key: Key) -> None:
        function = self.informer.items.get(function_key)
        if function and function.metadata.deletion_timestamp:
            function = None
        await self._stop_keeping_orphans(function_key, function)
        if function is None:
            self._trials.follow(function_key, None)
            return  # The store deletes what a deleted Function owns.
        revision, refusal = revision_of(function), ""
        await self._history.record(function, revision, self._owned[function.metadata.uid])
        function = self.autoscaler.sized(function, revision, self._owned[function.metadata.uid])
        values = await self._values_of(function, revision)
        release = self._plan(function, revision, values)
        for rollout in release.rollouts:
            is_latest = rollout is release.latest
            try:
                await self._create_runs(rollout, values, is_latest=is_latest)
            except (Forbidden, InvalidRequest, RequestTooLarge) as error:  # A quota, or a policy.
                refusal = f"A Run cannot be created: {error.detail}"
                self.queue.add_after(function_key, limits.FIRST_REVISION_RETRY_SECONDS)
            await self._pass_on_edits(rollout, is_latest=is_latest)
        refusal = await self._hand_over(function) or refusal
        # Gateways route by the status, so remove a Run from the status before deleting it.
        acted_on, release = release, self._plan(function, revision, values)
        if release.latest.needs_fallback and not acted_on.latest.needs_fallback:
            return  # A Run has failed meanwhile, which has queued the Function again.
        await self._report(function, release.status(refusal))
        for rollout in release.rollouts:
            for run in rollout.to_delete:
                if run not in rollout.to_succeed:
                    with suppress(NotFound):
                        await self._retire(run)

    def _handovers(self, function: Function) -> Handovers:
        runs = self._owned[function.metadata.uid]
        return Handovers.plan(runs, is_going=self._is_going, is_leaving=self._pods.is_leaving)

    async def _hand_over(self, function: Function) -> str:
        """Gives each Run whose Pod is going a successor. Returns the store's refusal, if any."""
        handovers = self._handovers(function)
        for run in handovers.to_delete:
            with suppress(NotFound):
                await self._retire(run)
        for run, failure in handovers.to_succeed:
            if failure and (wait := _wait_after(failure)) > 0:
                self.queue.add_after(key(function), wait)
                continue
            notes = run.metadata.annotations | {
                names.REPLACES_ANNOTATION: run.metadata.uid,
                names.FAILURES_ANNOTATION: str(_failures(failure) + 1 if failure else 0),
            }
            spec = (await self._store.get(RUN, *key(run)))["spec"]
            try:
                await self._create(function, run_revision(run), random_suffix(), spec, notes)
            except (Forbidden, InvalidRequest, RequestTooLarge) as error:
                self.queue.add_after(key(function), limits.FIRST_REVISION_RETRY_SECONDS)
                return f"A Run cannot be created: {error.detail}"
        return ""

    async def _report(self, function: Function, status: FunctionStatus) -> None:
        urls = {
            "endpoint": self._endpoints.of_function(function),
            "web_url": self._endpoints.web_url(function),
            "public_url": self._endpoints.public_url(function),
        }
        status = self.autoscaler.described(function, status.model_copy(update=urls))
        runs = (*self._owned[function.metadata.uid], *self._retired["/".join(key(function))])
        await self._history.update(function, status, in_use=set(map(run_revision, runs)))
        if status != function.status:
            patch = status_patch(function, status)
            self.informer.remember(await self._store.patch_status(FUNCTION, *key(function), patch))
            await self._tell(function, status)
        self._trials.follow(key(function), status)

    async def _tell(self, function: Function, status: FunctionStatus) -> None:
        """Records an Event for each step of an update."""
        before, now = (find(each.conditions, "Updated") for each in (function.status, status))
        assert now
        if before and (before.reason, function.status.revision) == (now.reason, status.revision):
            return
        usual = {
            FunctionReason.STARTING: f"Starting Runs of revision {status.revision}",
            FunctionReason.ROLLED_OUT: f"Every replica runs revision {status.revision}",
        }
        reason = FunctionReason(now.reason)
        only_scales = status.scaling and function.status.ready_revision == status.revision
        if only_scales and before and {before.reason, reason} <= usual.keys():
            return  # The autoscaler has told of it.
        warning = is_true(status.conditions, "Stalled") or reason is FunctionReason.UNSCHEDULABLE
        message = usual.get(reason, now.message)
        await self._events.record(FUNCTION, function, reason, message, warning=warning)

    async def _retire(self, run: Run) -> None:
        """Deletes the Run, with a mark that lets its spawned calls go on."""
        if run.status.phase not in TERMINAL and not _retired_by(run):
            await self._mark_retired(run, "true")
        await self._store.delete(RUN, *key(run), uid=run.metadata.uid)

    async def _stop_keeping_orphans(self, function_key: Key, function: Function | None) -> None:
        """Once a Function is deleted, its retired Runs stop waiting for their spawned calls."""
        for run in self._retired["/".join(function_key)]:
            owner = owning_function(run)
            if not (function and owner and owner.uid == function.metadata.uid):
                with suppress(NotFound):
                    await self._mark_retired(run, None)

    async def _mark_retired(self, run: Run, value: str | None) -> None:
        patch = {"metadata": {"annotations": {names.RETIRED_ANNOTATION: value}}}
        await self._store.patch(RUN, *key(run), patch)

    async def _values_of(self, function: Function, revision: str) -> Values:
        if not function.spec.restart_on_change:
            return {}
        envs = {revision: function.spec.env}
        if stable := self._history.get(function, stable_revision(function, revision) or ""):
            envs[stable.spec.revision] = stable.spec.env
        return {each: await self._values.digest(key(function), env) for each, env in envs.items()}

    def _plan(self, function: Function, revision: str, values: Values) -> Release:
        def is_outdated(run: Run) -> bool:
            wanted = values.get(run_revision(run))
            return bool(wanted) and run.metadata.annotations.get(names.VALUES_ANNOTATION) != wanted

        handovers = self._handovers(function)
        return Release.plan(
            function,
            handovers.in_force,
            revision=revision,
            replicas=function.spec.replicas,
            verdict=self._trials.verdict(key(function), revision),
            is_going=lambda run: run.metadata.uid in handovers.replaced or self._is_going(run),
            is_outdated=is_outdated,
        )

    def _is_going(self, run: Run) -> bool:
        losing_its_pod = run.status.assigned_pod_uid and not self._pods.serves(run)
        # Its Runtime has gone back to an older image, which needs a Run that carries its source.
        stranded = (
            run.status.phase is RunPhase.PENDING
            and run.spec.source_revision
            and self._needs_inline_source(run.metadata.namespace, run.spec.runtime)
        )
        return bool(run.spec.cancel_requested or losing_its_pod or stranded)

    def _needs_inline_source(self, namespace: str, runtime: str) -> bool:
        pods = self._pods.schedulable((namespace, runtime))
        return any(Feature.REVISIONS not in pod.features for pod in pods)

    async def _create_runs(self, rollout: Rollout, values: Values, *, is_latest: bool) -> None:
        function, revision = rollout.function, rollout.revision
        for lost in rollout.to_succeed:
            spec = (await self._store.get(RUN, *key(lost)))["spec"] | {"cancelRequested": False}
            # The same name each time, so that a repeated step makes no second successor.
            suffix = hashlib.sha256(lost.metadata.uid.encode()).hexdigest()[:5]
            with suppress(AlreadyExists):
                await self._create(function, run_revision(lost), suffix, spec, {})
            await self._retire(lost)
        last_good = function.status.ready_revision
        if rollout.needs_fallback and self._history.get(function, last_good):
            spec = run_spec(await self._as_of(function, last_good))
            for _ in range(rollout.replicas):
                await self._create(function, last_good, random_suffix(), spec, {})
        if rollout.failure and (wait := _wait_after(rollout.failure)) > 0:
            self.queue.add_after(key(function), wait)
            return
        if not rollout.missing:
            return
        spec = run_spec(function if is_latest else await self._as_of(function, revision))
        notes = {names.VALUES_ANNOTATION: values[revision]} if values.get(revision) else {}
        if rollout.failure:
            notes[names.FAILURES_ANNOTATION] = str(_failures(rollout.failure) + 1)
        for _ in range(rollout.missing):
            await self._create(function, revision, random_suffix(), spec, notes)

    async def _as_of(self, function: Function, revision: str) -> Function:
        if stored := self._history.get(function, revision):
            return as_of(function, await self._history.whole(stored))
        raise InvalidRequest(f"the Revision of the stable revision {revision} is gone")

    async def _create(
        self, function: Function, revision: str, suffix: str, spec: Document, notes: dict[str, str]
    ) -> None:
        name = f"{function.metadata.name}-{revision}-{suffix}"
        run = {
            "apiVersion": RUN.api_version,
            "kind": RUN.name,
            "metadata": metadata_for(function, revision, name) | {"annotations": notes},
            "spec": await self._with_source(spec, function, revision),
        }
        self._runs.remember(await self._store.create(RUN, function.metadata.namespace, run))

    async def _with_source(self, spec: Document, function: Function, revision: str) -> Document:
        """A Run's spec that refers to its Revision, or else carries the source for an older Pod."""
        stored, source = self._history.get(function, revision), spec.get("source", {})
        is_bulky = "sourceRevision" in spec or "inline" in source or "archive" in source
        if not (stored and is_bulky):
            return spec
        rest = {name: spec[name] for name in spec.keys() - {"source", "sourceRevision"}}
        if not self._needs_inline_source(function.metadata.namespace, spec["runtime"]):
            return rest | {"sourceRevision": stored.metadata.name}
        return rest | {
            "source": source or (await self._history.whole(stored)).spec.document()["source"]
        }

    async def _pass_on_edits(self, rollout: Rollout, *, is_latest: bool) -> None:
        for run in rollout.live:
            is_old = not is_latest or run_revision(run) != rollout.revision
            if changes := live_changes(rollout.function, run, is_old=is_old):
                await self._runs.patch(run, {"spec": changes})


def _living_owner_uid(run: Run) -> str | None:
    owner = owning_function(run)
    return owner.uid if owner and not run.metadata.deletion_timestamp else None


def _retired_by(run: Run) -> str | None:
    """The namespace and name of the Function that has retired the Run, if one has."""
    owner = names.RETIRED_ANNOTATION in run.metadata.annotations and owning_function(run)
    return f"{run.metadata.namespace}/{owner.name}" if owner else None


def _failures(run: Run) -> int:
    """How many Runs of the revision failed before this one was made."""
    count = run.metadata.annotations.get(names.FAILURES_ANNOTATION, "")
    return int(count) if count.isdecimal() else 0


def _wait_after(failure: Run) -> float:
    doubled = limits.FIRST_REVISION_RETRY_SECONDS << min(_failures(failure), 16)
    pause = jittered(doubled, limits.REVISION_RETRY_SECONDS, seed=failure.metadata.uid)
    ended = failure.status.completion_time
    return seconds_until(ended, plus=pause) if ended else 0
