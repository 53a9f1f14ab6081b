"""Carries out each Function's rollout: makes its Runs, reports on them, and deletes the rest."""

import hashlib
from contextlib import suppress

from warmrun.common.endpoints import Endpoints
from warmrun.common.metadata import random_suffix
from warmrun.common.retries import jittered, seconds_until
from warmrun.control.functions.revisions import live_changes, run_spec
from warmrun.control.functions.rollout import Rollout, run_revision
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
from warmrun_api import limits, names
from warmrun_api.errors import AlreadyExists, Forbidden, InvalidRequest, NotFound, RequestTooLarge
from warmrun_api.machines.run import TERMINAL
from warmrun_api.models import Function, Run
from warmrun_api.resources import FUNCTION, RUN


class Functions:
    def __init__(
        self,
        store: Store,
        runs: Runs,
        pods: Pods,
        endpoints: Endpoints,
        traffic: Traffic,
        events: Events,
    ) -> None:
        self._store, self._runs, self._pods, self._endpoints = store, runs, pods, endpoints
        self.informer = Informer(store, FUNCTION, Function.model_validate)
        self.queue = WorkQueue(self._reconcile)
        self.autoscaler = Autoscaler(self.informer, traffic, events, self.queue.add)
        self._owned = RunIndex(runs, _living_owner_uid)
        self._retired = RunIndex(runs, _retired_by)
        self.informer.subscribe(self._function_changed)
        runs.subscribe(lambda old, new: self._run_changed(new or old))
        pods.on_loss(self._run_changed)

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
            return  # The store deletes what a deleted Function owns.
        function = self.autoscaler.sized(function, self._owned[function.metadata.uid])
        rollout, refusal = self._plan(function), ""
        try:
            await self._create_runs(rollout)
        except (Forbidden, InvalidRequest, RequestTooLarge) as error:  # A quota, or a policy.
            refusal = f"A Run cannot be created: {error.detail}"
            self.queue.add_after(function_key, limits.FIRST_REVISION_RETRY_SECONDS)
        await self._pass_on_edits(rollout)
        # Calls follow the status, so it must lead away from a Run before that Run is deleted.
        rollout = self._plan(function)
        status = rollout.status(self._endpoints.of_function(function), refusal)
        urls = {
            "web_url": self._endpoints.web_url(function),
            "public_url": self._endpoints.public_url(function),
        }
        status = self.autoscaler.described(function, status.model_copy(update=urls))
        if status != function.status:
            patch = status_patch(function, status)
            self.informer.remember(await self._store.patch_status(FUNCTION, *function_key, patch))
        for run in rollout.to_delete:
            if run not in rollout.to_succeed:
                with suppress(NotFound):
                    await self._retire(run)

    async def _retire(self, run: Run) -> None:
        """Deletes the Run, with a mark that lets its spawned calls go on."""
        if run.status.phase not in TERMINAL and not _retired_by(run):
            await self._mark_retired(run, "true")
        await self._store.delete(RUN, *key(run), uid=run.metadata.uid)

    async def _stop_keeping_orphans(self, function_key: Key, function: Function | None) -> None:
        """Deleting a Function also cuts short the Runs that it had retired."""
        for run in self._retired["/".join(function_key)]:
            owner = owning_function(run)
            if not (function and owner and owner.uid == function.metadata.uid):
                with suppress(NotFound):
                    await self._mark_retired(run, None)

    async def _mark_retired(self, run: Run, value: str | None) -> None:
        patch = {"metadata": {"annotations": {names.RETIRED_ANNOTATION: value}}}
        await self._store.patch(RUN, *key(run), patch)

    def _plan(self, function: Function) -> Rollout:
        return Rollout.plan(function, self._owned[function.metadata.uid], self._is_going)

    def _is_going(self, run: Run) -> bool:
        losing_its_pod = run.status.assigned_pod_uid and not self._pods.keeps(run)
        return bool(run.spec.cancel_requested or losing_its_pod)

    async def _create_runs(self, rollout: Rollout) -> None:
        function = rollout.function
        for lost in rollout.to_succeed:
            spec = (await self._store.get(RUN, *key(lost)))["spec"] | {"cancelRequested": False}
            # The same name each time, so that a repeated step makes no second successor.
            suffix = hashlib.sha256(lost.metadata.uid.encode()).hexdigest()[:5]
            with suppress(AlreadyExists):
                await self._create(_run_of(function, run_revision(lost), suffix, spec))
            await self._retire(lost)
        if rollout.failure and (wait := _wait_after(rollout.failure)) > 0:
            self.queue.add_after(key(function), wait)
            return
        for _ in range(rollout.missing):
            run = _run_of(function, rollout.revision, random_suffix(), run_spec(function))
            if rollout.failure:
                failures = {names.FAILURES_ANNOTATION: str(_failures(rollout.failure) + 1)}
                run["metadata"]["annotations"] = failures
            await self._create(run)

    async def _create(self, run: Document) -> None:
        self._runs.remember(await self._store.create(RUN, run["metadata"]["namespace"], run))

    async def _pass_on_edits(self, rollout: Rollout) -> None:
        for run in (*rollout.current, *rollout.old):
            if changes := live_changes(rollout.function, run, is_old=run in rollout.old):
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


def _run_of(function: Function, revision: str, suffix: str, spec: Document) -> Document:
    meta = function.metadata
    owner = {"apiVersion": FUNCTION.api_version, "kind": FUNCTION.name, "controller": True}
    return {
        "apiVersion": RUN.api_version,
        "kind": RUN.name,
        "metadata": {
            "namespace": meta.namespace,
            "name": f"{meta.name}-{revision}-{suffix}",
            "labels": {names.FUNCTION_LABEL: meta.name, names.REVISION_LABEL: revision},
            "ownerReferences": [owner | {"name": meta.name, "uid": meta.uid}],
        },
        "spec": spec,
    }
