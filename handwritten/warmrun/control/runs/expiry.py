"""Deletes a Run once `ttlSecondsAfterFinished` has gone by."""

from warmrun.common.retries import seconds_until
from warmrun.store.informer import Key
from warmrun.store.interface import Store
from warmrun.store.runs import Runs, key
from warmrun.store.workqueue import WorkQueue
from warmrun_api.models import Run
from warmrun_api.resources import RUN


class Expiry:
    def __init__(self, store: Store, runs: Runs) -> None:
        self._store, self._runs = store, runs
        self.queue = WorkQueue(self._reconcile)
        runs.subscribe(self._consider)

    def _consider(self, old: Run | None, new: Run | None) -> None:
        if (run := new or old) and run.status.completion_time:
            self.queue.add(key(run))

    async def _reconcile(self, run_key: Key) -> None:
        run = self._runs.items.get(run_key)
        if run is None or run.metadata.deletion_timestamp:
            return
        ended, ttl = run.status.completion_time, run.spec.ttl_seconds_after_finished
        if not ended or not ttl:
            return
        if (left := seconds_until(ended, plus=ttl)) > 0:
            self.queue.add_after(run_key, left)
        else:
            await self._store.delete(RUN, *run_key, uid=run.metadata.uid)
